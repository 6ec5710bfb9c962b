"""Seats a top on the shoulders: their outline and the armholes."""

import torch
from torch import Tensor

from weft_training.finishing.regions import Regions
from weft_training.network.chart import past
from weft_training.network.layers import box_blur, resize, size_of
from weft_training.network.tryon import Layers

DEEPEST_SLOPE = 0.3
"""In the garment frame: how far below its neck point a shoulder may end."""
NECK_SLOPE = 0.8
UNDER_RIDGE = 0.09
"""In the garment frame: how far below its neck point the cloth alone makes a shoulder's outline."""


def square_shoulders(layers: Layers, at: Regions, cut: Tensor, neck_points: Tensor) -> Layers:
    """From the neck points out, a sleeved top follows the wearer's shoulders. Its own, often steeper, would leave a notch.

    Above those points new skin slopes in to the neck. Where an old collar stood, it would show as a ridge over the cloth.
    """
    cloth, skin, lower, solid = layers.cover.split([3, 1, 1, 1], 1)
    x, y = resize(layers.flow[:, :2], size_of(solid)).split(1, 1)
    outwards = (x - neck_points[:, :2]) * x.new_tensor([1, -1]).view(1, 2, 1, 1)
    drop = y - neck_points[:, 2:]
    slopes = 150 * torch.minimum(outwards, (drop + 0.025).minimum(DEEPEST_SLOPE - drop)).amax(1, keepdim=True)
    sleeveless = 100 * past(-cut[:, :1], 0)
    filled = torch.minimum(slopes, at.beside_neck) - sleeveless
    bare = torch.maximum(drop.clamp(max=0.005) - NECK_SLOPE * outwards, drop - UNDER_RIDGE)
    under_slope = 150 * bare.amin(1, keepdim=True) + sleeveless
    skin = skin.minimum(under_slope.maximum(at.bare_neck))
    return layers._replace(cover=torch.cat([cloth, skin, lower, torch.maximum(solid, filled.clamp(max=10))], 1))


def set_in_sleeves(cover: Tensor, at: Regions, cut: Tensor) -> Tensor:
    """Gives shoulder and sleeve one smooth outline, and moves their seam out to the shoulder's point.

    Each is drawn with a round end of its own, and together those look like a puffed sleeve.
    """
    torso, sleeves, rest = cover.split([1, 2, 3], 1)
    sleeved = past(cut[:, :1], 0)
    shares = torch.cat([torso, cover[:, :3].amax(1, keepdim=True)], 1).mul(2).sigmoid()
    within_torso, within = box_blur(box_blur(shares, 5), 5).split(1, 1)
    outline = 22 * (box_blur(within, 5) - 0.48)
    free = 30 * (1 - at.upper_outline * sleeved)
    grown = torch.minimum(outline, 25 * (box_blur(sleeves.sigmoid(), 5) - 0.12)) - free - 8 * within_torso
    limit = torch.maximum(outline + free, at.skin_outline)
    sleeves = torch.minimum(sleeves.maximum(grown), limit)
    torso = torch.minimum(torso.maximum(torch.minimum(outline - free, at.beside_neck - 10)), limit)
    sleeves = torch.minimum(sleeves, at.past_armholes.maximum(25 * (0.65 - within_torso)))
    return torch.cat([torso, sleeves, rest], 1)
