"""What the exported graphs do to the network's layers before the app gets them. It has no weights."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from weft_training.labels import Label
from weft_training.network.chart import past
from weft_training.network.layers import box_blur, size_of
from weft_training.network.regions import Regions, read_regions
from weft_training.network.relief import add_relief, read_relief
from weft_training.network.skin_light import read_complexion
from weft_training.network.tryon import Layers, Person, with_cuffs

SUREST = (-7, 10)
"""Logits are held to this before a blur, or the surer side of an edge would push it over."""
SLIM = 1.5
"""A logit. In doubt, new skin is better too narrow than as wide as the sleeve that hid it."""
TORSO_FILL, SLEEVE_FILL = 3.5, 1
"""Logits. A sleeve gets less, or a long one would take on the flare of an old short one."""
HEM_PLAY = 3.5
"""In rows: how far a hem may rise or dip from its level."""


def _order_arms(layers: Layers, at: Regions) -> Layers:
    """Nothing in the old top's outline shows whether an arm is before the body or behind it, so the pose decides."""
    raised = at.raised_forearms
    torso, sleeves, rest = layers.cover.split([1, 2, 3], 1)
    torso = torso.maximum((sleeves - 20 * (1 - at.hidden_arms)).amax(1, keepdim=True)).minimum(-at.arms_before_torso)
    cover = [torso, sleeves.maximum(raised + 2).maximum(torch.minimum(at.arms + 1, -torso)) - 20 * at.hidden_arms, rest]
    return layers._replace(
        cover=torch.cat(cover, 1), down_arms=torch.maximum(layers.down_arms, (0.3 + 0.1 * raised).clamp(max=0.6))
    )


def _fill_hole(layers: Layers, at: Regions, cut: Tensor) -> Tensor:
    """Where the old top was, cloth is likelier than a chink of background, and a bared arm runs whole from joint to joint.

    No sliver of skin, real or new, shows along a sleeve.
    """
    torso, sleeves, skin, lower, solid = layers.cover.split([1, 2, 1, 1, 1], 1)
    by_sleeves = at.by_arms * (10 * (cut[:, :1] - layers.down_arms) - 1).clamp(0, 1)
    # A forearm may be folded over a short sleeve, and must then still be there.
    sleeved = by_sleeves.amax(1, keepdim=True) * past(cut[:, :1], 0) * (1 - at.by_forearms * past(-cut[:, :1], -0.62))
    skin = skin + at.neck * (torso - skin).relu()  # no background shows inside a neckline
    skin = torch.maximum(skin - SLIM, at.limbs) - 16 * sleeved
    chink = (-skin - SLIM).sigmoid()
    waist = torch.minimum(skin, lower) + 4  # the lower garment runs on under the skin, so that they meet
    cloth = (
        torso + TORSO_FILL * chink * at.trunk,
        sleeves.maximum(at.bare_shoulders) + SLEEVE_FILL * (chink * at.hole + at.by_skin),
    )
    figure = torch.minimum(torch.cat([*cloth, skin], 1), at.under_shoulders)
    return torch.cat([figure, torch.maximum(lower, waist) - 14 * at.beside_lower, solid], 1)


def _hold_to_cut(cover: Tensor, at: Regions, cut: Tensor) -> Tensor:
    """Where the covers waver, the cut decides: the cut-out alone draws straps, and no cloth passes a tuck."""
    sleeve, _, hangs = cut.split(1, 1)
    torso, rest, solid = cover.split([1, 4, 1], 1)
    straps = (-10 * sleeve).clamp(0, 1) * at.shoulders
    return torch.cat([torso - 12 * at.past_tuck * (1 - hangs), rest, solid - 14 * (straps + at.beside_torso)], 1)


def _level_hem(cover: Tensor, at: Regions) -> Tensor:
    """The top ends once, near the row that its cover best agrees with, or an open jacket would leave its notch and tails."""
    torso, sleeves, rest = cover.split([1, 2, 3], 1)
    middle = at.middle * at.waist * (-sleeves.amax(1, keepdim=True)).sigmoid()
    votes = (torso.clamp(-4, 4) * middle).mean(3, keepdim=True) / (middle.mean(3, keepdim=True) + 0.03)
    votes = (3 * votes + 0.3 + 3 * (1 - at.waist).mean(3, keepdim=True)).transpose(2, 3)
    height = size_of(cover)[0]
    from_above = torch.from_numpy(np.tri(height, dtype=np.float32).T).to(cover.device)
    rows = torch.arange(height, dtype=torch.float32, device=cover.device)
    hem = ((votes @ from_above).softmax(3) * rows).sum(3, keepdim=True) + 0.5
    above = 2 * (hem - rows[:, None])
    filled = torso + (1.5 * middle).clamp(max=1) * (1 - at.by_skin) * ((above - 2 * HEM_PLAY).clamp(max=6) - torso).relu()
    return torch.cat([torch.minimum(filled, above + 2 * HEM_PLAY), sleeves, rest], 1)


def _smooth_doubts(cover: Tensor) -> Tensor:
    """The app draws every edge crisp, so one that the network was unsure of would come out ragged."""
    cover = cover.clamp(*SUREST)
    share = cover.sigmoid()
    doubt = (12 * box_blur(share * (1 - share), 5) - 0.35).clamp(0, 1)
    # The blurs pad with zeros, which must mean no cover.
    raised = cover - SUREST[0]
    soft = box_blur(raised)
    return SUREST[0] + raised.lerp(soft, 0.75).lerp(box_blur(soft, 5), doubt)


class Finishing(NamedTuple):
    """All that `finish` needs of a person. It is worked out once a photo."""

    regions: Regions
    relief: Tensor
    complexion: Tensor


def read_finishing(person: Person, photo: Tensor, inside: Tensor, landmarks: Tensor, classes: Tensor) -> Finishing:
    face = classes[:, Label.FACE : Label.FACE + 1] ** 4 * inside
    return Finishing(
        read_regions(person, landmarks), read_relief(photo, inside, landmarks, classes), read_complexion(photo, face)
    )


def finish(layers: Layers, cut: Tensor, finishing: Finishing) -> Layers:
    at = finishing.regions
    layers = _order_arms(layers, at)
    cover = _smooth_doubts(_level_hem(_hold_to_cut(_fill_hole(layers, at, cut), at, cut), at))
    return add_relief(with_cuffs(layers._replace(cover=cover), cut), finishing.relief, finishing.complexion)
