"""The two resolutions of the hand frame."""

GUIDE_SIZE = 128  # the networks do their work at this size and below
HAND_SIZE = 256  # the generator's source and output
