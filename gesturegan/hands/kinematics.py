"""Moving a hand as a real one moves. Every function takes and returns poses with depth."""

from dataclasses import replace

import numpy as np

from gesturegan.hands.articulation import CHAINS, FLEX, REST, SWING, THUMB, Articulation, reach
from gesturegan.hands.pose import Pose
from gesturegan.hands.presets import sign
from gesturegan.hands.skeleton import WRIST
from gesturegan.hands.wrist import placed, within_reach

# The lowest and highest swing of the first bone, and flex of each of the three. They are wider than
# an anatomist's in places, since the detector puts most of a fist's bend in the middle joints.
FINGER_LIMITS = np.radians([[-35, -15, -10, -12], [35, 90, 150, 80]])
THUMB_LIMITS = np.radians([[-25, -20, -15, -25], [40, 55, 65, 75]])
# How the four angles may change together. A row's size is how readily the finger moves that way.
FINGER_HABITS = np.array([[1.0, 0, 0, 0], [0, 0.25, 1.0, 0.3], [0, 0.2, 0, 0], [0, 0, 0, 0.15]])
THUMB_HABITS = np.array([[0.5, 0, 0, 0], [-0.1, 0.3, 0.7, 0.7], [0, 0.4, 0, 0], [0, 0, 0, 0.3]])
SWING_WHEN_BENT = np.radians([[20, 100], [70, 9]])  # flexes of the middle joint, and the swing left at each
FREE_ANGLES = ([0, 0, 1, 2], [SWING, FLEX, FLEX, FLEX])
STIFFNESS = 0.025  # palm lengths of miss that weigh as much as a radian of change
SPREAD = np.radians([20, 16, 3, -9, -21])  # each finger's swing for a spread of 1


def drag(pose: Pose, joint: int, to: np.ndarray, source: Pose | None) -> Pose:
    """Pull a joint towards a point. The wrist carries the hand, a knuckle turns it, and other joints bend their finger.

    The hand stays within the forearm's reach of `source`. With none it goes anywhere, and a knuckle also scales it.
    """
    wrist = pose.points[WRIST, :2]
    if joint == WRIST:
        moved = placed(pose, shift=complex(*(to - wrist)))
    elif joint in CHAINS[:, 0]:
        change = complex(*(to - wrist)) / (complex(*(pose.points[joint, :2] - wrist)) or 1)
        moved = placed(pose, turn=float(np.angle(change)), scale=1 if source else np.clip(abs(change), 0.1, 10))
    else:
        return bend_finger(pose, joint, to)
    return within_reach(moved, source) if source else moved


def bend_finger(pose: Pose, joint: int, to: np.ndarray) -> Pose:
    """The least change of one finger's angles, within their limits, that brings the joint nearest to a point."""
    hand, (finger, bone) = Articulation.of(pose), divmod(joint - 1, 4)
    limits, habits = (THUMB_LIMITS, THUMB_HABITS) if finger == THUMB else (FINGER_LIMITS, FINGER_HABITS)
    start = hand.angles[finger][FREE_ANGLES]
    # A finger that was found past a limit may stay there; snapping it back would be a jump.
    low, high = np.minimum(limits[0], start), np.maximum(limits[1], start)
    goal = (to - pose.points[CHAINS[finger, 0], :2]) / hand.size

    def angles_for(amounts: np.ndarray) -> np.ndarray:
        angles = np.tile(hand.angles[finger], (len(amounts), 1, 1))
        free = np.clip(start + amounts @ habits, low, high)
        if finger != THUMB:  # a curled finger can hardly swing
            play = np.interp(free[:, 2], *SWING_WHEN_BENT)
            free[:, 0] = np.clip(free[:, 0], start[0] - play, start[0] + play)
        angles[:, *FREE_ANGLES] = free
        return angles

    def misses(amounts: np.ndarray) -> np.ndarray:
        reached = reach(REST[finger], angles_for(amounts), hand.lengths[finger])[:, bone - 1] @ hand.axes[:2].T
        return np.hstack([reached - goal, STIFFNESS * amounts])

    def best(candidates: np.ndarray) -> np.ndarray:
        return candidates[np.square(misses(candidates)).sum(1).argmin()]

    # Seen from the front, a straight finger's tip does not move as it starts to curl, so a descent
    # from there would stall. It starts from the best of a few curls instead.
    amounts = best(np.array([[swing, curl, 0, 0] for swing in (0, -0.4, 0.4) for curl in np.linspace(-2.6, 2.6, 27)]))
    for _ in range(8):
        here, *nudged = misses(amounts + np.vstack([np.zeros(4), 1e-4 * np.eye(4)]))
        step = np.linalg.lstsq((np.array(nudged) - here).T / 1e-4, -here, rcond=None)[0]
        if np.abs(step).max() < 1e-3:
            break
        amounts = best(amounts + step * np.array([0, 0.03, 0.1, 0.3, 0.6, 1])[:, None])
    angles = hand.angles.copy()
    angles[finger] = angles_for(amounts[None])[0]
    return replace(hand, angles=angles).pose()


def curls(pose: Pose) -> np.ndarray:
    """Each finger's curl: 0 as in an open hand, 1 as in a fist, and a little beyond either in some hands."""
    own, straight, curled = (hand.angles[..., FLEX].sum(1) for hand in (Articulation.of(pose), sign("5"), sign("S")))
    return (own - straight) / (curled - straight)


def with_curl(pose: Pose, finger: int, curl: float) -> Pose:
    hand, now = Articulation.of(pose), curls(pose)[finger]
    curl = np.clip(curl, 0, 1)
    end, share = (sign("S"), (curl - now) / (1 - now)) if curl > now else (sign("5"), 1 - curl / now if now else 0)
    angles = hand.angles.copy()
    angles[finger] += share * (end.angles[finger] - angles[finger])
    return replace(hand, angles=angles).pose()


def spread(pose: Pose) -> float:
    """How far the fingers fan out: about 0 when they touch and 1 in an open hand."""
    swings = (Articulation.of(pose).angles - sign("B").angles)[1:, 0, SWING]
    return float((swings - swings.mean()) @ SPREAD[1:] / ((SPREAD[1:] - SPREAD[1:].mean()) @ SPREAD[1:]))


def with_spread(pose: Pose, amount: float) -> Pose:
    hand = Articulation.of(pose)
    angles = hand.angles.copy()
    angles[:, 0, SWING] += (amount - spread(pose)) * SPREAD
    return replace(hand, angles=angles).pose()


def with_finger_in_front(pose: Pose, finger: int, in_front: bool) -> Pose:
    """Change only the finger's depth, so that it passes in front of, or behind, the fingers that it meets."""
    points, own = pose.points.copy(), CHAINS[finger, 1:]
    others = np.delete(CHAINS, finger, axis=0)[:, 1:].ravel()
    gaps = np.linalg.norm(points[own, None, :2] - points[others, :2], axis=2).min(0)
    near = points[others[gaps <= max(gaps.min(), 0.3 * pose.palm_length)], 2]
    clearance = 0.15 * pose.palm_length
    points[own, 2] = (
        np.minimum(points[own, 2], near.min() - clearance)
        if in_front
        else np.maximum(points[own, 2], near.max() + clearance)
    )
    return Pose(points, pose.side)


def with_finger_of(pose: Pose, finger: int, other: Pose) -> Pose:
    """Give one finger the shape that it has in another pose."""
    hand, donor = Articulation.of(pose), Articulation.of(other)
    own = np.arange(5) == finger
    angles, lengths = (
        np.where(own[:, None, None], donor.angles, hand.angles),
        np.where(own[:, None], donor.lengths, hand.lengths),
    )
    return replace(hand, angles=angles, lengths=lengths).pose()


def steadied(before: Pose, seen: Pose) -> Pose:
    """The next pose when following a camera: a tremor is damped, and a real move is followed at once."""
    jump = np.linalg.norm(seen.points - before.points, axis=1).max() / before.palm_length
    return Articulation.of(before).towards(Articulation.of(seen), np.clip(3 * jump, 0.3, 1)).pose()
