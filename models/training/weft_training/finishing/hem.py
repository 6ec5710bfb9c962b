"""Gives the top one smooth hem."""

import numpy as np
import torch
from torch import Tensor

from weft_training.finishing.regions import Regions
from weft_training.network.layers import size_of

PLAY = 5
"""In rows: how far a hem may rise or dip from its level."""
STIFFNESS = 5.5
"""In columns. The old hem's waves are shorter than this, and a tilt of the hips is longer."""
SLOPE = 3
"""Logits to a row."""


def _level(torso: Tensor, middle: Tensor, at: Regions, rows: Tensor) -> Tensor:
    """The row that the cover best agrees to end at."""
    votes = (torso.clamp(-4, 4) * middle).mean(3, keepdim=True) / (middle.mean(3, keepdim=True) + 0.03)
    votes = (3 * votes + 0.3 + 3 * (1 - at.waist).mean(3, keepdim=True)).transpose(2, 3)
    from_above = torch.from_numpy(np.tri(size_of(torso)[0], dtype=np.float32).T).to(torso.device)
    return ((votes @ from_above).softmax(3) * rows.T).sum(3, keepdim=True) + 0.5


def _stiffened(depth: Tensor, trust: Tensor) -> Tensor:
    """A row of numbers, smoothed."""
    columns = np.arange(size_of(depth)[1], dtype=np.float32)
    kernel = torch.from_numpy(np.exp(-np.minimum(0.5 * ((columns[:, None] - columns) / STIFFNESS) ** 2, 12))).to(depth.device)
    # One product for both. Apart, the exporter makes a Gemm of the divisor, and that aborts ONNX Runtime on WebGPU.
    weighted, weight = (torch.cat([depth * trust, trust], 1) @ kernel).split(1, 1)
    return weighted / (weight + 0.02)


def with_hem(cover: Tensor, at: Regions, cut: Tensor) -> Tensor:
    """The top ends once, along one curve. Left to itself it copies the old one's waves, and an open jacket's notch and tails."""
    torso, sleeves, rest = cover.split([1, 2, 3], 1)
    torso = torso.maximum(at.belly - 30 * cut[:, 1:2])
    clear = (-sleeves.amax(1, keepdim=True)).sigmoid() * (1 - at.bare_arms)
    middle = at.middle * at.waist * clear
    rows = torch.arange(size_of(cover)[0], dtype=torch.float32, device=cover.device)[:, None]
    below = rows - _level(torso, middle, at, rows)

    band, just_above = ((width - (below - centre).abs()).clamp(0, 1) for centre, width in ((0, PLAY + 0.5), (-PLAY, 2)))
    columns = (torso.clamp(-8, 8) * just_above).sum(2, keepdim=True) / 3
    depth = ((2 * torso).sigmoid() * band).sum(2, keepdim=True) - PLAY - 0.5
    trust = (columns - 1).sigmoid() * (clear * at.unhidden * band).sum(2, keepdim=True).div(2 * PLAY) ** 4
    # Where the old hem dips, hiding it is worth a little of the lower garment elsewhere.
    above = SLOPE * (_stiffened(depth, trust * (1 + 0.1 * depth)) - below)

    inside = (1.5 * middle).clamp(max=1) * (6 - torso).relu() * (-below - PLAY).clamp(0, 1)
    down = columns - 20 * at.bare_arms - 4 * (-below - PLAY).relu()
    return torch.cat([torch.maximum(torso + inside, down).minimum(above), sleeves, rest], 1)
