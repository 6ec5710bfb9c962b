"""A stock hand, for one that a long cuff or a coat's pocket hid. Without it the arm ends in a stump."""

from typing import NamedTuple

import torch
from torch import Tensor

from weft_training.finishing.anatomy import hand_bones, torso_length
from weft_training.network.layers import mean_colour, size_of
from weft_training.pose import ELBOWS, HIPS, WRISTS, bone_frame, in_heights

# In torso lengths.
LENGTH, KNUCKLES, FINGER = 0.3, 0.15, 0.027


class StockHands(NamedTuple):
    outline: Tensor  # a logit
    beyond: Tensor  # a logit for what lies outside the hand and its forearm, where a coat flared
    shading: Tensor  # around 0


def stock_hands(landmarks: Tensor, hands: Tensor, top: Tensor) -> StockHands:
    """At the size of the masks of real hands and of the old top."""
    points, size = in_heights(landmarks), size_of(top)
    elbows, wrists, torso = points[:, list(ELBOWS)], points[:, list(WRISTS)], torso_length(points)
    along, across, _ = bone_frame(elbows, wrists, *size)
    down = (along - 1) * (wrists - elbows).square().sum(2).sqrt()[..., None, None] / torso
    inwards = across / torso * across.new_tensor([-1, 1]).view(1, 2, 1, 1) - 0.9 * down.relu() ** 2  # fingers curl
    palm = torch.minimum(0.036 + 0.24 * down, 0.066 - 0.07 * down).minimum(0.55 * (LENGTH + 0.02 - down)) - inwards.abs()

    palms = hand_bones(landmarks, *size).sigmoid()
    hangs = (wrists - elbows)[..., 1:, None] / torso
    aside = (wrists - points[:, list(HIPS)].mean(1, keepdim=True))[..., :1, None].abs() / torso
    signs = [3 - 20 * mean_colour(hands, palms), 10 * mean_colour(top, palms) - 6, 20 * hangs - 5, 25 * aside - 4]
    hidden = torch.stack(signs).amin(0).clamp(0, 1)
    outline = (190 * torch.minimum(palm, down + 0.08)).clamp(min=-12) - 30 * (1 - hidden)

    grooves = -0.3 * (inwards * (torch.pi / FINGER)).cos().square().square() * (25 * (down - KNUCKLES)).clamp(0, 1)
    knuckles = 0.1 * (-(((down - KNUCKLES) / 0.025) ** 2)).exp() - 0.07 * (-((down / 0.03) ** 2)).exp()
    beyond = (190 * torch.minimum(-inwards, down + 0.3)).clamp(-12, 12) - 30 * (1 - hidden)
    shading = ((grooves + knuckles) * (outline + 3).sigmoid()).sum(1, keepdim=True)
    return StockHands(outline.amax(1, keepdim=True), beyond.amax(1, keepdim=True), shading)
