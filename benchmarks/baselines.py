"""What the speed targets are measured against: two generators, built from their papers, with random weights."""

from collections.abc import Callable
from itertools import pairwise

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from gesturegan.training.losses import Vgg, adversarial_loss, colour_loss, cycle_loss, discriminator_loss, identity_loss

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


class PaperUNet(nn.Module):
    """The paper's U-Net, which is pix2pix's: eight halvings and 54 M parameters."""

    def __init__(self) -> None:
        super().__init__()
        widths = [INPUTS, 64, 128, 256, 512, 512, 512, 512, 512]
        self.down = nn.ModuleList(nn.Conv2d(fine, coarse, 4, 2, 1) for fine, coarse in pairwise(widths))
        self.up = nn.ModuleList(
            nn.Sequential(*normed(nn.ConvTranspose2d(coarse * (1 if level == 6 else 2), fine, 4, 2, 1), fine))
            for level, (fine, coarse) in enumerate(pairwise(widths[1:]))
        )
        self.head = nn.ConvTranspose2d(128, 3, 4, 2, 1)

    def forward(self, features: Tensor) -> Tensor:
        skips = []
        for down in self.down:
            skips.append(features := F.leaky_relu(down(features), 0.2))
        for up, skip in zip(self.up[::-1], skips[-2::-1], strict=True):
            features = torch.cat([up(features), skip], dim=1)
        return self.head(features).tanh()


def patch_gan() -> nn.Module:
    """pix2pix's 70 px PatchGAN."""
    layers: list[nn.Module] = [nn.Conv2d(INPUTS + 3, 64, 4, 2, 1), nn.LeakyReLU(0.2)]
    for width, stride in ((128, 2), (256, 2), (512, 1)):
        layers += normed(nn.Conv2d(width // 2, width, 4, stride, 1), width)
    return nn.Sequential(*layers, nn.Conv2d(512, 1, 4, 1, 1))


def paper_step(vgg: Vgg, pairs: int) -> Callable[[], None]:
    """One fp32 step of the paper's recipe at 256 px: both directions, both discriminators and all four losses."""
    generator, judges = PaperUNet(), nn.ModuleList([patch_gan(), patch_gan()])
    generator_adam, judge_adam = (torch.optim.Adam(part.parameters(), 2e-4) for part in (generator, judges))
    photos, skeletons = torch.rand(2, 2 * pairs, 3, 256, 256)
    targets, condition = photos.roll(pairs, 0), torch.cat([photos, skeletons], dim=1)

    def verdicts(pictures: Tensor) -> Tensor:
        halves = torch.cat([condition, pictures], dim=1).chunk(2)
        return torch.cat([judge(half) for judge, half in zip(judges, halves, strict=True)])

    def step() -> None:
        generated = generator(condition)
        judge_adam.zero_grad()
        discriminator_loss(verdicts(targets), verdicts(generated.detach())).backward()
        judge_adam.step()
        returned = generator(torch.cat([generated, skeletons.roll(pairs, 0)], dim=1))
        loss = adversarial_loss(verdicts(generated)) + 100 * colour_loss(generated, targets)
        loss += 10 * cycle_loss(returned, photos) + 0.1 * identity_loss(vgg(generated), vgg(targets))
        generator_adam.zero_grad()
        loss.backward(inputs=list(generator.parameters()))
        generator_adam.step()

    return step
