"""The form of new skin, added to the network's smooth colour in the exported graphs. It has no weights."""

import torch
from torch import Tensor

from weft_training.network.layers import box_blur, resize, size_of
from weft_training.pose import ELBOWS, HIPS, SHOULDERS, WRISTS, bone_frame, in_heights

# On the torso's chart, mirrored: across, along, their spreads, the slope of along, and the change of brightness.
MARKS = {
    "collarbone": (0.38, -0.045, 0.3, 0.017, -0.075, 0.085),
    "hollow above it": (0.42, -0.085, 0.2, 0.022, -0.075, -0.11),
    "shade below it": (0.45, -0.005, 0.28, 0.028, -0.06, -0.055),
    "notch of the throat": (0, -0.05, 0.085, 0.03, 0, -0.085),
    "shoulder": (0.96, -0.02, 0.17, 0.06, 0.25, 0.1),
    "groove beside it": (0.72, 0.1, 0.09, 0.07, 0.9, -0.05),
    "armpit": (0.86, 0.27, 0.07, 0.07, 0.5, -0.13),
    "chest": (0.33, 0.14, 0.26, 0.085, 0, 0.05),
    "breastbone": (0, 0.28, 0.075, 0.11, 0, -0.09),
    "middle of the belly": (0, 0.66, 0.09, 0.14, 0, -0.04),
    "navel": (0, 0.77, 0.04, 0.016, 0, -0.22),
}


def stock_anatomy(across: Tensor, along: Tensor) -> Tensor:
    """The marks as one map of brightness, around 0."""
    x, y, width, height, slope, depth = torch.tensor(list(MARKS.values())).T.reshape(6, 1, -1, 1, 1)
    aside = across.abs() - x
    distance = (aside / width) ** 2 + ((along - y - slope * aside) / height) ** 2
    return (depth * (-distance.clamp(max=20)).exp()).sum(1, keepdim=True)


def slimmest_arms(landmarks: Tensor, height: int, width: int) -> Tensor:
    """Two logits, positive wherever even a thin upper arm, and a thin forearm, would be."""
    points = in_heights(landmarks)
    torso = (points[:, list(SHOULDERS)].mean(1) - points[:, list(HIPS)].mean(1)).square().sum(1).sqrt().view(-1, 1, 1, 1)
    along, _, distance = bone_frame(points[:, [*SHOULDERS, *ELBOWS]], points[:, [*ELBOWS, *WRISTS]], height, width)
    start, end = landmarks.new_tensor([[0.065, 0.065, 0.06, 0.06], [0.06, 0.06, 0.04, 0.04]]).view(2, 1, 4, 1, 1)
    inside = 150 * (start + (end - start) * along.clamp(0, 1) - distance.sqrt() / (torso + 1e-3))
    return torch.cat([pair.amax(1, keepdim=True) for pair in inside.split(2, 1)], 1)


def shape_skin(skin: Tensor, cover: Tensor, anatomy: Tensor) -> Tensor:
    """The skin at the size of `anatomy`: with its marks, turning from the light at its outline, and catching it in between."""
    near = box_blur(box_blur((2 * cover).sigmoid(), 5))
    far = box_blur(box_blur(near, 5), 5)
    # Where the near and far blurs differ most lies the crest of a limb.
    change = resize(0.55 * (near - far).clamp(min=0) - 0.34 * (0.95 - near).clamp(0, 0.5), size_of(anatomy)) + anatomy
    # ReLUs, because onnxslim takes two one-sided clamps of a tensor for the same node.
    # Shade on skin is redder than the skin. A highlight has the light's colour, and is what gives dark skin its form.
    shade = 1 - (-change).relu() * skin.new_tensor([0.8, 1.05, 1.15]).view(1, 3, 1, 1)
    return resize(skin, size_of(anatomy)) * shade + 0.42 * change.relu()
