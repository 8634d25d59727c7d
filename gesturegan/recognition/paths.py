"""Swipes and circles, from the path of the index fingertip."""

import numpy as np

SECONDS = (0.55, 0.9, 1.4)  # how far back to look, for quick and for slow hands
SWIPE_LENGTH = 1.8  # palm lengths
CIRCLE_WIDTH = 0.2
CIRCLE_TURN = np.radians(270)


def name_path(points: np.ndarray) -> str | None:
    """The name of a path (N, 2) in palm lengths, as it looks in the picture."""
    if len(points) < 5:
        return None
    path = points @ [1, 1j]
    travel = path[-1] - path[0]
    if abs(travel) > max(SWIPE_LENGTH, 0.85 * np.abs(np.diff(path)).sum()):
        return "swipe_" + ("right", "down", "left", "up")[round(np.angle(travel) / (np.pi / 2)) % 4]
    around = points - (points.min(0) + points.max(0)) / 2
    narrow, wide = np.sqrt(np.linalg.eigvalsh(np.cov(around.T)).clip(0) * 8)
    spokes = around @ [1, 1j]
    turns = np.angle(spokes[1:] * spokes[:-1].conj())
    if narrow > max(CIRCLE_WIDTH, 0.35 * wide) and abs(turns.sum()) > max(CIRCLE_TURN, 0.9 * np.abs(turns).sum()):
        return "circle_clockwise" if turns.sum() > 0 else "circle_anticlockwise"
    return None


def recent_path(times: np.ndarray, points: np.ndarray) -> str | None:
    """The swipe or circle that ends with the last point. Only a quick movement is a swipe."""
    names = [name_path(points[times >= times[-1] - seconds]) for seconds in SECONDS]
    return names[0] or next((name for name in names if name and name.startswith("circle")), None)
