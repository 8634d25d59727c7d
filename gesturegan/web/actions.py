"""What each of the editor's controls does to a pose."""

import io

import numpy as np

from gesturegan.hands import kinematics, wrist
from gesturegan.hands.detector import find_hands
from gesturegan.hands.pose import Pose
from gesturegan.hands.presets import fit, preset
from gesturegan.photos import read_photo
from gesturegan.synthesis.scene import Scene
from gesturegan.synthesis.targets import target_in
from gesturegan.web.messages import MAX_LIVE_SIDE, Action, Camera, Drag, Named, OneFinger, Slider
from gesturegan.web.uploads import uploaded


def perform(action: Action, scene: Scene, hand: int, pose: Pose, source: Pose | None) -> Pose:
    """The pose after the action. With no `source`, it is the photo's own keypoints that are being moved."""
    own = source or pose
    match action:
        case Drag(free=True):
            points = pose.points[:, :2].copy()
            points[action.joint] = action.to
            return scene.lifted(Pose(points), after=pose)
        case Drag():
            return kinematics.drag(pose, action.joint, np.array(action.to), source)
        case Named(kind="preset"):
            return preset(action.name, own)
        case Named():
            with uploaded(action.name) as path:
                return target_in(path)(scene, hand)
        case Camera():
            found = find_hands(read_photo(io.BytesIO(action.jpeg), MAX_LIVE_SIDE**2), thorough=False)
            return kinematics.steadied(pose, fit(found[0], own)) if found else pose
        case Slider(kind="curl"):
            return kinematics.with_curl(pose, action.finger, action.value)
        case Slider(kind="spread"):
            return kinematics.with_spread(pose, action.value)
        case Slider():
            shift, turn, scale = wrist.placement(pose, own)
            turn, scale = (action.value, scale) if action.kind == "turn" else (turn, 2**action.value)
            return wrist.within_reach(wrist.with_placement(pose, own, shift, turn, scale), own)
        case OneFinger(kind="reset-finger"):
            return kinematics.with_finger_of(pose, action.finger, own)
        case OneFinger():
            return kinematics.with_finger_in_front(pose, action.finger, action.kind == "front")
    if action.kind == "other-side":
        return scene.lifted(Pose(pose.points[:, :2], pose.other_side))
    return wrist.mirrored(pose) if action.kind == "mirror" else pose


def readings(pose: Pose, source: Pose) -> dict:
    """Where the sliders and switches stand for a pose."""
    _, turn, scale = wrist.placement(pose, source)
    return {
        "curl": kinematics.curls(pose).tolist(),
        "spread": kinematics.spread(pose),
        "turn": turn,
        "scale": float(np.log2(scale)),
        "side": source.side,
        "facing": "palm" if source.shows_palm else "back",
    }
