"""Holds the flows on real people near those of a usual body. Left free, they drift until prints are stretched out of shape."""

import torch
from torch import Tensor

from weft_training.network.chart import FULL_SLEEVE
from weft_training.network.layers import mean_colour, resize, size_of
from weft_training.render.dress import SLEEVE_SHIFT, Record, look_up
from weft_training.scene_losses import masked_mean

SCALE_PLAY = 0.15
"""How far a print's scale may differ from what the pose suggests, at no cost. Bodies differ that much."""
PLACE_PLAY = (0.08, 0.04, 0.04)
"""The same for the place of the torso and each sleeve in the garment frame."""


def usual_flows(chart: Tensor, top: Record) -> list[Tensor]:
    """For the torso and each sleeve, from the pose's chart and the top's pattern."""
    across, along, places = chart[:, ::2].split(1, 1), chart[:, 1::2].split(1, 1), top["places"]
    sleeves = (look_up(places[:, n], SLEEVE_SHIFT + across[n], along[n] / FULL_SLEEVE) for n in (1, 2))
    return [look_up(places[:, 0], 0.96 * across[0], 0.77 * along[0] + 0.19), *sleeves]


def _stretch(flow: Tensor, usual: Tensor, mask: Tensor) -> Tensor:
    found, wanted = (torch.cat(torch.gradient(x, dim=(2, 3)), 1) for x in (flow, usual))
    scale = mean_colour(wanted.abs().amax(1, keepdim=True), mask) + 0.005
    return masked_mean(((found - wanted).abs() / scale - SCALE_PLAY).relu(), mask)


def flow_losses(flow: Tensor, chart: Tensor, top: Record, chest: Tensor, arms: Tensor) -> dict[str, Tensor]:
    """`chest` and `arms` say where the torso and each sleeve surely show."""
    size = size_of(flow)
    masks = resize(torch.cat([chest, arms], 1), size).split(1, 1)
    panels = list(zip(flow.split(2, 1), usual_flows(resize(chart, size), top), masks, strict=True))
    astray = (
        masked_mean(((x - usual).abs() - play).relu(), mask) for (x, usual, mask), play in zip(panels, PLACE_PLAY, strict=True)
    )
    return {
        "real_print": 2.5 * _stretch(*panels[0]),
        "real_sleeve_flow": 0.4 * (_stretch(*panels[1]) + _stretch(*panels[2])),
        "real_place": torch.stack(list(astray)).sum(),
    }
