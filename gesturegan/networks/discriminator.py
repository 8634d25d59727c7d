"""The PatchGAN discriminator."""

import torch.nn.functional as F
from torch import Tensor, nn
from torch.nn.utils.parametrizations import spectral_norm

VGG_SCALE = 0.4  # brings VGG's activations to about the size of the picture's


class PatchDiscriminator(nn.Module):
    """A real-or-generated logit for each overlapping patch of a picture.

    It also reads the identity loss's VGG features, which cost nothing more and already know edges and creases.
    From pixels alone it learns too slowly to teach the generator much in a short run.
    """

    def __init__(self, inputs: int, width: int = 32) -> None:
        super().__init__()
        sizes = ((inputs, width), (width, 2 * width), (2 * width, 4 * width))
        self.halve = nn.ModuleList(spectral_norm(nn.Conv2d(before, after, 4, 2, 1)) for before, after in sizes)
        self.read = nn.ModuleList(spectral_norm(nn.Conv2d(*size, 1)) for size in ((128, width), (256, 2 * width)))
        self.head = nn.Conv2d(4 * width, 1, 3, padding=1)

    def forward(self, picture_and_condition: Tensor, relu2_2: Tensor, relu3_3: Tensor) -> Tensor:
        maps = picture_and_condition
        for halve, read, features in zip(self.halve, self.read, (relu2_2, relu3_3), strict=False):
            maps = F.leaky_relu(halve(maps) + VGG_SCALE * read(features), 0.2)
        return self.head(F.leaky_relu(self.halve[-1](maps), 0.2)).float()
