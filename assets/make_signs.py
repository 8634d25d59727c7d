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
from gesturegan.hands.skeleton import KNUCKLES

SIGNS = Path(__file__).parents[1] / "gesturegan" / "hands" / "signs.json"
# A finger's three outer joints, in palm lengths: from its knuckle when over the thumb, and from a fist's when under it.
DRAPED = np.array([[0.09, -0.34, -0.26], [0.13, -0.08, -0.42], [0.12, 0.15, -0.42]])
TUCKED = np.array([[-0.04, 0.13, 0], [-0.03, 0.08, 0.03], [0, 0.03, 0.03]])


def typical(skeletons: np.ndarray) -> np.ndarray:
    """The mean of the most central skeleton and its nearest third, which leaves misreadings out."""
    distances = np.linalg.norm(skeletons[:, None] - skeletons, axis=3).mean(2)
    nearest = np.argsort(distances[distances.sum(1).argmin()])
    return skeletons[nearest[: max(1, len(nearest) // 3)]].mean(0)


def fists(fist: np.ndarray) -> dict[str, np.ndarray]:
    """S, T, N and M differ in where the thumb goes, and the detector cannot see that. So it is placed on S's fist."""
    shapes = {"S": fist.copy()}
    shapes["S"][2:5] = [0.55, -0.55, -0.3], [0.36, -0.9, -0.46], [-0.02, -0.98, -0.46]
    for covering, letter in enumerate("TNM", start=1):
        joints = shapes[letter] = fist.copy()
        for knuckle in KNUCKLES[:covering]:
            joints[knuckle + 1 : knuckle + 4] = fist[knuckle] + DRAPED
        for knuckle in KNUCKLES[covering:]:
            joints[knuckle + 1 : knuckle + 4] += TUCKED
        gap = joints[[KNUCKLES[covering - 1] + 1, KNUCKLES[covering] + 1]].mean(0)
        joints[4] = gap + [-0.02, -0.13, -0.26]
        joints[3] = joints[4] + [0.06 * covering, 0.33 - 0.05 * covering, 0.2]
        joints[2] = [0.56 - 0.07 * covering, -0.62, -0.18]
    return shapes


def main(manifest: Path) -> None:
    found = defaultdict(list)
    for row in map(json.loads, manifest.read_bytes().splitlines()):
        if row["file"].startswith("massey/") and row["split"] == "train" and row["side"] == "right":
            found[row["gesture"].upper()].append(
                (HandFrame.around(Pose(row["keypoints"])).joints - [*WRIST_AT, 0]) / PALM
            )
    signs = {sign: typical(np.array(found[sign])) for sign in sorted(found)}
    lines = [f'"{sign}": {joints.round(3).tolist()}' for sign, joints in (signs | fists(signs["S"])).items()]
    SIGNS.write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
