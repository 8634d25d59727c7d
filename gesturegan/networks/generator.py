"""GestureGAN's generator, in its layered form: it draws the hand alone, with alpha."""

from collections.abc import Sequence

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from gesturegan.networks.sizes import halved
from gesturegan.networks.unet import UNet

GUIDE_CHANNELS = 16


class Generator(nn.Module):
    def __init__(self, widths: Sequence[int]) -> None:
        super().__init__()
        self.unet = UNet(GUIDE_CHANNELS + 8, widths, 4 * 4 + 1)
        with torch.no_grad():  # ICNR: the four sub-pixels start alike, so there is no checker pattern
            weight = self.unet.head.weight
            weight[:16] = weight[:16:4].repeat_interleave(4, dim=0)
        nn.init.zeros_(self.unet.head.get_parameter("bias"))

    def forward(self, source: Tensor, warped: Tensor, guide: Tensor) -> tuple[Tensor, Tensor]:
        """Return the colour (B, 3, 256, 256) and the alpha's logit (B, 1, 256, 256).

        `source` (B, 4, 128, 128) is the hand as it was and `warped` (B, 4, 256, 256) the same pulled
        into the new pose; both are colour times alpha, then alpha. Colour is relative to the hand's
        mean, which is 0. `guide` is (B, 16, 128, 128).
        """
        inputs = torch.cat([source, halved(warped), guide], dim=1)
        outputs = self.unet(inputs).contiguous()
        painted = F.pixel_shuffle(outputs[:, :16], 2)
        copied = F.interpolate(outputs[:, 16:].sigmoid(), scale_factor=2.0)
        return torch.addcmul(painted[:, :3], copied, warped[:, :3]), 4 * painted[:, 3:]
