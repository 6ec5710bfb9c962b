"""Finds a top's neck, and keeps some of the wearer's between it and the chin."""

import torch
from torch import Tensor
from torch.nn import functional as F

from weft_training.network.chart import past
from weft_training.network.layers import identity_flow, mean_colour, resize, size_of
from weft_training.network.tryon import Layers

CLEARANCE = 0.07
"""In the garment frame: the least of the neck that shows under the chin."""
MOST_DROP = 0.08


def read_throat(face: Tensor, chart: Tensor) -> Tensor:
    """At the chart's size: the pixels just under the middle of the chin, and how far each pixel follows a neckline's drop."""
    face, across, along = resize(face, size_of(chart)), chart[:, :1], chart[:, 1:2]
    aside = across - mean_colour(across, face)
    above = F.pad(face, (0, 0, 1, 0))[:, :, :-1]
    chin = (above - face).relu() * (1 - 6 * aside.abs()).relu() * past(along, -0.4) * past(-along, -0.2)
    return torch.cat([chin, (-((0.5 * (aside + across) / 0.55) ** 2)).exp() * (1 - 2.5 * along).clamp(0, 1)], 1)


def read_neck(cutout: Tensor, cut: Tensor) -> tuple[Tensor, Tensor]:
    """The highest cloth left and right of the neck, as x of both and then y of both; and its y on the middle line."""
    x, y = identity_flow(size_of(cutout), cutout.device).split(1, 1)
    cloth = past(cutout[:, 3:], 0.5)
    height, rows = (cloth * (1 - y)).amax(2, keepdim=True), cloth.mean(3, keepdim=True)
    # From the outline. The layout's terms are no measure: the chart's correction can stand in for any of them.
    middle, half_width = mean_colour(x, cloth), mean_colour(rows, past(rows, 0))
    x = x[:, :, :1]
    off_middle = x - middle
    aside = off_middle / half_width.clamp(min=0.1) * x.new_tensor([1, -1]).view(1, 2, 1, 1)
    # A sleeve may lie higher than the neck.
    astray = (0.15 - aside).relu() + (aside - 0.75).relu() * past(cut[:, :1], 0)
    weights = (150 * (height + 0.02 * aside - astray)).softmax(3)
    points = torch.cat([(weights * place).sum(3, keepdim=True) for place in (x, 1 - height)], 1)
    return points, mean_colour(1 - height, (1 - 15 * off_middle.abs()).relu())


def clear_chin(layers: Layers, throat: Tensor, neckline: Tensor) -> Layers:
    """Lets a neckline down that would run straight under the chin, as it does on a short neck or in a close selfie."""
    x, y, sleeves = layers.flow.split([1, 1, 4], 1)
    chin, follows = throat.split(1, 1)
    in_sight = (1e4 * chin.mean((2, 3), keepdim=True)).clamp(max=1)
    drop = (mean_colour(y - neckline, chin) + CLEARANCE).clamp(0, MOST_DROP) * in_sight
    return layers._replace(flow=torch.cat([x, y - drop * follows, sleeves], 1))
