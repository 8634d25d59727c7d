import math

import pytest
import torch

from gesturegan.training.learner import Muon
from gesturegan.training.losses import Vgg, adversarial_loss, colour_loss, cycle_loss, discriminator_loss, identity_loss

REAL = torch.rand(1, 3, 32, 32, generator=torch.Generator().manual_seed(0))


def red_gradient(loss, green_error):
    generated = (REAL + torch.tensor([0.1, green_error, 0.1]).view(3, 1, 1)).requires_grad_()
    loss(generated, REAL).backward()
    return generated.grad[:, 0]


def test_green_pollutes_the_red_gradient_under_plain_l2_only():
    """Equations 9 and 10."""
    assert not torch.allclose(*(red_gradient(torch.dist, error) for error in (0.1, 0.9)), rtol=0.1)
    assert torch.allclose(*(red_gradient(lambda *pair: colour_loss(*pair, order=2), error) for error in (0.1, 0.9)))


@pytest.mark.parametrize("order", [1, 2])
def test_the_colour_loss_sums_the_channels(order):
    assert colour_loss(REAL + torch.tensor([0.1, -0.2, 0.3]).view(3, 1, 1), REAL, order) == pytest.approx(0.6)


def test_the_cycle_loss_is_the_mean_absolute_error():
    assert cycle_loss(REAL - 0.25, REAL) == pytest.approx(0.25)


def test_generator_and_discriminator_want_opposite_verdicts():
    sure, unsure = torch.full((4,), 9.0), torch.zeros(4)
    assert discriminator_loss(unsure, unsure) == pytest.approx(math.log(2))
    assert discriminator_loss(sure, -sure) < 0.01 and adversarial_loss(-sure) > 8 and adversarial_loss(sure) < 0.01


def test_the_identity_loss_grows_with_the_difference_and_trains_only_the_picture(vgg):
    network, generated = Vgg(vgg), (REAL * 0.5).requires_grad_()

    def loss(*pictures):
        return identity_loss(*map(network, pictures))

    assert 0 == loss(REAL, REAL) < loss(REAL * 0.9, REAL) < loss(generated, REAL)
    loss(generated, REAL).backward()
    assert generated.grad.any() and all(weight.grad is None for weight in network.parameters())


def test_muon_evens_out_the_singular_values():
    update = torch.randn(24, 90, generator=torch.Generator().manual_seed(0)) * torch.logspace(0, 1.5, 24)[:, None]
    values = torch.linalg.svdvals(Muon.orthogonal(update))
    assert values.min() > 0.6 and values.max() < 1.25
