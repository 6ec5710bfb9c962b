"""Carries a print across the armholes."""

import torch
from torch import Tensor

from weft_training.network.chart import past
from weft_training.network.layers import box_blur, mean_colour, resize, size_of
from weft_training.network.tryon import Layers

WIDEST_GAP, WIDEST_STITCH = 0.22, 0.1
"""In the garment frame: the most that is taken up over a whole panel, and then close beside the seam."""
TORSO_SHARE = 0.7
"""Of the gap in x. The sleeve takes the rest, and all of it in y, so that stripes across the chest stay level."""


def read_wrap(chart: Tensor) -> Tensor:
    """At the chart's size: how far each pixel follows either armhole, where each can run, and a logit for the flanks."""
    across, along = chart[:, :1], chart[:, 1:2]
    side = (across * chart.new_tensor([1, -1]).view(1, 2, 1, 1)).clamp(0, 0.92) / 0.88
    follows = side**3 * (1.3 - 4.5 * along).clamp(0, 1)
    armholes = past(side, 0.7) * (4 - 14 * along).clamp(0, 1) * past(-chart[:, 3::2], -0.3)
    flanks = torch.minimum(30 * (0.27 - (across.abs() - 0.97).abs()), 60 * (0.3 - (along - 0.35).abs())).clamp(max=6)
    return torch.cat([follows, armholes, flanks], 1)


def close_armholes(layers: Layers, wrap: Tensor, cut: Tensor) -> Layers:
    """The network lays the torso on flat, so it stops short of the cloth at which each sleeve starts.

    Cloth curves away round the ribs. Drawing the missing strip in there also makes the body look round.
    """
    follows, armholes, flanks = wrap.split([2, 2, 1], 1)
    *covers, solid = layers.cover.split([3, 2, 1], 1)
    size, sleeved, share = size_of(wrap), past(cut[:, :1], 0), wrap.new_tensor([TORSO_SHARE, 0]).view(1, 2, 1, 1)
    under, shown = resize(covers[0].sigmoid(), size).split([1, 2], 1)
    # Near a cuff nothing moves, or its trim would be lost.
    caps = (3.4 - 3.6 * resize(layers.down_arms, size) / cut[:, :1].clamp(0.14, 0.45)).clamp(0, 1)
    seams = shown * (1 - shown) * armholes * under * sleeved * caps
    flat, *sleeves = layers.flow.split(2, 1)
    torso, joined = flat, []
    for flow, seam, follow, cap in zip(sleeves, *(x.split(1, 1) for x in (seams, follows, caps)), strict=True):
        gap = mean_colour(flow - flat, seam).clamp(-WIDEST_GAP, WIDEST_GAP)
        left_over = (flow - flat - gap * (share * follow + (1 - share) * cap)).clamp(-WIDEST_STITCH, WIDEST_STITCH)
        near = box_blur(box_blur(torch.cat([left_over * seam, seam], 1), 5), 5)
        stitch = near[:, :2] / (near[:, 2:] + 0.002)
        torso = torso + share * (gap * follow + stitch)
        joined.append(flow - (1 - share) * (gap + stitch) * cap)
    # Under the arm the torso's flow may now pass the cloth's edge.
    solid = solid.maximum(resize(flanks - 30 * (1 - sleeved), size_of(solid)))
    return layers._replace(flow=torch.cat([torso, *joined], 1), cover=torch.cat([*covers, solid], 1))
