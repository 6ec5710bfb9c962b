"""Lands the product's cuff on the worn sleeve's end."""

import torch
from torch import Tensor

from weft_training.network.layers import mean_colour, resize, sample, size_of
from weft_training.network.tryon import Layers

SEARCH = torch.linspace(-0.22, 0.1, 17)
"""In arm lengths from the sleeve's end."""
INSET = 0.008


def fit_cuffs(layers: Layers, cut: Tensor, alpha: Tensor) -> Layers:
    """A flow that ends short loses a cuff's trim, and one that overshoots smears it. So each is followed to the cloth's edge."""
    torso, *sleeves = layers.flow.split(2, 1)
    end, search = cut[:, :1].clamp(0.14, 1), SEARCH.to(cut.device).view(1, 1, -1, 1)
    shown, down_arms = (resize(x, size_of(torso)).split(1, 1) for x in (layers.cover[:, 1:3].sigmoid(), layers.down_arms))
    fitted = []
    for flow, cover, down in zip(sleeves, shown, down_arms, strict=True):
        bands = [cover * (1 - 14 * (down - end + back).abs()).relu() for back in (0.03, 0.14)]
        last, earlier = (mean_colour(torch.cat([flow, down], 1), band) for band in bands)
        heading = (last - earlier)[:, :2] / (last - earlier)[:, 2:].clamp(min=0.05)
        cloth = sample(alpha, last[:, :2] + heading * (end - last[:, 2:] + search))
        edge = search[:, :, :1] + (cloth.mean(2, keepdim=True) * len(SEARCH) - 0.5) * (SEARCH[1] - SEARCH[0])
        # A sleeve that lies against the body has no edge to find, and one out of sight has no end.
        found = (2 - 3 * cloth[:, :, -1:]).clamp(0, 1) * (3 * cloth[:, :, :1] - 1).clamp(0, 1)
        in_sight = (3000 * torch.minimum(*(band.mean((2, 3), keepdim=True) for band in bands)) - 1).clamp(0, 1)
        fitted.append(flow + found * in_sight * (edge - INSET) * heading * (down / end).clamp(0, 1.1))
    return layers._replace(flow=torch.cat([torso, *fitted], 1))
