"""One hand in a new pose: what the generator draws, what the photo lends it, and what stays as it was."""

import numpy as np
import torch
from torch import Tensor

from gesturegan.hands.frame import HandFrame
from gesturegan.hands.pose import Pose
from gesturegan.hands.skeleton import WRIST, thumb_side
from gesturegan.networks.generator import Generator
from gesturegan.networks.sizes import GUIDE_SIZE, doubled, halved
from gesturegan.synthesis.filters import blur, dilate, distance_outside
from gesturegan.synthesis.forearm import Bend
from gesturegan.synthesis.guide import ENDS, STARTS, Capsules, Guide, as_maps, pull, ramp
from gesturegan.synthesis.layer import SKIN_REACH, generator_inputs, to_absolute
from gesturegan.synthesis.source import NEAR_BONES, SourceHand

STILL = 0.025  # palm lengths: what moved less than this fades back into the photo's own pixels
DRAWN_REACH = 0.36  # palm lengths from the skeleton
HEEL, HEEL_SLOPE = 0.62, 0.36  # how far up the palm, in palm lengths, and how steeply the arm tapers into the new hand


def travel(source: Pose, target: Pose) -> np.ndarray:
    """How far each joint moved, in palm lengths."""
    steps = target.points - source.points
    steps[:, 2] -= steps[WRIST, 2]
    return np.linalg.norm(steps, axis=1) / source.palm_length


class Edit:
    """Maps (C, 256, 256) from which `compose` makes a picture of any size."""

    def __init__(self, generator: Generator, source: SourceHand, target: Pose) -> None:
        self.source, self.frame = source, HandFrame.around(target)
        self.bend = Bend.between(source.pose, target)
        # The hand must join the photo's arm, which is never mirrored and is scaled only as far as the bend scales it.
        arm = np.exp(self.bend.growth if self.bend else 0) * source.pose.palm_length / target.palm_length
        is_mirrored = target.side != source.pose.side
        mirror = [-1] if is_mirrored else []
        capsules = Capsules(self.frame.joints, source.layer.device, arm)
        guide = Guide.between(source.capsules, capsules)
        small, warped, maps = generator_inputs(source.layer[None], Guide(*(maps[None] for maps in guide)))
        if is_mirrored:
            warped = warped.lerp(warped.flip(mirror), doubled(guide.forearm))
        colour, logit = generator(small, warped, maps)

        travelled = travel(source.pose, target) + is_mirrored  # even a joint on the mirror's line has new skin
        moved = along_bones(capsules, travelled)
        vacated = disturbed(source.capsules, along_bones(source.capsules, travelled), source.extent)
        covered = disturbed(capsules, moved, capsules.distance < NEAR_BONES)
        self.vacated, self.covered = doubled(vacated), doubled(covered)

        self.hole, alpha = source.hole, logit[0].sigmoid()
        # The arm stays as the photo has it, except where fingers that lay over it are erased.
        erased = pull(1 - source.capsules.clear_of_fingers, guide.flow)
        limit = ramp(guide.forearm, 1.0, 0.5).maximum(ramp(erased, 0.0, 0.4)) * capsules.within(DRAWN_REACH)
        if (vacated * (source.capsules.below_wrist > -HEEL) + covered * (capsules.below_wrist > -HEEL)).any():
            kept, shows_through = heel(source, capsules, halved(alpha).flip(mirror), self.bend)
            self.hole, limit = self.hole * doubled(1 - kept), limit * (1 - shows_through.flip(mirror))
        self.alpha = alpha * doubled(limit)

        self.flow = doubled(guide.flow)
        self.base, self.lent = lending(
            source, guide, self.flow, to_absolute(colour[0], source.tone), moved, halved(alpha)
        )


def lending(
    source: SourceHand, guide: Guide, flow: Tensor, drawn: Tensor, moved: Tensor, alpha: Tensor
) -> tuple[Tensor, Tensor]:
    """The picture is `base + lent * photo[flow]`. Returns those two maps.

    The photo's own pixels stand in for the drawn ones wherever it shows the same skin from the same side.
    """
    skin, matching = pull(source.skin, flow), guide.visible * guide.alike
    shown = halved(skin) * matching
    difference = blur((pull(source.small, guide.flow) - halved(drawn)) * shown, 1.6) / (blur(shown, 1.6) + 0.02)
    agrees = ramp((difference / source.tone).abs().amax(0, keepdim=True), 0.45, 0.2)
    # Around a finger that has curled or uncurled, the photo holds the old shadow and some of the old outline.
    unlike = doubled(blur(halved((1 - matching) * alpha), 2.0))
    lent = skin * doubled(blur(matching * agrees, 0.8) * ramp(unlike, 0.45, 0.12))
    # There, and on skin that went far, the light is new, so only the fine texture is lent.
    relit = doubled(difference * ramp(moved, 0.1, 0.6).maximum(ramp(unlike, 0.02, 0.15)))
    return torch.addcmul(drawn, lent, relit.add_(drawn), value=-1), lent


def heel(source: SourceHand, capsules: Capsules, alpha: Tensor, bend: Bend | None) -> tuple[Tensor, Tensor]:
    """Where the new hand is narrower than the old at the wrist, a wedge of the old one stays, so there is no step.

    Returns what is not erased, in the source's frame, and where the new hand's edge gives way to it, in the target's.
    """
    old = source.capsules
    alpha = pull(alpha, old.rigid_flow_to(capsules))
    gap = blur(distance_outside(alpha > 0.5), 1.5) * 2 / GUIDE_SIZE / old.palm
    # The ball of the thumb goes with the thumb, and a palm that has turned edge on really is narrower.
    turned = float(np.interp(abs(thumb_side(old.joints) - thumb_side(capsules.joints)), [0.2, 0.5], [0, 1]))
    gives_way = ramp(as_maps(old.grid[:1]) * float(np.sign(thumb_side(old.joints))), -0.05, 0.05).clamp_(min=turned)
    # A bend leaves the top of the wedge behind, where it would stick out as a spur.
    bent = min(1, bend.lag / 0.12) if bend else 0
    height = old.below_wrist + HEEL * (1 - 0.67 * gives_way).clamp_(max=1 - 0.75 * bent)
    kept = ramp(HEEL_SLOPE * height - gap, 0.0, 0.02) * ramp(gap, 0.4, 0.3) * old.clear_of_fingers
    skin = halved(source.layer[3:]) * kept
    seam = ramp(blur(skin * ramp(gap, 0.02, 0.05), 2.5), 0.02, 0.3) * skin
    return kept, pull(seam, capsules.rigid_flow_to(old))


def along_bones(capsules: Capsules, travelled: np.ndarray) -> Tensor:
    travelled = np.append(travelled, travelled[WRIST])
    return capsules.spread(travelled[None, STARTS], travelled[None, ENDS] - travelled[None, STARTS])


def disturbed(capsules: Capsules, moved: Tensor, extent: Tensor) -> Tensor:
    """1 on and around what moved of the hand's `extent`, and exactly 0 far from it."""
    near = ramp(moved, 0.002, STILL) * extent
    return ramp(blur(dilate(near, 4), 1.6), 0.02, 0.98) * capsules.within(SKIN_REACH + 0.02)
