"""The cloth-agnostic input (section 3.1), made from the photo and the parser's classes. It has no weights."""

from typing import NamedTuple

import torch
from torch import Tensor

from weft_training.labels import Label
from weft_training.network.layers import box_blur, mean_colour, resize, size_of
from weft_training.pose import BONES, NOSE, POSE_CHANNELS, draw_pose

GUIDE_CHANNELS = 9
FOLDS, HOLE, SKIN, FACE_OR_HAND, HAIR_OR_THING, LOWER, INSIDE = 0, 3, 4, 5, 6, 7, 8  # among them
AGNOSTIC_CHANNELS = GUIDE_CHANNELS + 3 + POSE_CHANNELS


class Agnostic(NamedTuple):
    stack: Tensor  # I_agnostic and I_pose, for the pyramid
    guide: Tensor  # masks and the old top's light, for the decoder
    sources: Tensor  # RGB of background, skin and lower garment, each spread over the whole window, for the self flows


def by_label(classes: Tensor) -> dict[Label, Tensor]:
    """Slices, because a Split into eight parts needs nine buffers, and WebGPU promises eight."""
    return {label: classes[:, label : label + 1] for label in Label}


def _erode(mask: Tensor) -> Tensor:
    return (9 * box_blur(mask) - 8).clamp(0, 1)


def _soften(x: Tensor) -> Tensor:
    height, width = size_of(x)
    return resize(box_blur(resize(x, (height // 2, width // 2)), 5), (height, width)).contiguous()


def spread(colours: Tensor, weight: Tensor) -> Tensor:
    """Push-pull filling: keeps colours where the weight is high and carries them smoothly to everywhere else."""
    levels = [torch.cat([colours * weight, weight], 1)]
    while size_of(levels[-1])[1] % 2 == 0:
        height, width = size_of(levels[-1])
        levels.append(resize(levels[-1], (height // 2, width // 2)))
    total = levels[-1].mean((2, 3), keepdim=True)
    filled = (total[:, :3] + 0.4e-6) / (total[:, 3:] + 1e-6)
    for depth, level in reversed(list(enumerate(levels))):
        if depth < len(levels) - 1:
            filled = resize(filled, size_of(level)).contiguous()
        trust = 1 / level[:, 3:].clamp(min=0.5 if depth else 1)
        filled = level[:, :3] * trust + filled * (1 - level[:, 3:] * trust)
    return filled


def _old_light(photo: Tensor, top: Tensor) -> Tensor:
    """The old top's brightness with its colour taken out: fine folds, broad light, and how patterned it is nearby."""
    logs = (photo + 0.12).log()
    near = _soften(torch.cat([logs * top, top], 1))
    local = near[:, :3] / (near[:, 3:] + 1e-3)
    overall = mean_colour(logs, top)
    fine = (logs - local) * top
    folds = fine.mean(1, keepdim=True)
    busy = (folds.abs() + 3 * (fine - folds).abs().mean(1, keepdim=True)).clamp(max=0.5)
    broad = (local - overall).mean(1, keepdim=True) * top
    return torch.cat([4 * folds.clamp(-0.25, 0.25), 2 * broad.clamp(-0.6, 0.6), 6 * _soften(busy)], 1)


def _skin_source(photo: Tensor, weight: Tensor, all_skin: Tensor) -> Tensor:
    """Visible skin spread over the window. It meets that skin in its own colour, and lightens to the person's tone further off:
    often all that shows nearby is a neck in the chin's shadow."""
    red, green, blue = photo.split(1, 1)
    brightness, warmth = red + green + blue + 0.02, (6 * (red - blue) / (red + 0.05)).clamp(0.02, 1)
    # Eyes and beards are darker or greyer than skin.
    tone = mean_colour(
        photo, all_skin * warmth * (brightness / mean_colour(brightness, all_skin).clamp(min=0.05)).clamp(0, 1) ** 4
    )
    nearest = spread(photo, weight)
    shaded = (5 * (1 - nearest.mean(1, keepdim=True) / (tone.mean(1, keepdim=True) + 0.01)) + 0.4).clamp(0.3, 0.85)
    return nearest + (0.97 * tone - nearest) * shaded * (1 - 5 * _soften(weight)).clamp(0, 1) ** 2


def make_agnostic(photo: Tensor, inside: Tensor, classes: Tensor, landmarks: Tensor) -> Agnostic:
    # A class that the parser only suspects, such as top on dark jeans, should count for little.
    sure = classes * classes
    of = by_label(sure * (inside / (sure.sum(1, keepdim=True) + 1e-4)))
    pose = draw_pose(landmarks, *size_of(photo))
    hole = (1.8 * of[Label.TOP] - 0.1).clamp(0, 1)
    # Pixels at a region's rim carry its neighbour's colour, the old top's above all.
    regions = torch.cat(
        [of[Label.BACKGROUND], of[Label.SKIN] + of[Label.HAND] + of[Label.FACE], of[Label.LOWER], of[Label.TOP]], 1
    )
    background, skin, lower, top = _erode((3 * regions - 1.7).clamp(0, 1)).split(1, 1)
    # Of a face, only the cheeks and nose are sure to be skin, not beard, eyes or glasses.
    nose = BONES.index((NOSE, NOSE))
    nearby = skin * (1 - of[Label.FACE] * (1 - 0.3 * pose[:, nose : nose + 1] ** 2))
    # Skin beside the old top lies in its shadow.
    nearby = nearby * (1 - 5 * box_blur(hole, 5)).clamp(min=0.1)
    sources = torch.cat([spread(photo, background), _skin_source(photo, nearby, skin), spread(photo, lower)], 1)

    masks = [hole, of[Label.SKIN], of[Label.FACE] + of[Label.HAND], of[Label.HAIR] + of[Label.THING], of[Label.LOWER], inside]
    guide = torch.cat([_old_light(photo, top), *masks], 1)
    kept = inside * (1 - 6 * box_blur(hole)).clamp(0, 1)
    return Agnostic(torch.cat([guide, (photo - 0.5) * kept, pose], 1), guide, sources)
