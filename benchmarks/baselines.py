"""What the speed targets are measured against: two generators, built from their papers, with random weights."""

from torch import Tensor, nn

from gesturegan.networks.paper import Pix2PixUNet

INPUTS = 6  # a photo and a skeleton


def normed(convolution: nn.Module, width: int) -> list[nn.Module]:
    return [convolution, nn.BatchNorm2d(width), nn.ReLU(inplace=True)]


class Block(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        first, second = (nn.Conv2d(256, 256, 3, padding=1, padding_mode="reflect") for _ in range(2))
        self.layers = nn.Sequential(*normed(first, 256), second, nn.BatchNorm2d(256))

    def forward(self, features: Tensor) -> Tensor:
        return features + self.layers(features)


def resnet9() -> nn.Module:
    """The shape of the authors' released generator: 11 M parameters, 100 GFLOP at 256 px."""
    layers = normed(nn.Conv2d(INPUTS, 64, 7, padding=3, padding_mode="reflect"), 64)
    for width in (128, 256):
        layers += normed(nn.Conv2d(width // 2, width, 3, 2, 1), width)
    layers += [Block() for _ in range(9)]
    for width in (128, 64):
        layers += normed(nn.ConvTranspose2d(2 * width, width, 3, 2, 1, 1), width)
    return nn.Sequential(*layers, nn.Conv2d(64, 3, 7, padding=3, padding_mode="reflect"), nn.Tanh())


def paper_unet() -> nn.Module:
    """The paper's U-Net at its cheapest: batch norm, and no skeleton encoder."""
    return Pix2PixUNet(INPUTS, 256, 64, norm=nn.BatchNorm2d)
