"""What a training run is asked to do."""

from dataclasses import dataclass
from pathlib import Path

from gesturegan.networks.checkpoint import NETWORKS, PaperShape, Widths


@dataclass(frozen=True)
class Recipe:
    """The paper's recipe, and the changes to it that its tables compare."""

    shape: PaperShape = PaperShape()  # noqa: RUF009
    epochs: int = 20
    colour_norm: int = 1
    without: tuple[str, ...] = ()  # Table 2's "dual", "identity", "colour" and "cycle"
    split_by: str = "person"


@dataclass(frozen=True)
class Settings:
    data: Path
    out: Path
    minutes: float | None = None
    steps: int | None = None
    only: tuple[str, ...] = NETWORKS
    init: str | None = None
    backgrounds: Path | None = None
    batch_size: int | None = None
    rate: float = 1.0
    workers: int = 0
    seed: int = 0
    widths: Widths = Widths()  # noqa: RUF009
    paper: Recipe | None = None  # in place of the layered model

    @property
    def checkpoint(self) -> Path:
        return self.out / "checkpoint"

    @property
    def seconds(self) -> float:
        """The paper's recipe ends after its epochs, so it has no time limit unless given one."""
        return 60 * (self.minutes or (float("inf") if self.paper else 120))

    @property
    def whole_frames(self) -> bool:
        return bool(self.paper and not self.paper.shape.hand_crops)

    @property
    def split(self) -> str | None:
        """A split by pairs trains on every photo."""
        return None if self.paper and self.paper.split_by == "pair" else "train"
