"""Holds the flows on real people near those of a usual body. Left free, they drift until prints are stretched out of shape."""

import torch
from torch import Tensor

from weft_training.network.chart import FULL_SLEEVE
from weft_training.network.layers import mean_colour, resize, size_of
from weft_training.render.dress import Record, look_up
from weft_training.scene_losses import masked_mean

SCALE_PLAY = 0.15
"""How far a print's scale may differ from what the pose suggests, at no cost. Bodies differ that much."""
SLEEVE_PLAY = 0.04
"""The same for a sleeve's place in the garment frame."""


def usual_flows(chart: Tensor, top: Record) -> list[Tensor]:
    """For the torso and each sleeve, from the pose's chart and the top's pattern."""
    across, along, places = chart[:, ::2].split(1, 1), chart[:, 1::2].split(1, 1), top["places"]
    sleeves = (look_up(places[:, n], 0.12 + across[n], along[n] / FULL_SLEEVE) for n in (1, 2))
    return [look_up(places[:, 0], 0.89 * across[0], 0.76 * along[0] + 0.13), *sleeves]


def _stretch(flow: Tensor, usual: Tensor, mask: Tensor) -> Tensor:
    found, wanted = (torch.cat(torch.gradient(x, dim=(2, 3)), 1) for x in (flow, usual))
    scale = mean_colour(wanted.abs().amax(1, keepdim=True), mask) + 0.005
    return masked_mean(((found - wanted).abs() / scale - SCALE_PLAY).relu(), mask)


def flow_losses(flow: Tensor, chart: Tensor, top: Record, chest: Tensor, arms: Tensor) -> dict[str, Tensor]:
    """`chest` and `arms` say where the torso and each sleeve surely show."""
    size = size_of(flow)
    masks = resize(torch.cat([chest, arms], 1), size).split(1, 1)
    torso, *sleeves = zip(flow.split(2, 1), usual_flows(resize(chart, size), top), masks, strict=True)
    astray = (masked_mean(((found - usual).abs() - SLEEVE_PLAY).relu(), mask) for found, usual, mask in sleeves)
    return {
        "real_print": 2.5 * _stretch(*torso),
        "real_sleeve_flow": torch.stack([*(0.4 * _stretch(*sleeve) for sleeve in sleeves), *astray]).sum(),
    }
