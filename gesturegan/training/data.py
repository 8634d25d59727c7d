"""Prepared training data: one safetensors file, which is all that training needs."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file, save

from gesturegan.errors import InputError
from gesturegan.files import replacing

PACK_BYTES = 27_500_000
PICTURE_FIELDS = ("crops", "mattes", "backgrounds")
PHOTO_FIELDS = ("joints", "confidences", "shoots", "gestures", "names", "weights", "resolutions", "misfits")


def encode(pixels: np.ndarray, kind: str, *options: int) -> np.ndarray:
    return cv2.imencode(kind, pixels if pixels.ndim == 2 else pixels[..., ::-1], options)[1]


def decode(data: np.ndarray) -> np.ndarray:
    pixels = cv2.imdecode(data, cv2.IMREAD_UNCHANGED)
    return pixels if pixels.ndim == 2 else cv2.cvtColor(pixels, cv2.COLOR_BGR2RGB)


@dataclass(frozen=True)
class TrainingData:
    """Every field but the last two has an entry for each photo. Pictures are kept encoded."""

    crops: list[np.ndarray]  # the hand frame at 256 px
    mattes: list[np.ndarray]  # seed mattes at 128 px
    joints: np.ndarray  # (N, 21, 3), frame coordinates
    confidences: np.ndarray  # (N, 21)
    shoots: np.ndarray  # photos with one number show one hand in one light
    gestures: np.ndarray  # each label's `pairing.code`
    names: np.ndarray  # and each file's
    weights: np.ndarray  # how often each photo is drawn
    resolutions: np.ndarray  # the frame's side in the original's pixels
    misfits: np.ndarray  # how badly the seed matte fits the skeleton; 0 for a ready-made cut-out
    backgrounds: list[np.ndarray]
    vgg: dict[str, np.ndarray]  # the identity loss's layers

    @property
    def whole_frames(self) -> bool:
        """Whether the crops are whole photos, as the paper's recipe takes. Those have no mattes."""
        return not len(self.mattes[0])

    def save(self, path: Path) -> None:
        arrays = {name: getattr(self, name) for name in PHOTO_FIELDS}
        arrays |= {f"vgg/{name}": weights for name, weights in self.vgg.items()}
        for name in PICTURE_FIELDS:
            pictures = getattr(self, name)
            arrays[name] = np.concatenate([np.zeros(0, np.uint8), *pictures])
            arrays[f"{name}/ends"] = np.cumsum([len(picture) for picture in pictures], dtype=np.int64)
        with replacing(path) as draft:
            draft.write_bytes(save(arrays))

    @classmethod
    def load(cls, path: Path) -> "TrainingData":
        try:
            arrays = load_file(path)
            fields: dict[str, Any] = {
                name: np.split(arrays[name], arrays[f"{name}/ends"])[:-1] for name in PICTURE_FIELDS
            }
            fields |= {name: arrays[name] for name in PHOTO_FIELDS}
            vgg = {name.removeprefix("vgg/"): weights for name, weights in arrays.items() if name.startswith("vgg/")}
            return cls(**fields, vgg=vgg)
        except (SafetensorError, KeyError) as error:
            raise InputError(f"{path} is not a training pack, or is damaged. Write it again with --pack.") from error

    def packed(self, limit: int = PACK_BYTES) -> "TrainingData":
        """A copy that saves to under `limit` bytes: compressed harder, and with fewer photos if need be."""

        def squeeze(picture: np.ndarray) -> np.ndarray:
            return encode(decode(picture), ".webp", cv2.IMWRITE_WEBP_QUALITY, 80)

        def fitting(sizes: list[int], room: float) -> int:
            return int(np.searchsorted(np.cumsum(sizes), room))

        backgrounds = [squeeze(picture) for picture in self.backgrounds]
        backgrounds = backgrounds[: fitting([len(picture) for picture in backgrounds], limit / 10)]
        room = limit - sum(part.nbytes + 100 for part in [*backgrounds, *self.vgg.values()]) - 2000
        crops = [squeeze(picture) for picture in self.crops]
        # A weighted draw, not the top weights, so that a large shoot is thinned and not lost.
        order = np.argsort(np.random.default_rng(0).exponential(size=len(crops)) / self.weights)
        row_bytes = sum(getattr(self, name)[0].nbytes for name in PHOTO_FIELDS) + 16
        kept = np.sort(order[: fitting([len(crops[i]) + len(self.mattes[i]) + row_bytes for i in order], room)])
        return replace(
            self,
            crops=[crops[i] for i in kept],
            mattes=[self.mattes[i] for i in kept],
            backgrounds=backgrounds,
            **{name: getattr(self, name)[kept] for name in PHOTO_FIELDS},
        )
