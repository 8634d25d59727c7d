"""Hand geometry: poses, the hand frame, kinematics, pose files and the detector."""
