"""Folds and contact shadows, added to the network's light.

The network's shading is smooth, because where one fold falls cannot be predicted and its losses reward the average. Folds come
from the photo where the old top is plain enough to show them, and elsewhere from one fixed set laid out on the pose.
"""

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from weft_training.finishing.anatomy import arm_bones, raised_forearms, stock_anatomy
from weft_training.finishing.hands import stock_hands
from weft_training.finishing.skin_light import shape_skin
from weft_training.labels import Label
from weft_training.network.agnostic import by_label
from weft_training.network.chart import pose_chart
from weft_training.network.layers import box_blur, resize, sample, size_of
from weft_training.network.presets import ROLES
from weft_training.network.tryon import Layers, sheen_of
from weft_training.render.folds import ALONG_LIMITS, sleeve_folds, torso_folds

DEEPEST_FOLD = 0.17
DIMMEST = 0.72
STOCK_DEPTHS = (0.055, 0.033, 0.033)


def _stock_folds() -> Tensor:
    """[3, 1, along, across]: each panel's folds under a light from above and to one side."""
    rng = np.random.default_rng(3)
    heights = np.stack([torso_folds(rng, 0.85), sleeve_folds(rng), sleeve_folds(rng)])
    down, sideways = np.gradient(heights, axis=(1, 2))
    lit = down + 0.8 * sideways
    return torch.tensor(lit / lit.std((1, 2), keepdims=True), dtype=torch.float32)[:, None] * torch.tensor(STOCK_DEPTHS).view(
        -1, 1, 1, 1
    )


def _soften(x: Tensor, size: int) -> Tensor:
    height, width = size_of(x)
    return resize(box_blur(box_blur(resize(x, (height // 2, width // 2)), size), size), (height, width))


def _photo_folds(photo: Tensor, top: Tensor) -> tuple[Tensor, Tensor]:
    """The old top's folds as a change of brightness, and how far they can be told from a print."""

    def departure(weight: Tensor) -> Tensor:
        around = _soften(torch.cat([smooth * weight, weight], 1), 5)
        return (smooth - around[:, :3] / (around[:, 3:] + 1e-4)) * top

    logs = (photo + 0.08).log()
    smooth = box_blur(logs)
    change = departure(top)
    brightness = change.mean(1, keepdim=True)
    # A print has sharp edges, changes of hue, or more contrast than a fold can have.
    marks = ((logs - smooth) * top).abs().mean(1, keepdim=True) + 0.7 * (change - brightness).abs().mean(1, keepdim=True)
    marks = marks + (brightness.abs() - 0.2).clamp(min=0)
    plain = top * ((0.15 - _soften(F.max_pool2d(marks, 5, 1, 2), 3)) / 0.08).clamp(0, 1)
    # Measured again from plain cloth alone, so that a print leaves no halo.
    return departure(plain * plain).mean(1, keepdim=True), plain * box_blur(plain, 5)


def _exposure(photo: Tensor) -> Tensor:
    """Below 1 in a photo that has no bright place, where a top at the product shot's exposure would glow."""
    height, width = size_of(photo)
    return (0.3 + 0.9 * resize(photo, (height // 4, width // 4)).amax((1, 2, 3), keepdim=True)).clamp(DIMMEST, 1)


def _beside_arms(landmarks: Tensor, across: Tensor, along: Tensor) -> Tensor:
    """The shade that a hanging arm casts on the waist. Without it, bare skin runs from one into the other."""
    outside = -arm_bones(landmarks, *size_of(across)).amax(1, keepdim=True)
    crease = (0.5 * outside).clamp(0, 1) * (-0.3 * (outside - 2).relu()).exp()
    return 0.4 * crease * (10 * along - 3.5).clamp(0, 1) * (9 - 10 * along).clamp(0, 1) * (6 - 5 * across.abs()).clamp(0, 1)


def read_relief(photo: Tensor, inside: Tensor, landmarks: Tensor, classes: Tensor) -> Tensor:
    """Once a person: a factor on the light for each panel, where each sleeve can stand off the torso, and the anatomy."""
    of = by_label(classes * inside)
    top = (12 * box_blur((3 * of[Label.TOP] - 1.7).clamp(0, 1), 5) - 11).clamp(0, 1)
    folds, trust = _photo_folds(photo, top)
    in_front = _soften(of[Label.HAIR] + of[Label.HAND] + of[Label.THING] + of[Label.FACE], 3)
    shade, exposure = 0.3 * F.pad(in_front, (0, 0, 2, 0))[:, :, :-2], _exposure(photo)

    first, last = ALONG_LIMITS
    charts, factors, apart = pose_chart(landmarks, *size_of(photo)).split(1, 1), [], []
    for panel, stock in enumerate(_stock_folds().split(1)):
        across, along = charts[2 * panel], charts[2 * panel + 1]
        laid = sample(stock, torch.cat([0.7 * across, (along - first) * (2 / (last - first)) - 1], 1), "border")
        factors.append(exposure * (1 - shade) * (1 + DEEPEST_FOLD * ((laid + (folds - laid) * trust) / DEEPEST_FOLD).tanh()))
        apart.append(((along - 0.12) / 0.16).clamp(0, 1))
    forearms = raised_forearms(landmarks, of[Label.SKIN], of[Label.FACE] + of[Label.HAND]).amax(1, keepdim=True)
    beside_forearms = (0.12 * (-0.08 * (forearms + 1) ** 2).exp()) * (1 + (-forearms).sigmoid())
    anatomy = stock_anatomy(*charts[:2]) * (-forearms).sigmoid() - _beside_arms(landmarks, *charts[:2])
    fingers = stock_hands(landmarks, of[Label.FACE] + of[Label.HAND], of[Label.TOP]).shading
    return torch.cat([*factors, *apart[1:], anatomy + fingers - 0.6 * shade - beside_forearms], 1)


def add_relief(layers: Layers, relief: Tensor, complexion: Tensor, far_from_skin: Tensor) -> Layers:
    """The layers with their body and light at the relief's size."""
    torso, left, right, apart, anatomy = relief.split([1, 1, 1, 2, 1], 1)
    size = size_of(relief)
    sleeves = (3 * resize(layers.cover[:, 1:ROLES], size)).sigmoid()
    crease = _soften((sleeves * apart).sum(1, keepdim=True), 3).clamp(max=0.6)
    factor = torso * (1 - 0.4 * crease)
    for panel, cover in zip((left, right), sleeves.split(1, 1), strict=True):
        factor = factor + (panel - factor) * cover
    gain, shadow = resize(torch.cat([layers.light[:, :1], layers.light[:, 2:]], 1), size).split(1, 1)
    background, skin, lower = layers.body.split(3, 1)
    body = [
        resize(background, size),
        shape_skin(skin, layers.cover[:, ROLES : ROLES + 1], anatomy, complexion, far_from_skin),
        resize(lower, size),
    ]
    return layers._replace(body=torch.cat(body, 1), light=torch.cat([gain * factor, sheen_of(gain * factor), shadow], 1))
