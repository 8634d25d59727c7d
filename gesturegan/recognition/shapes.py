"""The map of hand shapes that the VAE has learned."""

from collections.abc import Sequence

import numpy as np
import torch
import torch.nn.functional as F
from matplotlib.figure import Figure
from torch import Tensor

from gesturegan.hands.frame import HandFrame
from gesturegan.hands.pose import Pose
from gesturegan.networks.shapes import SILHOUETTE_SIZE, ShapeNet
from gesturegan.synthesis.guide import Capsules, pixel_grid

CELLS, CELL_SIZE = 15, 56


def silhouette(pose: Pose) -> Tensor:
    """(32, 32): the guide's capsules, for a pose with depth."""
    return F.adaptive_avg_pool2d((Capsules(HandFrame.around(pose).joints).distance < -0.02).float(), SILHOUETTE_SIZE)[0]


def places(size: int) -> Tensor:
    return pixel_grid(torch.device("cpu"), size).T


@torch.no_grad()
def decoded(network: ShapeNet, codes: Tensor, size: int) -> Tensor:
    """(B, size, size). A coordinate decoder draws at any size."""
    return (
        torch.cat([network.decode(some, places(size)) for some in codes.split(16)]).sigmoid().unflatten(1, (size, size))
    )


def plot_map(network: ShapeNet, poses: Sequence[Pose] = ()) -> Figure:
    """The shape at each place, and where each sign lies. Each of `poses` is marked, and shown rebuilt."""
    figure = Figure(figsize=(8, 8 + 2 * bool(poses)), layout="constrained")
    grid = figure.add_gridspec(1 + bool(poses), max(1, len(poses)), height_ratios=[4, 1][: 1 + bool(poses)])
    reach = max(2, float(network.centres.abs().max()))
    steps = torch.linspace(-reach, reach, CELLS)
    cells = decoded(network, torch.cartesian_prod(steps, steps).flip(1), CELL_SIZE).view(
        CELLS, CELLS, CELL_SIZE, CELL_SIZE
    )
    edge, axes = reach * CELLS / (CELLS - 1), figure.add_subplot(grid[0, :])
    axes.imshow(
        cells.transpose(1, 2).reshape(CELLS * CELL_SIZE, -1), "Greys", vmax=2.5, extent=(-edge, edge, edge, -edge)
    )
    for label, (x, y) in zip(network.labels, network.centres.tolist(), strict=True):
        axes.text(x, y, label, color="#c2410c", weight="bold", ha="center", va="center", parse_math=False)
    for number, pose in enumerate(poses):
        code = network.encode(silhouette(pose)[None])[0]
        axes.annotate(
            f"photo {number + 1}",
            (float(code[0, 0]), float(code[0, 1])),
            (20, 20),
            textcoords="offset points",
            color="blue",
            arrowprops={"arrowstyle": "->", "color": "blue"},
        )
        pair = figure.add_subplot(grid[1, number], title=f"photo {number + 1}, and rebuilt", xticks=[], yticks=[])
        pair.imshow(np.hstack([silhouette(pose), decoded(network, code, SILHOUETTE_SIZE)[0]]), "Greys")
    return figure
