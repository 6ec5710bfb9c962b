"""Bulk that the old top has and the new one must not take on."""

import torch
from torch import Tensor

from weft_training.network.chart import pose_chart
from weft_training.network.layers import box_blur
from weft_training.render import figure
from weft_training.render.chance import Chance

SLEEVE_EDGE = 0.85
"""A sleeve's `across` at its outline."""
SNUG, ROOMY = 0.13, 0.32
"""The most of a sleeve's width that is not arm: where it covers arm that was bare, and where it replaces a sleeve."""


def slimmed_sleeves(shell: Tensor, bare: Tensor, hugs: Tensor) -> Tensor:
    """The shell with its sleeves drawn in towards the arms. A network left to guess their ease gives every top puffed ones."""
    shell = shell.clone()
    cover, across, along = (shell[:, maps][:, 1:] for maps in (figure.COVER, figure.ACROSS, figure.ALONG))
    outer = cover * (across > 0) * (along > 0.2) * (along < 0.8)
    arm = ((outer * bare).sum((2, 3), keepdim=True) + 1) / (outer.sum((2, 3), keepdim=True) + 1)
    kept = (arm + ROOMY + (SNUG - ROOMY) * hugs).clamp(0.5, 1)
    across /= 1 + (kept - 1) * ((along - 0.1) / 0.2).clamp(0, 1)
    near = box_blur(bare, 5)
    within = torch.lerp(9 * box_blur(near, 5) - 0.6, 5 * near - 0.7, hugs).clamp(0, 1)
    slim = ((SLEEVE_EDGE + 0.06 - across.abs()) / 0.2 + 0.5).clamp(0, 1) * within
    exposed = 4 * box_blur(bare * (1 - shell[:, figure.COVER][:, :1]))
    cover *= torch.maximum(slim, exposed.clamp(max=1))
    across.clamp_(-SLEEVE_EDGE, SLEEVE_EDGE)
    return shell


def neck_bulk(chance: Chance, landmarks: Tensor, size: tuple[int, int]) -> Tensor:
    """A hood, a turned-up collar or a shawl, which stands above the shoulders on either side of the neck."""
    across, along = pose_chart(landmarks, *size)[:, :2].split(1, 1)
    aside = (across - chance.normal(0.1) + 0.05 * chance.field((14, 10), size)).abs()
    height = chance.uniform(0.18, 0.42) * (1 - (aside / chance.uniform(0.6, 1.25)) ** chance.uniform(1.3, 4))
    opening = chance.event(0.5) * (chance.uniform(0.15, 0.4) - aside).mul(25).clamp(0, 1)
    shape = ((along + height) * size[0] / 2).clamp(0, 1) * (height > 0.03) * (along < 0.05)
    return chance.event(0.16) * shape * (1 - opening)
