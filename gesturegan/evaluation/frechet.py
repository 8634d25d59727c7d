"""The discrete Fréchet distance (Eiter and Mannila, 1994), under the paper's FRD."""

import numpy as np


def frechet_distances(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """The distance between each pair of rows, read as curves on a line. Both are (pairs, points)."""
    length = first.shape[1]
    first, backward = np.ascontiguousarray(first.T), np.ascontiguousarray(second.T[::-1])
    # A cell of the coupling table needs only the two anti-diagonals before its own, so each is filled at once.
    # Row i + 1 holds the cell of `first[i]`; row 0 lies outside the table.
    older, old, new = np.full((3, length + 1, first.shape[1]), np.inf, first.dtype)
    old[1] = np.abs(first[0] - backward[-1])
    for diagonal in range(1, 2 * length - 1):
        low, high = max(0, diagonal - length + 1), min(diagonal, length - 1) + 1
        start = length - 1 - diagonal + low
        gaps = np.abs(first[low:high] - backward[start : start + high - low])
        cheapest = np.minimum(np.minimum(old[low:high], old[low + 1 : high + 1]), older[low:high])
        np.maximum(gaps, cheapest, out=new[low + 1 : high + 1])
        older, old, new = old, new, older
    return old[length]
