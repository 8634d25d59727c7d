"""The paper's own generator and discriminator, which follow pix2pix. Pictures run from -1 to 1."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise

import torch
from torch import Tensor, nn

Norm = Callable[[int], nn.Module]
# The paper names no norm. This one gives a single photo the same result as it had in a batch.
INSTANCE_NORM: Norm = partial(nn.InstanceNorm2d, affine=True)


def level_widths(size: int, width: int) -> list[int]:
    """A width for each halving, down to one pixel."""
    return [width * min(2**level, 8) for level in range(size.bit_length() - 1)]


def encoder(inputs: int, widths: list[int], norm: Norm) -> list[nn.Module]:
    return [
        nn.Sequential(
            nn.Conv2d(fine, coarse, 4, 2, 1),
            norm(coarse) if 0 < level < len(widths) - 1 else nn.Identity(),
            nn.LeakyReLU(0.2),
        )
        for level, (fine, coarse) in enumerate(pairwise([inputs, *widths]))
    ]


class Pix2PixUNet(nn.Module):
    """54 M parameters at 256 px and width 64. `joined` more features may enter at the bottleneck."""

    def __init__(self, inputs: int, size: int, width: int, joined: int = 0, norm: Norm = INSTANCE_NORM) -> None:
        super().__init__()
        widths = level_widths(size, width)
        self.down, self.up = nn.ModuleList(encoder(inputs, widths, norm)), nn.ModuleList()
        coarse = widths[-1] + joined
        for level, fine in enumerate(widths[-2::-1]):
            noise = nn.Dropout(0.5 if level < 3 else 0)  # the paper's only noise
            self.up.append(nn.Sequential(nn.ConvTranspose2d(coarse, fine, 4, 2, 1), norm(fine), noise, nn.ReLU()))
            coarse = 2 * fine
        self.head = nn.ConvTranspose2d(coarse, 3, 4, 2, 1)

    def forward(self, features: Tensor, *joined: Tensor) -> Tensor:
        skips = []
        for down in self.down:
            skips.append(features := down(features))
        features = torch.cat([features, *joined], dim=1)
        for up, skip in zip(self.up, skips[-2::-1], strict=True):
            features = torch.cat([up(features), skip], dim=1)
        return self.head(features).float().tanh()


class PaperGenerator(nn.Module):
    """Repaints a whole picture from it and a drawing of the target pose, which also has an encoder of its own."""

    def __init__(self, size: int, width: int) -> None:
        super().__init__()
        widths = level_widths(size, width)
        self.pose_encoder = nn.Sequential(*encoder(1, widths, INSTANCE_NORM))
        self.unet = Pix2PixUNet(3 + 1, size, width, joined=widths[-1])

    def forward(self, picture: Tensor, drawing: Tensor) -> Tensor:
        inputs = torch.cat([picture, drawing], dim=1).to(self.unet.head.weight.dtype)
        return self.unet(inputs, self.pose_encoder(inputs[:, 3:]))


def paper_discriminator(inputs: int, width: int, norm: Norm = INSTANCE_NORM) -> nn.Module:
    """The 70 px PatchGAN."""
    layers: list[nn.Module] = [nn.Conv2d(inputs, width, 4, 2, 1), nn.LeakyReLU(0.2)]
    for after, stride in ((2 * width, 2), (4 * width, 2), (8 * width, 1)):
        layers += [nn.Conv2d(after // 2, after, 4, stride, 1), norm(after), nn.LeakyReLU(0.2)]
    return nn.Sequential(*layers, nn.Conv2d(8 * width, 1, 4, 1, 1))
