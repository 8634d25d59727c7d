"""What the networks are told about a pose, and how pixels travel from one pose to another.

The hand is drawn as a capsule for each bone. Every pixel is shared out among the bones, the nearest
and frontmost taking most, and moves with them. All coordinates are the hand frame's.
"""

from functools import cache, cached_property
from typing import NamedTuple

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor

from gesturegan.hands.skeleton import BONES, JOINTS, KNUCKLES, WRIST, palm_direction, palm_length, thumb_side
from gesturegan.networks.sizes import GUIDE_SIZE
from gesturegan.synthesis.filters import erode

ELBOW_WARD = JOINTS  # a 22nd joint, down the forearm
STARTS, ENDS = np.array([(WRIST, ELBOW_WARD), *BONES]).T
PALM_CAPSULES = 6  # the forearm and the five bones from the wrist
# In palm lengths, in the order of the bones: forearm, palm, then thumb to little finger.
RADII = np.array(
    [0.27, 0.22, 0.17, 0.17, 0.17, 0.19]
    + [0.19, 0.14, 0.12, 0.12, 0.11, 0.1, 0.12, 0.11, 0.1, 0.115, 0.105, 0.095, 0.105, 0.095, 0.085]
)
IS_THUMB = np.array([0, 1, 0, 0, 0, 0] + [1] * 3 + [0] * 12)
FINGER_CODE = np.r_[np.zeros(9), np.repeat([-1.5, -0.5, 0.5, 1.5], 3)]
PLACE_IN_FINGER = np.r_[-2, -np.ones(5), np.tile([0, 1, 2], 5)]
ROUND_TRIP_TOLERANCE = 0.045  # palm lengths


def ramp(value: Tensor, zero_at: float, one_at: float) -> Tensor:
    """A smooth step from 0 to 1."""
    share = (value - zero_at).div_(one_at - zero_at).clamp_(0, 1)
    return (share * -2).add_(3).mul_(share).mul_(share)


@cache
def pixel_grid(device: torch.device, size: int = GUIDE_SIZE) -> Tensor:
    """(2, pixels): x and y of the centre of each pixel of a picture of the frame."""
    centres = (torch.arange(size, device=device) + 0.5) * 2 / size - 1
    y, x = torch.meshgrid(centres, centres, indexing="ij")
    return torch.stack([x, y]).flatten(1)


def as_maps(rows: Tensor) -> Tensor:
    return rows.view(-1, GUIDE_SIZE, GUIDE_SIZE)


def pull(maps: Tensor, flow: Tensor) -> Tensor:
    """Read square `maps` (..., C, H, W) at the frame coordinates in `flow` (..., 2, h, w)."""
    if maps.ndim == 3:
        return pull(maps[None], flow[None])[0]
    edge = 1 - 1 / maps.shape[-1]  # clamping repeats the border; MPS has lacked that padding mode
    return F.grid_sample(maps, flow.clamp(-edge, edge).permute(0, 2, 3, 1), align_corners=False)


class Capsules:
    """One pose, drawn at the guide's size. Tensors are (bones, pixels) unless they say otherwise."""

    def __init__(self, joints: np.ndarray, device: torch.device | str = "cpu", arm: float = 1) -> None:
        """`arm` is the forearm's scale against the palm's."""
        self.grid = pixel_grid(torch.device(device))
        self.palm = palm_length(joints)
        up = palm_direction(joints)
        joints = np.vstack([joints, joints[WRIST] - np.array([up.real, up.imag, 0]) * self.palm * arm])
        self.joints = joints
        self.flat = joints[:, 0] + 1j * joints[:, 1]
        self.starts, self.spans = self.flat[STARTS], self.flat[ENDS] - self.flat[STARTS]
        self.depths = (joints[:, 2] - joints[WRIST, 2]) / self.palm

        # These maps outgrow a CPU's cache, so they are worked on in place and few are kept.
        along, across = self.bone_coordinates()
        lengths = self.tensor(np.maximum(np.abs(self.spans) / self.palm, 1e-4))[:, None]
        radii = self.tensor(RADII)[:, None]
        self.below_wrist = as_maps(along[0].clone())
        place = (along / lengths).clamp_(0, 1)
        outside = along.addcmul_(place, lengths, value=-1).square_().addcmul_(across, across).sqrt_().sub_(radii)

        # Maps (C, H, W) of palm lengths outside a part of the hand, negative inside it.
        self.from_forearm = as_maps(outside[0].clone())
        self.from_palm = as_maps(outside[:PALM_CAPSULES].amin(0))
        self.from_fingers = as_maps(outside[PALM_CAPSULES:].unflatten(0, (5, 3)).amin(1))
        self.distance = self.from_fingers.amin(0).minimum(self.from_palm)
        self.clear_of_fingers = ramp(as_maps(outside[PALM_CAPSULES + 1 :].amin(0)), 0.05, 0.2)

        # How far behind each bone's surface lies: its depth, and more towards its rim.
        near, far = (self.tensor(self.depths[ends])[:, None] for ends in (STARTS, ENDS))
        behind = outside.clamp(max=0).add_(radii).square_().mul_(0.06 / radii**2).add_(near).addcmul_(place, far - near)
        # Just past its surface a bone's claim falls steeply, or a finger held far forward would own a wide halo.
        beyond = outside.relu_()
        behind.add_(beyond, alpha=4).addcmul_(beyond.clamp_(max=0.06), beyond, value=200)
        # The floor keeps far bones' shares out of the denormal range, where a CPU is slow.
        shares = behind.sub_(behind.amin(0)).mul_(-40).clamp_(min=-20).exp_()
        self.shares = shares.div_(shares.sum(0))
        self.placed_shares = place.mul_(shares)
        self.across = as_maps(across.mul_(shares).sum(0))

    def bone_coordinates(self) -> Tensor:
        """(2, bones, pixels): palm lengths along and across each bone, from its start."""
        axes = np.exp(-1j * np.angle(self.spans)) / self.palm
        return self.affine(axes, -axes * self.starts).flatten(2)

    def affine(self, turns: np.ndarray, shifts: np.ndarray) -> Tensor:
        """(2, N, H, W): the real and imaginary parts of `turn * pixel + shift`, for N of each."""
        centres = self.grid[0, :GUIDE_SIZE]
        terms = np.stack([turns, 1j * turns, shifts])
        by_x, by_y, offset = self.tensor(np.stack([terms.real, terms.imag], axis=1))[..., None, None]
        return by_x * centres + (by_y * centres[:, None] + offset)

    def tensor(self, values: np.ndarray) -> Tensor:
        return torch.as_tensor(values, dtype=torch.float32, device=self.grid.device)

    def spread(self, at_start: np.ndarray, rise: np.ndarray | None = None) -> Tensor:
        """Paint values (C, bones) on each bone's pixels, changing by `rise` along the bone."""
        painted = self.tensor(at_start) @ self.shares
        if rise is not None:
            painted.addmm_(self.tensor(rise), self.placed_shares)
        return as_maps(painted)

    def within(self, reach: float) -> Tensor:
        """(1, H, W): 1 on and near the hand, fading to 0 at `reach` palm lengths from it."""
        return ramp(self.distance, reach, reach - 0.08)

    def forearm(self) -> Tensor:
        """(1, H, W): 1 on what stays with the arm, fading to 0 at the heel of the hand."""
        return ramp(self.below_wrist, -0.08, 0.12) * self.clear_of_fingers

    def outlines(self) -> Tensor:
        """(6, H, W): how far inside the palm and each finger a pixel is, hidden parts included."""
        return torch.cat([self.from_palm, self.from_fingers]).mul_(-8).add_(1).clamp_(min=0)

    @cached_property
    def attitudes(self) -> np.ndarray:
        """(2, bones): whether each bone shows its palm side or its back, and how it leans away."""
        lean = self.depths[ENDS] - self.depths[STARTS]
        length = np.hypot(np.abs(self.spans) / self.palm, lean) + 1e-3
        across = (self.flat[KNUCKLES[0]] - self.flat[KNUCKLES[-1]]) / self.palm
        facing = (across * self.spans.conj()).imag / self.palm / length
        # These bones do not hinge about the line of the knuckles, so they face as the palm does.
        facing[: PALM_CAPSULES + 3] = thumb_side(self.joints)
        return np.stack([1.5 * facing, lean / length])

    def surface(self) -> Tensor:
        """(7, H, W): which bone is in front, the place along and across it, its depth and its attitude."""
        depth = 2 * self.depths
        at_start = np.vstack([IS_THUMB, FINGER_CODE, PLACE_IN_FINGER / 2, depth[STARTS], self.attitudes])
        rise = np.zeros_like(at_start)
        rise[2], rise[3] = 0.5, depth[ENDS] - depth[STARTS]
        return torch.cat([self.spread(at_start, rise), 8 * self.across]).mul_(ramp(self.distance, 0.2, 0.08))

    def flow_to(self, other: "Capsules") -> Tensor:
        """(2, H, W): where each pixel of this pose lies in the other."""
        # A bone that points at the camera has no direction to speak of, so it turns with the forearm.
        steady = 0.002 * other.spans[0] * self.spans[0].conj()
        turns = np.exp(1j * np.angle(other.spans * self.spans.conj() + steady)) * other.palm / self.palm
        shifts, stretches = other.starts - turns * self.starts, other.spans - turns * self.spans
        at_start = np.stack([turns.real, turns.imag, shifts.real, shifts.imag])
        rise = np.vstack([np.zeros((2, len(turns))), stretches.real, stretches.imag])
        cos, sin, right, down = self.spread(at_start, rise)
        x, y = as_maps(self.grid)
        flow = torch.stack([cos * x - sin * y + right, sin * x + cos * y + down])
        heel = ramp(self.below_wrist, -0.35, 0.0) * self.clear_of_fingers
        return torch.lerp(flow, self.rigid_flow_to(other), heel)

    def rigid_flow_to(self, other: "Capsules") -> Tensor:
        """(2, H, W): the same, were every pixel fixed to the forearm."""
        turn = other.spans[:1] / self.spans[:1]
        return self.affine(turn, other.starts[:1] - turn * self.starts[:1])[:, 0]


class Guide(NamedTuple):
    """A move from a source pose to a target pose, as maps (..., C, H, W) in the target's frame."""

    pose: Tensor  # the target's outlines and surface
    flow: Tensor  # where each pixel comes from in the source's frame
    visible: Tensor  # 1 where the source shows that spot, 0 where something covered it
    alike: Tensor  # 1 where the bone shows the camera the same side as in the source
    forearm: Tensor

    @classmethod
    def between(cls, source: Capsules, target: Capsules) -> "Guide":
        flow = target.flow_to(source)
        # A spot that was covered belongs to another bone in the source, so the way back ends elsewhere.
        miss = (pull(source.flow_to(target), flow) - as_maps(target.grid)) / (ROUND_TRIP_TOLERANCE * target.palm)
        # Its rim is left out too: there the flows of two bones mix, and bring a dotted line of the wrong skin.
        visible = erode(ramp(miss.square().sum(0, keepdim=True).sqrt(), 1.6, 0.4), 1)
        turned = np.linalg.norm(target.attitudes - source.attitudes, axis=0, keepdims=True)
        alike = ramp(target.spread(turned), 1.1, 0.25)
        forearm, pose = target.forearm(), torch.cat([target.outlines(), target.surface()])
        return cls(pose, flow, visible.maximum(forearm), alike.maximum(forearm), forearm)
