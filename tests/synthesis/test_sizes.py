import pytest
import torch

from gesturegan.networks.sizes import doubled


@pytest.mark.parametrize("shape", [(3, 8, 8), (2, 3, 6, 10)])
def test_maps_double_alike_with_and_without_gradients(shape):
    maps = torch.rand(shape)
    trained = doubled(maps.clone().requires_grad_())
    assert trained.requires_grad
    assert trained.shape == (*shape[:-2], 2 * shape[-2], 2 * shape[-1])
    torch.testing.assert_close(doubled(maps), trained)
