"""What real inputs suffer and rendered ones do not: tight framing, parser slips, landmark errors and noise."""

from typing import NamedTuple

import torch
from torch import Tensor

from weft_training.labels import Label
from weft_training.network.layers import box_blur, identity_flow, size_of
from weft_training.pose import ELBOWS, HIPS, INDEX_FINGERS, NOSE, SHOULDERS, WRISTS
from weft_training.render.chance import Chance
from weft_training.render.dress import Scene

# What the parser mistakes, for what, and in what share of the scenes.
_SLIPS = [
    (Label.SKIN, Label.TOP, 0.15),
    (Label.BACKGROUND, Label.TOP, 0.1),
    (Label.LOWER, Label.TOP, 0.04),
    (Label.TOP, Label.BACKGROUND, 0.06),
    (Label.TOP, Label.THING, 0.05),
    (Label.TOP, Label.SKIN, 0.04),
    (Label.HAND, Label.SKIN, 0.2),
]


class Observed(NamedTuple):
    """The inputs of `TryOnNetwork.read_person`."""

    photo: Tensor
    inside: Tensor
    landmarks: Tensor
    classes: Tensor


def _photo_edges(chance: Chance) -> Tensor:
    """Left, top, right and bottom of the photo in window units: a selfie cut at the chest, or a looser crop."""
    selfie, cropped = chance.event(0.3), chance.event(0.5)
    sides = torch.lerp(cropped * chance.uniform(-0.1, 0.12, 2), chance.uniform(-0.05, 0.24, 2), selfie)
    bottom = torch.lerp(1 - cropped * chance.uniform(-0.15, 0.2), 0.37 + 0.4 * chance.uniform(0, 1) ** 1.5, selfie)
    return torch.cat([sides[:, :1], cropped * chance.uniform(-0.3, 0.1), 1 - sides[:, 1:], bottom], 1)


def _misplace(chance: Chance, landmarks: Tensor, edges: Tensor) -> Tensor:
    spread = torch.full_like(landmarks, 0.007)
    spread[:, [*ELBOWS, *WRISTS, *HIPS]], spread[:, INDEX_FINGERS] = 0.011, 0.02
    unseen = ((landmarks < edges[:, None, :2, 0, 0]) | (landmarks > edges[:, None, 2:, 0, 0])).any(2, keepdim=True)
    spread = spread * chance.normal(0.35)[:, 0].exp() * (1 + 2 * unseen) * landmarks.new_tensor([4 / 3, 1])
    error = spread * chance.normal(1, 33, (1, 2))[:, :, 0]
    error[:, HIPS, 1] += chance.normal(0.018)[:, 0, 0]
    error[:, SHOULDERS, 1] += chance.normal(0.008)[:, 0, 0] - 0.003
    error[:, NOSE, 1] += chance.uniform(0, 0.04).flatten()  # the rendered necks are long
    error[:, SHOULDERS, 0] += chance.normal(0.009)[:, 0, 0] * landmarks.new_tensor([1, -1])
    return landmarks + error


def _misparse(chance: Chance, classes: Tensor) -> Tensor:
    size = size_of(classes)
    classes = torch.lerp(classes, box_blur(classes), chance.uniform(0, 0.8))
    # Raising one class's odds moves its edge by a fraction of a pixel.
    classes[:, Label.TOP : Label.TOP + 1] *= (0.7 * chance.field((20, 15), size)).exp()
    classes /= classes.sum(1, keepdim=True)
    blobs = (3 * chance.field((14, 10), size) - 4.2).clamp(0, 1)[:, 0]
    for true, seen, share in _SLIPS:
        moved = classes[:, true] * blobs * chance.event(share)[:, 0]
        classes[:, true] -= moved
        classes[:, seen] += moved
    return classes


def observe(chance: Chance, scene: Scene) -> Observed:
    size, edges = size_of(scene.photo), _photo_edges(chance)
    where = identity_flow(size, scene.photo.device) / 2 + 0.5
    inside = (torch.minimum(where - edges[:, :2], edges[:, 2:] - where).amin(1, keepdim=True) * size[0] + 0.5).clamp(0, 1)
    photo = (scene.photo + chance.uniform(0, 0.008) * chance.normal(1, 1, size)).clamp(0, 1)
    return Observed(photo * inside, inside, _misplace(chance, scene.landmarks, edges), _misparse(chance, scene.classes))
