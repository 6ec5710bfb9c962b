"""Hangs a sleeveless top from its straps. The network hardly sees thin ones, and places the top by its cups."""

import torch
from torch import Tensor

from weft_training.network.chart import past
from weft_training.network.layers import mean_colour, resize, size_of
from weft_training.network.tryon import Layers

STRAP_OVER = 0.07
"""In the garment frame: how much of a strap lies behind the top of the shoulder."""
MOST_LIFT = 0.13
"""In the garment frame: how far straps may be taken up."""
FURTHEST_OUT, LOWEST_NECKLINE = 0.76, 0.2
"""On the torso's chart. A strap further out would slip off, and straps that leave a lower neckline are taken up."""


def read_hang(chart: Tensor) -> Tensor:
    """At the chart's size: how far out each pixel is, two places to measure at, and how far it follows each of three moves."""
    across, along = chart[:, :1].abs(), chart[:, 1:2]
    above_waist = (0.85 - 1.2 * along).clamp(0, 1)
    breastbone = (1 - 8 * across).relu() * (1 - 20 * (along - LOWEST_NECKLINE).abs()).relu()
    bodice = (1.5 * above_waist).clamp(max=1) * (4 * along + 0.7).clamp(0, 1) * (1 - 1.1 * across**2).clamp(min=0.35)
    return torch.cat([across, past(-along, 0.025), breastbone, above_waist, bodice, (1 - 2.6 * along).clamp(0, 1)], 1)


def hang_straps(layers: Layers, hang: Tensor, cut: Tensor, neck_points: Tensor, neckline: Tensor) -> Layers:
    """Lets the top down until its straps show, takes them up if that bares too much, and keeps them on the shoulders."""
    x, y, sleeves = layers.flow.split([1, 1, 4], 1)
    across, shoulders, breastbone, above_waist, bodice, yoke = hang.split(1, 1)
    torso, sleeveless = resize(layers.cover[:, :1].sigmoid(), size_of(x)), past(-cut[:, :1], 0)
    ridge = torso * (1 - torso) * shoulders * (1 - 8 * (x - neck_points[:, :2]).abs()).relu()
    hidden, out = (mean_colour(part, ridge).mean(1, keepdim=True) for part in (y - neck_points[:, 2:], across))
    y = y - (hidden - STRAP_OVER).clamp(0, 0.35) * sleeveless * above_waist
    y = y + mean_colour(neckline - y, breastbone).clamp(0, MOST_LIFT) * sleeveless * bodice
    x = x + (out / FURTHEST_OUT - 1).clamp(0, 0.25) * sleeveless * yoke * (x - neck_points[:, :2].mean(1, keepdim=True))
    return layers._replace(flow=torch.cat([x, y, sleeves], 1))
