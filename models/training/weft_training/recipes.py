"""Each preset's training settings."""

import math
from dataclasses import dataclass, replace
from typing import Any, Self

import torch
from timm.optim import Muon
from torch import nn

from weft_training.loop import MakeOptimiser


@dataclass(frozen=True)
class Recipe:
    optimiser: MakeOptimiser
    lr: float
    decay: bool  # of the learning rate, in a straight line to 0
    batch: int  # over all processes
    minutes: float
    epochs: int | None  # over real pairs
    weights: dict[str, float]  # the λ of eq. 11, apart from `STYLE_WEIGHT`
    features_from: float  # the share of the run after which the perceptual and style terms join
    feature_samples: int | None  # how many of a batch those terms see
    warp_loss: bool = True  # WCLM

    def but(self, **given: Any) -> Self:
        """With the settings that are not None changed."""
        return replace(self, **{name: value for name, value in given.items() if value is not None})


def muon(parameters: list[nn.Parameter], lr: float) -> torch.optim.Optimizer:
    return Muon(parameters, lr, weight_decay=0.03, nesterov=True, betas=(0.9, 0.99))


RECIPES = {
    "paper": Recipe(torch.optim.Adam, 3.5e-5, False, 8, math.inf, 250, {"l1": 1, "perceptual": 1, "style": 1}, 0, None),  # 4.2
    # The feature terms mostly reward texture, which here comes from the product shot.
    "web": Recipe(muon, 5e-3, True, 8, 120, None, {"l1": 0.2, "perceptual": 0.02, "style": 0.02}, 0.85, 2),
}
