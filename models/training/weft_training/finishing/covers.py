"""Rules that settle the covers where the network wavers."""

import torch
from torch import Tensor

from weft_training.finishing.regions import Regions
from weft_training.network.chart import past
from weft_training.network.layers import box_blur
from weft_training.network.tryon import Layers

SUREST = (-7, 10)
"""Logits are held to this before a blur, or the surer side of an edge would push it over."""
SLIM = 1.5
"""A logit. In doubt, new skin is better too narrow than as wide as the sleeve that hid it."""
TORSO_FILL, SLEEVE_FILL = 3.5, 1
"""Logits. A sleeve gets less, or a long one would take on the flare of an old short one."""


def order_arms(layers: Layers, at: Regions) -> Layers:
    """Nothing in the old top's outline shows whether an arm is before the body or behind it, so the pose decides."""
    raised = at.raised_forearms
    torso, sleeves, rest = layers.cover.split([1, 2, 3], 1)
    torso = torso.maximum((sleeves - 20 * (1 - at.hidden_arms)).amax(1, keepdim=True)).minimum(-at.arms_before_torso)
    cover = [torso, sleeves.maximum(raised + 2).maximum(torch.minimum(at.arms + 1, -torso)) - 20 * at.hidden_arms, rest]
    return layers._replace(
        cover=torch.cat(cover, 1),
        down_arms=torch.maximum(layers.down_arms, (0.3 + 0.1 * at.forearms_before_sleeves).clamp(max=0.6)),
    )


def keep_arms_in_front(cover: Tensor, at: Regions) -> Tensor:
    """The hem and the shoulders are drawn whole, over any forearm or drawn hand that crosses them."""
    torso, sleeves, rest = cover.split([1, 2, 3], 1)
    nearest = torch.cat([at.forearms_before_sleeves, at.drawn_hands], 1).amax(1, keepdim=True)
    return torch.cat([torso.minimum(-nearest), sleeves.maximum(at.forearms_before_sleeves + 2), rest], 1)


def _new_skin(layers: Layers, at: Regions, cut: Tensor, lower: Tensor) -> Tensor:
    """It fills a neckline and a bared midriff, runs whole from joint to joint, and meets real skin at that skin's width.

    No sliver of skin, real or new, shows along a sleeve.
    """
    torso, _, skin, _ = layers.cover.split([1, 2, 1, 2], 1)
    sleeve, cropped, _ = cut.split(1, 1)
    skin = skin + at.neck * (torso + SLIM - skin).relu()
    skin = skin.maximum(cropped * at.midriff * (15 - lower.relu()).maximum(torso + 6) - 10) - SLIM * at.far_from_skin
    skin = skin.minimum(torch.maximum(-at.hips, at.limbs + 5)).maximum(at.limbs).minimum(at.figure)
    skin = skin.lerp(skin.minimum(at.traced_skin + 0.4).maximum(at.traced_skin - 1.2), at.by_real_outline)
    skin = skin.minimum(at.under_shoulders).maximum(at.real_skin)
    by_sleeves = (at.by_arms * (10 * (sleeve - layers.down_arms) - 1).clamp(0, 1)).amax(1, keepdim=True)
    # A forearm may be folded over a short sleeve, and must then still be there.
    return skin - 16 * by_sleeves * past(sleeve, 0) * (1 - at.by_forearms * past(-sleeve, -0.62))


def fill_hole(layers: Layers, at: Regions, cut: Tensor) -> Tensor:
    """The covers. Where the old top was, cloth is likelier than a chink of background."""
    torso, sleeves, _, lower, solid = layers.cover.split([1, 2, 1, 1, 1], 1)
    lower = lower.maximum(at.hips)
    skin = _new_skin(layers, at, cut, lower)
    chink = (-skin - SLIM).sigmoid()
    waist = torch.minimum(skin, lower) + 4  # the lower garment runs on under the skin, so that they meet
    cloth = [
        torso + TORSO_FILL * chink * at.trunk,
        sleeves.maximum(at.bare_shoulders) + SLEEVE_FILL * (chink * at.hole + at.by_skin),
    ]
    lower = torch.maximum(lower, waist) - 14 * at.beside_lower
    return torch.cat([*(x.minimum(at.under_shoulders) for x in cloth), skin, lower, solid], 1)


def hold_to_cut(cover: Tensor, at: Regions, cut: Tensor) -> Tensor:
    """Where the covers waver, the cut decides: the cut-out alone draws straps, and no cloth passes a tuck."""
    sleeve, _, hangs = cut.split(1, 1)
    torso, sleeves, skin, lower, solid = cover.split([1, 2, 1, 1, 1], 1)
    straps = past(-sleeve, 0) * at.shoulders
    # A strap lies on the shoulder, and does not stand up from it.
    torso = torso.minimum(skin.maximum(at.skin_outline) + 1 + 400 * (at.under_ridge + 1 - past(-sleeve, 0)))
    # On a turned body's far side the torso reaches the product's sleeve, and the slit before that would tear it.
    solid = torch.maximum(solid - 14 * at.beside_torso, at.far_side) - 14 * straps
    return torch.cat([torso - 12 * at.past_tuck * (1 - hangs), sleeves, skin, lower, solid], 1)


def smooth_doubts(cover: Tensor) -> Tensor:
    """The app draws every edge crisp, so one that the network was unsure of would come out ragged."""
    cover = cover.clamp(*SUREST)
    share = cover.sigmoid()
    doubt = (12 * box_blur(share * (1 - share), 5) - 0.35).clamp(0, 1)
    # The blurs pad with zeros, which must mean no cover.
    raised = cover - SUREST[0]
    soft = box_blur(raised)
    return SUREST[0] + raised.lerp(soft, 0.75).lerp(box_blur(soft, 5), doubt)
