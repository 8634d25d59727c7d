"""The paper's measures of generated pictures against real ones."""

import warnings
from collections import defaultdict
from functools import cache
from typing import Any

import lpips
import numpy as np
import timm
import torch
import torch.nn.functional as F
from torch import Tensor, nn
from torchmetrics.functional.image import structural_similarity_index_measure
from torchmetrics.image.fid import FrechetInceptionDistance
from torchmetrics.image.inception import InceptionScore

from gesturegan.devices import best_device
from gesturegan.errors import InputError
from gesturegan.evaluation.frechet import frechet_distances
from gesturegan.synthesis.layer import to_tensor

WEIGHTS = {"lpips": "vgg16.tv_in1k", "is and fid": "inception_v3.tv_in1k", "frd": "resnet50.tv_in1k"}
MAX_PSNR = 100  # for equal pictures; JSON has no infinity
MAX_SIDE = 1024  # for SSIM and LPIPS, whose memory grows with the picture


@cache
def classifier(name: str) -> Any:
    try:
        return timm.create_model(name, pretrained=True).eval().requires_grad_(False).to(best_device())
    except OSError as error:
        raise InputError(f"The metrics need timm/{name} from huggingface.co. Check the connection.") from error


@cache
def perceptual_distance() -> nn.Module:
    """LPIPS's own linear weights, over the VGG16 from the hub."""
    with warnings.catch_warnings(action="ignore"):
        distance = lpips.LPIPS(net="vgg", pnet_rand=True, verbose=False)
    trained = classifier(WEIGHTS["lpips"]).features.state_dict().values()
    distance.net.load_state_dict(dict(zip(distance.net.state_dict(), trained, strict=True)))
    return distance.to(best_device())


def classify(name: str, pictures: Tensor) -> tuple[Tensor, Tensor]:
    """The pooled features and the 1,000 logits of pictures in 0–1, squeezed to the network's own size."""
    network = classifier(name)
    settings = network.pretrained_cfg
    mean, deviation = (pictures.new_tensor(settings[key])[:, None, None] for key in ("mean", "std"))
    pictures = F.interpolate(pictures, settings["input_size"][1:], mode="bilinear", antialias=True)
    features = network.forward_head(network.forward_features((pictures - mean) / deviation), pre_logits=True)
    return features.cpu(), network.get_classifier()(features).cpu()


class Given(nn.Identity):
    """Lets torchmetrics take features that were computed once for both of its measures."""

    num_features = 2048


class Metrics:
    """Add pairs one at a time, then ask for the figures."""

    def __init__(self) -> None:
        self.each: dict[str, list[float]] = defaultdict(list)
        self.features: list[Tensor] = []
        self.logits: list[Tensor] = []
        self.curves: list[Tensor] = []

    @torch.no_grad()
    def add(self, real: np.ndarray, generated: np.ndarray) -> None:
        """Two RGB pictures of one size, as bytes."""
        pair = torch.stack([to_tensor(real), to_tensor(generated)]).to(best_device())
        error = float(np.square(real.astype(np.float32) - generated).mean(dtype=np.float64))
        self.each["mse"].append(error)
        self.each["psnr"].append(min(MAX_PSNR, 10 * np.log10(255**2 / error)) if error else MAX_PSNR)
        if max(real.shape) > MAX_SIDE:
            pair = F.interpolate(pair, scale_factor=MAX_SIDE / max(real.shape), mode="bilinear", antialias=True)
        self.each["ssim"].append(float(structural_similarity_index_measure(pair[1:], pair[:1], data_range=1.0)))  # type: ignore[arg-type]
        self.each["lpips"].append(float(perceptual_distance()(pair[:1], pair[1:], normalize=True)))
        features, logits = classify(WEIGHTS["is and fid"], pair)
        self.features.append(features)
        self.logits.append(logits[1])
        self.curves.append(classify(WEIGHTS["frd"], pair)[1])

    def figures(self) -> dict[str, float | None]:
        """Means over the pairs. FID is None for a single pair."""
        features, curves, fid = torch.stack(self.features), torch.stack(self.curves).numpy(), None
        if len(features) > 1:
            distance = FrechetInceptionDistance(Given())
            distance.update(features[:, 0], real=True)
            distance.update(features[:, 1], real=False)
            fid = max(0.0, float(distance.compute()))
        with warnings.catch_warnings(action="ignore"):  # of its memory, and of the spread of a single split
            score = InceptionScore(Given(), splits=1)
            score.update(torch.stack(self.logits))
            inception_score = float(score.compute()[0])
        frd = np.concatenate(
            [frechet_distances(part[:, 0], part[:, 1]) for part in np.array_split(curves, -(-len(curves) // 64))]
        )
        means = {name: float(np.mean(values)) for name, values in self.each.items()}
        return {**means, "is": inception_score, "fid": fid, "frd": float(frd.mean())}
