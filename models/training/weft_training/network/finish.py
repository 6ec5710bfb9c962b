"""What the exported graphs do to the network's layers before the app gets them. It has no weights."""

import numpy as np
import torch
from torch import Tensor

from weft_training.network.agnostic import HOLE, LOWER, SKIN
from weft_training.network.layers import box_blur, resize, size_of
from weft_training.network.relief import add_relief
from weft_training.network.tryon import Layers, Person

SUREST = (-7, 10)
"""Logits are held to this before a blur, or the surer side of an edge would push it over."""
SLIM = 1.5
"""A logit. In doubt, new skin is better too narrow than as wide as the sleeve that hid it."""
TORSO_FILL, SLEEVE_FILL = 3.5, 2
"""Logits. A sleeve gets less, or a long one would take on the flare of an old short one."""


def _hold_to_cut(cover: Tensor, person: Person, cut: Tensor) -> Tensor:
    """Where the covers waver, the cut decides: no patch of sleeve on a tank, no hole in a sleeve, no cloth past a tuck."""
    sleeve, _, hangs = cut.split(1, 1)
    sleeveless = (-10 * sleeve).clamp(0, 1)
    across, along, _, left, _, right = resize(person.chart, size_of(cover)).split(1, 1)
    to_cuff = sleeve - torch.cat([left, right], 1)
    short_of_cuff, past_cuff = (10 * to_cuff - 1.2).clamp(0, 1), (-12 * to_cuff - 0.1).clamp(0, 1)
    beside_torso = (4 * across.abs() - 5.2).clamp(0, 1)
    hole, lower = (person.guide[:, n : n + 1] for n in (HOLE, LOWER))
    below_hem = (1 - 300 * box_blur((hole * (1.2 - across.abs()).clamp(0, 1)).mean(3, keepdim=True), 5)).clamp(0, 1)
    torso, sleeves, body, solid = cover.split([1, 2, 2, 1], 1)
    torso = torso - 12 * lower * below_hem * (1 - hangs)
    sleeves = sleeves + 0.6 * short_of_cuff - 10 * past_cuff - 14 * sleeveless
    return torch.cat([torso, sleeves, body, solid - 14 * (sleeveless * (4 - 10 * along).clamp(0, 1) + beside_torso)], 1)


def _level_hem(cover: Tensor, person: Person) -> Tensor:
    """Each row below the waist goes by its majority, or an open jacket would leave its notch and tails in the new top."""
    torso, rest = cover.split([1, 5], 1)
    across, along = resize(person.chart[:, :2], size_of(cover)).split(1, 1)
    cloth = (person.guide[:, HOLE : HOLE + 1] + person.guide[:, LOWER : LOWER + 1]).clamp(max=1)
    low = (10 * along - 5.5).clamp(0, 1)
    middle = cloth * (3.5 - 5 * across.abs()).clamp(0, 1)
    row = (torso.clamp(-6, 6) * middle).mean(3, keepdim=True) / (middle.mean(3, keepdim=True) + 0.01)
    # Once the top has ended, it does not start again further down.
    ended = ((-row - 1).relu() * (low * middle).amax(3, keepdim=True)).transpose(2, 3)
    from_above = torch.from_numpy(np.tri(size_of(cover)[0], dtype=np.float32).T).to(cover.device)
    row = row - (ended @ from_above).transpose(2, 3) * 0.3
    filled = torso + middle * (row - torso).relu()
    return torch.cat([torso + low * (torch.minimum(filled, row + 6) - torso), rest], 1)


def _smooth_doubts(cover: Tensor) -> Tensor:
    """The app draws every edge crisp, so one that the network was unsure of would come out ragged."""
    cover = cover.clamp(*SUREST)
    share = cover.sigmoid()
    doubt = (12 * box_blur(share * (1 - share), 5) - 0.35).clamp(0, 1)
    # The blurs pad with zeros, which must mean no cover.
    raised = cover - SUREST[0]
    soft = box_blur(raised)
    return SUREST[0] + raised.lerp(soft, 0.75).lerp(box_blur(soft, 5), doubt)


def _fill_hole(cover: Tensor, person: Person, cut: Tensor, arms: Tensor) -> Tensor:
    """Where the old top was, cloth is likelier than a chink of background, and a bared arm runs whole from joint to joint.

    No sliver of skin, real or new, shows along a sleeve.
    """
    torso, sleeves, skin, lower, solid = cover.split([1, 2, 1, 1, 1], 1)
    guide, chart = person.guide, resize(person.chart, size_of(cover))
    across, off_arm, down_arm = chart[:, :1].abs(), chart[:, 2::2].abs(), chart[:, 3::2]
    near = (3 - off_arm).clamp(0, 1) * (10 * (cut[:, :1] - down_arm) - 1.4).clamp(0, 1)
    in_sleeve = near.amax(1, keepdim=True) * (5 * across - 3.5).clamp(0, 1) * (10 * cut[:, :1]).clamp(0, 1)
    # A forearm may be folded over the sleeve, or missed by it, and must then still be there.
    off_forearm = (-0.25 * arms[:, 1:] - 1).clamp(0, 1)
    skin = torch.maximum(skin - SLIM, arms.amax(1, keepdim=True)) - 16 * in_sleeve * off_forearm
    chink = guide[:, HOLE : HOLE + 1] * (-skin - SLIM).sigmoid()
    waist = torch.minimum(skin, lower) + 4  # the lower garment runs on under the skin, so that they meet
    sliver = (3 * box_blur(guide[:, SKIN : SKIN + 1])).clamp(max=1)
    cloth = torso + TORSO_FILL * chink * (4.3 - 3 * across).clamp(0, 1), sleeves + SLEEVE_FILL * torch.maximum(chink, sliver)
    return torch.cat([*cloth, skin, torch.maximum(lower, waist), solid], 1)


def finish(layers: Layers, person: Person, cut: Tensor, relief: Tensor) -> Layers:
    relief, arms = relief.split([int(relief.shape[1]) - 2, 2], 1)
    cover = _fill_hole(layers.cover, person, cut, resize(arms, size_of(layers.cover)))
    return add_relief(layers._replace(cover=_smooth_doubts(_level_hem(_hold_to_cut(cover, person, cut), person))), relief)
