"""Keeps each sleeve's flow on the cloth, so that a stripe along its edge runs down the arm's."""

import torch
from torch import Tensor
from torch.nn import functional as F

from weft_training.network.layers import box_blur, identity_flow, resize, sample, size_of
from weft_training.network.tryon import Layers

INSET, MOST_PULL = 0.015, 0.14
"""In the garment frame."""


def read_edges(cutout: Tensor) -> Tensor:
    """[B, 2, H / 2, 1]: how far the cloth reaches in each row, towards the left sleeve and towards the right."""
    x = identity_flow(size_of(cutout), cutout.device)[:, :1, :1]
    reach = (cutout[:, 3:] ** 4 * (1 + torch.cat([x, -x], 1))).amax(3, keepdim=True)
    return F.max_pool2d(reach, (6, 1), (2, 1), (2, 0)) - 1


def keep_sleeves_on(layers: Layers, edges: Tensor, cut: Tensor) -> Layers:
    """A full arm is wider than the network takes it for, and its flow runs off the outer edge."""
    torso, *sleeves = layers.flow.split(2, 1)
    size = size_of(torso)
    shown = resize(layers.cover[:, 1:3].sigmoid(), size)
    # Past the cuff, a row's edge is the torso's.
    rims = shown * (1 - shown) * (12 * (cut[:, :1] - resize(layers.down_arms, size)) - 0.6).clamp(0, 1)
    kept = []
    for flow, rim, edge, sign in zip(sleeves, rims.split(1, 1), edges.split(1, 1), (1, -1), strict=True):
        astray = (sign * flow[:, :1] - sample(edge, flow, "border") + INSET).clamp(0, MOST_PULL)
        near = box_blur(box_blur(torch.cat([astray * rim, rim], 1), 7), 7)
        kept.append(flow - near[:, :1] / (near[:, 1:] + 0.001) * flow.new_tensor([sign, 0]).view(1, 2, 1, 1))
    return layers._replace(flow=torch.cat([torso, *kept], 1))
