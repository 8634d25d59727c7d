"""Draw the example photos and the presets' thumbnails. No photograph goes into them.

python assets/make_examples.py [CHECKPOINT]

The generator is given a shaded clay hand and sends it from pose to pose, adding skin each time.
The sleeve and the background are drawn here.
"""

import json
import sys
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
import torch
from PIL import Image

from gesturegan import GestureGAN, Pose
from gesturegan.hands.frame import HandFrame, frame_to_pixels
from gesturegan.hands.presets import PRESETS, preset, sign
from gesturegan.hands.wrist import mirrored, placed
from gesturegan.networks.sizes import HAND_SIZE, doubled
from gesturegan.synthesis.filters import blur
from gesturegan.synthesis.guide import Capsules, Guide, ramp
from gesturegan.synthesis.layer import cut_out, generator_inputs, premultiplied
from gesturegan.training.augment import smooth_noise

ROOT = Path(__file__).parents[1]
WIDTH, HEIGHT, PALM, WRIST = 600, 720, 190, 300 + 530j
THUMBNAIL = 112
CONTRAST = 1.1  # clay has little, and the generator follows its source
Colour = tuple[int, int, int]


@dataclass(frozen=True)
class Example:
    name: str
    poses: tuple[str, ...]  # the clay's, then each that the generator draws
    left: bool
    turn: float
    skin: Colour
    sleeve: Colour
    wall: tuple[Colour, Colour]


EXAMPLES = [
    Example("open", ("O", "S", "5"), False, -0.06, (214, 160, 136), (38, 62, 96), ((36, 92, 104), (150, 196, 190))),
    Example(
        "peace", ("O", "A", "5", "2"), True, 0.1, (136, 88, 64), (226, 172, 60), ((120, 150, 200), (232, 226, 236))
    ),
    Example("point", ("O", "A", "L"), False, 0.05, (190, 134, 98), (228, 226, 220), ((44, 70, 48), (150, 176, 110))),
]


def clay(capsules: Capsules) -> torch.Tensor:
    """A layer of rounded capsules, lit from the upper left."""
    alpha = ramp(doubled(capsules.distance), 0.01, -0.01)
    height = blur(alpha, 5) + blur(alpha, 14)
    down, right = torch.gradient(height, dim=(1, 2))
    light = 0.3 * (height - 1.6) + 2.2 * right + down
    return torch.cat([light * torch.tensor([0.85, 1.05, 1.1])[:, None, None], alpha])


@torch.inference_mode()
def draw_hand(model: GestureGAN, poses: list[Pose]) -> np.ndarray:
    """The last pose's layer, as (256, 256, 4)."""
    source, *targets = (Capsules(HandFrame.around(pose).joints) for pose in poses)
    layer = clay(source)
    for target in targets:
        guide = Guide(*(maps[None] for maps in Guide.between(source, target)))
        colour, logit = model.networks.generator(*generator_inputs(premultiplied(layer)[None], guide))
        layer, source = cut_out(CONTRAST * colour[0], logit[0].sigmoid()), target
    return layer.permute(1, 2, 0).numpy()


def draw_wall(rng: np.random.Generator, dark: Colour, light: Colour) -> np.ndarray:
    """A wash of colour with out-of-focus lights."""
    y, x = np.indices((HEIGHT, WIDTH))[..., None] / HEIGHT
    share = np.clip(1 - 0.7 * y - 0.45 * x + 0.1 * smooth_noise(rng, HEIGHT, 5)[:, :WIDTH], 0, 1)
    wall = dark + share * np.subtract(light, dark)
    for _ in range(26):
        distance = np.hypot(x - rng.random(), y - rng.random() ** 1.5) - rng.uniform(0.03, 0.09)
        wall += (
            np.clip(0.5 - distance / rng.uniform(0.012, 0.04), 0, 1)
            * rng.uniform(0.03, 0.14)
            * ((255, 246, 220) - wall)
        )
    return wall


def draw_sleeve(picture: np.ndarray, alpha: np.ndarray, example: Example, rng: np.random.Generator) -> np.ndarray:
    """A knitted sleeve whose cuff fits the drawn wrist."""
    y, x = np.indices((HEIGHT, WIDTH))
    places = (x + 1j * y - WRIST) * np.exp(-1j * example.turn) / PALM
    wrist = places.real[(alpha > 0.5) & (np.abs(places.imag - 0.25) < 0.03)]
    down = places.imag - 0.25
    half_width = np.ptp(wrist) / 2 + 0.035 + 0.05 * down + 0.07 / (1 + np.exp((0.4 - down) * 25))
    across = (places.real - wrist.mean()) / half_width
    roundness = np.sqrt(np.clip(1 - across**2, 0, 1))
    down = down - 0.05 * roundness
    ribs = np.cos(np.arcsin(np.clip(across, -1, 1)) * 46) * np.where(down < 0.3, 0.07, 0.025)
    folds = 0.07 * smooth_noise(rng, HEIGHT, 22)[:, :WIDTH, 0] * np.clip((down - 0.3) * 8, 0, 1)
    light = 0.5 + 0.5 * roundness - 0.14 * across + ribs + folds - 0.2 * np.exp(-(((down - 0.32) / 0.025) ** 2))
    cover = np.clip(np.minimum((1 - np.abs(across)) * half_width, down) * PALM / 2, 0, 1)[..., None]
    shadow = 1 - 0.4 * alpha * np.exp(np.minimum(down, 0) / 0.05)
    return picture * shadow[..., None] * (1 - cover) + light[..., None] * example.sleeve * cover


def draw_example(model: GestureGAN, example: Example, rng: np.random.Generator) -> tuple[Image.Image, Pose]:
    poses = [placed(sign(name).pose(), WRIST, example.turn, PALM) for name in example.poses]
    poses = [mirrored(pose) for pose in poses] if example.left else poses
    to_frame = (frame_to_pixels(HAND_SIZE) @ HandFrame.around(poses[-1]).matrix)[:2]
    layer = cv2.warpAffine(
        draw_hand(model, poses), to_frame, (WIDTH, HEIGHT), flags=cv2.INTER_LANCZOS4 | cv2.WARP_INVERSE_MAP
    )
    alpha = np.clip((cv2.GaussianBlur(layer[..., 3], (0, 0), 2) - 0.5) * 3.5 + 0.5, 0, 1)
    wall = draw_wall(rng, *example.wall)
    picture = draw_sleeve(wall + ((1 + layer[..., :3]) * example.skin - wall) * alpha[..., None], alpha, example, rng)
    grain = rng.normal(0, 1.6, (HEIGHT, WIDTH, 1))
    return Image.fromarray(np.clip(picture + grain, 0, 255).astype(np.uint8)), poses[-1]


def draw_thumbnails(model: GestureGAN, photo: Image.Image, hand: Pose) -> Image.Image:
    """One strip, in the order of `PRESETS`."""
    margin = 150
    padded = np.pad(np.asarray(photo), ((margin, margin), (margin, margin), (0, 0)), "edge")
    scene = model.open(padded, [placed(hand, complex(margin, margin))])
    strip = Image.new("RGB", (THUMBNAIL * len(PRESETS), THUMBNAIL))
    for index, name in enumerate(PRESETS):
        pose = preset(name, scene.hand())
        low, high = pose.points[:, :2].min(0), pose.points[:, :2].max(0)
        centre, half = (low + high) / 2, (high - low).max() / 2 + 0.22 * PALM
        picture = scene.render(pose, region=(*centre - half, *centre + half))
        strip.paste(picture.resize((THUMBNAIL, THUMBNAIL), Image.Resampling.LANCZOS), (index * THUMBNAIL, 0))
    return strip


def main(checkpoint: str | None = None) -> None:
    model, folder = GestureGAN.from_pretrained(checkpoint, device="cpu"), ROOT / "assets" / "examples"
    folder.mkdir(exist_ok=True)
    drawn = {
        example.name: draw_example(model, example, np.random.default_rng(seed)) for seed, example in enumerate(EXAMPLES)
    }
    for name, (photo, _) in drawn.items():
        photo.save(folder / f"{name}.jpg", quality=92, comment="Generated by GestureGAN. Not a photograph.")
    truth = {name: {"side": pose.side, "points": pose.points.round(1).tolist()} for name, (_, pose) in drawn.items()}
    (folder / "poses.json").write_text(json.dumps(truth) + "\n")
    draw_thumbnails(model, *drawn["open"]).save(ROOT / "gesturegan" / "web" / "static" / "presets.webp", quality=82)


if __name__ == "__main__":
    main(*sys.argv[1:])
