"""The paper's Table 5, on people held out: a digit classifier with and without generated photos.

python -m benchmarks.augmentation DATA

Each seed draws two training people of the `digits` set, and one real photo of each digit from each. Both arms
fine-tune ImageNet's ResNet-18 for the same steps with the same ordinary augmentation.
"""

import argparse
import json
from collections import defaultdict
from pathlib import Path

import numpy as np
import timm
import torch
import torch.nn.functional as F
from torch import Tensor
from torchvision.transforms import v2

from gesturegan import GestureGAN, Pose
from gesturegan.devices import has_fast_bfloat16
from gesturegan.photos import read_photo
from gesturegan.synthesis.layer import to_tensor
from gesturegan.synthesis.texture import resized
from gesturegan.synthesis.variations import variations

PEOPLE, SIZE, STEPS, BATCH = 2, 96, 200, 24
ORDINARY = v2.Compose(
    [
        v2.RandomAffine(15, (0.1, 0.1), (0.85, 1.15), interpolation=v2.InterpolationMode.BILINEAR, fill=0.7),
        v2.ColorJitter(0.3, 0.3, 0.3),
    ]
)
Labelled = list[tuple[Tensor, int]]


def example(pixels: np.ndarray, label: str) -> tuple[Tensor, int]:
    return to_tensor(resized(pixels, SIZE)), int(label)


def error_rate(training: Labelled, test: Labelled, seed: int) -> float:
    torch.manual_seed(seed)
    network = timm.create_model("resnet18.tv_in1k", pretrained=True, num_classes=10).to(
        memory_format=torch.channels_last
    )  # type: ignore[call-overload]
    optimiser = torch.optim.AdamW(network.parameters(), fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 5e-4, STEPS, pct_start=0.1)

    def logits(pictures: list[Tensor]) -> Tensor:
        with torch.autocast("cpu", enabled=has_fast_bfloat16(torch.device("cpu"))):
            return network((torch.stack(pictures) - 0.45) / 0.225).float()

    for _ in range(STEPS):
        pictures, labels = zip(*(training[index] for index in torch.randint(len(training), (BATCH,))), strict=True)
        optimiser.zero_grad()
        F.cross_entropy(logits([ORDINARY(picture) for picture in pictures]), torch.tensor(labels)).backward()
        optimiser.step()
        schedule.step()
    network.eval().requires_grad_(False)
    return float(np.mean([int(logits([picture]).argmax()) != label for picture, label in test]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds manifest.jsonl")
    parser.add_argument("--split", default="val", help="the people to test on")
    arguments = parser.parse_args()
    rows = [
        row
        for row in map(json.loads, (arguments.data / "manifest.jsonl").read_bytes().splitlines())
        if row["file"].startswith("digits/")
    ]
    test = [
        example(read_photo(arguments.data / row["file"]), row["gesture"])
        for row in rows
        if row["split"] == arguments.split
    ]
    people: dict[str, dict[str, dict]] = defaultdict(dict)
    for row in (row for row in rows if row["split"] == "train"):
        people[row["person"]][row["gesture"]] = row
    complete, model, errors = [name for name in people if len(people[name]) == 10], GestureGAN.from_pretrained(), []
    for seed in range(3):
        rng, real, generated = np.random.default_rng(seed), [], []
        few = [row for name in rng.choice(complete, PEOPLE, replace=False) for row in people[name].values()]
        gestures = {
            label: [Pose(row["keypoints"], row["side"]) for row in few if row["gesture"] == label]
            for label in "0123456789"
        }
        for row in few:
            scene = model.open(arguments.data / row["file"], [Pose(row["keypoints"], row["side"])])
            real.append(example(scene.photo, row["gesture"]))
            generated += [
                example(np.asarray(picture), label) for label, _, picture in variations(scene, gestures, 2, rng)
            ]
        mixed = generated + real * (len(generated) // len(real) // 2)  # a third of each batch is real
        errors.append([error_rate(real, test, seed), error_rate(mixed, test, seed)])
        print(f"Seed {seed}: {errors[-1][0]:.1%} errors on real photos alone, {errors[-1][1]:.1%} with generated ones")
    before, after = np.mean(errors, axis=0)
    print(f"Mean over {len(test)} photos: {before:.1%} and {after:.1%}, a change of {after / before - 1:+.0%}")


if __name__ == "__main__":
    main()
