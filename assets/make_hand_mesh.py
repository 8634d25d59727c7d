"""Write the hand mesh that training renders, from the MakeHuman hand (CC0) in `anny`: pip install anny."""

import anny
import numpy as np
from safetensors.numpy import save_file

from gesturegan.hands.articulation import CHAINS, Articulation
from gesturegan.hands.pose import Pose
from gesturegan.training.rendering.mesh import MESH_FILE

TIP_INSET = 0.8  # the detector puts a fingertip short of the finger's end
# Where the detector sees joints in a render, from the rig's: palm lengths towards the thumb and the knuckles.
AS_DETECTED = {
    0: (0.02, 0.13),
    1: (0.04, -0.07),
    2: (0.04, 0.02),
    5: (-0.03, -0.06),
    9: (0, -0.04),
    13: (0, -0.04),
    17: (0.02, -0.05),
}
FOREARM = 0.9  # palm lengths


def main() -> None:
    model = anny.Anny(rig="anny-hand.R", topology="hand.R")
    rest, faces = model(), model.faces.numpy()
    vertices, heads = rest["rest_vertices"][0].numpy(), rest["rest_bone_heads"][0].numpy()
    phalanges = [model.bone_labels.index(f"finger{finger}-{bone}.R") for finger in "12345" for bone in "123"]
    by_bone = np.zeros((len(vertices), len(heads)))
    np.add.at(by_bone, (np.c_[: len(vertices)], model.vertex_bone_indices.numpy()), model.vertex_bone_weights.numpy())
    weights = np.c_[1 - by_bone[:, phalanges].sum(1), by_bone[:, phalanges]]

    joints = np.zeros((21, 3))
    joints[0], joints[CHAINS[:, :3].ravel()] = heads[model.bone_labels.index("wrist.R")], heads[phalanges]
    for finger, (*_, last, tip) in enumerate(CHAINS):
        skin = vertices[weights[:, 3 + 3 * finger] > 0.5] - joints[last]
        joints[tip] = joints[last] + TIP_INSET * skin[np.argsort(np.linalg.norm(skin, axis=1))[-12:]].mean(0)
    rig = Articulation.of(Pose(joints * 1000, "right"))
    for joint, shift in AS_DETECTED.items():
        joints[joint] += rig.axes[:, :2] @ shift * rig.size / 1000
    hand = Articulation.of(Pose(joints * 1000, "right"))
    # Upright with the palm to the camera, as in the hand frame.
    vertices, joints = (
        (points * 1000 - hand.wrist) @ hand.axes / hand.size * [1, -1, -1] for points in (vertices, joints)
    )

    vertices *= np.interp(vertices[:, 1], [-0.5, 0], [0, 1])[:, None] * [0.12, 0, 0.2] + 1  # real wrists are thicker

    edges = {(a, b) for face in faces.tolist() for a, b in zip(face, np.roll(face, -1).tolist(), strict=True)}
    rim = sorted((a, b) for a, b in edges if (b, a) not in edges)
    starts = [start for start, _ in rim]
    below = {start: len(vertices) + number for number, start in enumerate(starts)}
    sleeve = [face for a, b in rim for face in ((b, a, below[a]), (b, below[a], below[b]))]
    save_file(
        {
            "vertices": np.vstack([vertices, vertices[starts] * [1.15, 0, 1.3] + [0, FOREARM, 0]]).astype(np.float16),
            "faces": np.vstack([faces, sleeve]).astype(np.int16),
            "weights": np.vstack([weights, weights[starts]]).clip(0).astype(np.float16),
            "joints": joints.astype(np.float32),
        },
        MESH_FILE,
    )


if __name__ == "__main__":
    main()
