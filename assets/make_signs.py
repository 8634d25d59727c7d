"""Write gesturegan/hands/signs.json: the typical skeleton of each ASL sign in the Massey set.

python assets/make_signs.py DATA/hands/manifest.jsonl
"""

import json
import sys
from collections import defaultdict
from pathlib import Path

import numpy as np

from gesturegan.hands.frame import PALM, WRIST_AT, HandFrame
from gesturegan.hands.pose import Pose

SIGNS = Path(__file__).parents[1] / "gesturegan" / "hands" / "signs.json"


def typical(skeletons: np.ndarray) -> np.ndarray:
    """The mean of the most central skeleton and its nearest third, which leaves misreadings out."""
    distances = np.linalg.norm(skeletons[:, None] - skeletons, axis=3).mean(2)
    nearest = np.argsort(distances[distances.sum(1).argmin()])
    return skeletons[nearest[: max(1, len(nearest) // 3)]].mean(0)


def main(manifest: Path) -> None:
    found = defaultdict(list)
    for row in map(json.loads, manifest.read_bytes().splitlines()):
        if row["file"].startswith("massey/") and row["split"] == "train" and row["side"] == "right":
            found[row["gesture"].upper()].append(
                (HandFrame.around(Pose(row["keypoints"])).joints - [*WRIST_AT, 0]) / PALM
            )
    lines = [f'"{sign}": {typical(np.array(found[sign])).round(3).tolist()}' for sign in sorted(found)]
    SIGNS.write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
