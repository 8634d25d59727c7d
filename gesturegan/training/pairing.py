"""Which photos make the paper's pairs, and which pairs its random split holds out."""

import zlib
from collections.abc import Sequence

import numpy as np

HELD_OUT_PAIRS = 9600 / 84636  # the paper's share on NTU


def code(text: str) -> int:
    """A number for a name that is the same in every run; 0 for none."""
    return zlib.crc32(text.encode(errors="surrogateescape"))


def gesture_pairs(shoots: np.ndarray | Sequence, gestures: np.ndarray) -> np.ndarray:
    """(pairs, 2): every ordered pair of one shoot whose gestures differ, or have no label."""
    pairs = [np.zeros((0, 2), int)]
    for shoot in np.unique(shoots):
        members = np.flatnonzero(np.asarray(shoots) == shoot)
        labels = gestures[members]
        differ = (labels[:, None] != labels) | (labels == 0)
        pairs.append(members[np.argwhere(differ & ~np.eye(len(members), dtype=bool))])
    return np.vstack(pairs)


def is_held_out(names: np.ndarray) -> np.ndarray:
    """For the name codes (pairs, 2) of ordered pairs. As in the paper, a test pair's reverse may be a training pair."""
    return np.array([code(f"{source} {target}") / 2**32 < HELD_OUT_PAIRS for source, target in names.tolist()], bool)
