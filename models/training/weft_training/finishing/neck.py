"""Keeps a neck between the chin and the top."""

import torch
from torch import Tensor
from torch.nn import functional as F

from weft_training.network.chart import past
from weft_training.network.layers import identity_flow, mean_colour, resize, size_of
from weft_training.network.tryon import Garment, Layers

CLEARANCE = 0.07
"""In the garment frame: the least of the neck that shows under the chin."""
MOST_DROP = 0.08


def read_throat(face: Tensor, chart: Tensor) -> Tensor:
    """At the chart's size: the pixels just under the middle of the chin, and how far each pixel follows a neckline's drop."""
    face, across, along = resize(face, size_of(chart)), chart[:, :1], chart[:, 1:2]
    aside = across - mean_colour(across, face)
    above = F.pad(face, (0, 0, 1, 0))[:, :, :-1]
    chin = (above - face).relu() * (1 - 6 * aside.abs()).relu() * past(along, -0.4) * past(-along, -0.2)
    return torch.cat([chin, (-((0.5 * (aside + across) / 0.42) ** 2)).exp() * (1 - 2.5 * along).clamp(0, 1)], 1)


def read_neckline(cutout: Tensor, garment: Garment) -> Tensor:
    """[B, 1, 1, 1]: y of the highest cloth on the top's middle line, in the garment frame."""
    x, y = identity_flow(size_of(cutout), cutout.device).split(1, 1)
    highest = 1 - (past(cutout[:, 3:], 0.5) * (1 - y)).amax(2, keepdim=True)
    return mean_colour(highest, (1 - 15 * (x[:, :, :1] - garment.layout[:, :1]).abs()).relu())


def clear_chin(layers: Layers, throat: Tensor, neckline: Tensor) -> Layers:
    """Lets a neckline down that would run straight under the chin, as it does on a short neck or in a close selfie."""
    x, y, sleeves = layers.flow.split([1, 1, 4], 1)
    chin, follows = throat.split(1, 1)
    in_sight = (1e4 * chin.mean((2, 3), keepdim=True)).clamp(max=1)
    drop = (mean_colour(y - neckline, chin) + CLEARANCE).clamp(0, MOST_DROP) * in_sight
    return layers._replace(flow=torch.cat([x, y - drop * follows, sleeves], 1))
