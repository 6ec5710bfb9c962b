"""Lights new skin as the person's face is lit."""

import torch
from torch import Tensor
from torch.nn import functional as F

from weft_training.network.layers import box_blur, identity_flow, mean_colour, resize, size_of

MOST_SIDE_LIGHT = 0.2
FROM_ABOVE = 0.1
HUE_SHARE = 0.7


def read_complexion(photo: Tensor, face: Tensor) -> Tensor:
    """[B, 10, 1, 1]: the change of RGB from the face's skin to its highlights, the same to its shade, how much brighter its
    right of the picture is than its left, and its hue."""
    red, _, blue = photo.split(1, 1)
    light = photo.mean(1, keepdim=True)
    # Eyes, teeth and beards are greyer or darker than skin.
    skin = (
        face * (8 * (red - blue) / (red + 0.05)).clamp(0.02, 1) * (4 * light / (mean_colour(light, face) + 0.01) - 1).clamp(0, 1)
    )
    tone = mean_colour(photo, skin) + 0.02
    change = light / tone.mean(1, keepdim=True) - 1
    bright, dark = (mean_colour(photo + 0.02, skin * ((sign * change).relu() + 0.01) ** 2) / tone - 1 for sign in (1, -1))
    x = identity_flow(size_of(photo), photo.device)[:, :1]
    x = x - mean_colour(x, skin)
    side = mean_colour(x * change, skin) / (mean_colour(x * x, skin) + 1e-4).sqrt()
    # Hues come from the face. Strengths are held to what suits a shoulder, which has no nose or eye sockets.
    bright = bright * (0.14 + 0.6 * bright.mean(1, keepdim=True).clamp(0, 0.7)) / bright.mean(1, keepdim=True).clamp(min=0.05)
    dark = dark * (0.16 - 0.4 * dark.mean(1, keepdim=True).clamp(-0.5, 0)) / (-dark.mean(1, keepdim=True)).clamp(min=0.05)
    # Pale skin's highlights are nearly burnt out in red, so their full change of hue would look grey.
    bright = 0.45 * bright + 0.55 * bright.mean(1, keepdim=True)
    # The shine on a face is white. Its mean colour is therefore greyer than the skin, most of all on dark skin.
    hue = mean_colour(photo, skin * ((red - blue) / (red + 0.05)).square()) + 0.005
    return torch.cat([bright, dark, side.clamp(-MOST_SIDE_LIGHT, MOST_SIDE_LIGHT), hue / hue.mean(1, keepdim=True)], 1)


def shape_skin(skin: Tensor, cover: Tensor, anatomy: Tensor, complexion: Tensor, far_from_skin: Tensor) -> Tensor:
    """The skin at the size of `anatomy`: with its marks, rounded towards its outline, and brighter where it faces the light."""
    bright, dark, side, hue = complexion.split([3, 3, 1, 3], 1)
    skin = skin + HUE_SHARE * far_from_skin * (skin.mean(1, keepdim=True) * hue - skin)
    near = box_blur(box_blur((2 * cover).sigmoid(), 5))
    far = box_blur(box_blur(near, 5), 5)
    slopes = cover.new_tensor([[[0, 0, 0], [1, 0, -1], [0, 0, 0]], [[0, -1, 0], [0, 0, 0], [0, 1, 0]]])[:, None]
    rightwards, upwards = F.conv2d(near + 2 * far, slopes, padding=1).split(1, 1)
    # Where the near and far blurs differ most lies the crest of a limb.
    form = 0.6 * (near - far).clamp(min=0) - 0.42 * (0.95 - near).clamp(0, 0.5) + 1.2 * side * rightwards + FROM_ABOVE * upwards
    # Real skin nearby has lent the new its own light already.
    form = form * (0.25 + 0.75 * far_from_skin)
    change = (4 * (resize(form, size_of(anatomy)) + anatomy)).tanh() * 1.25
    # ReLUs, because onnxslim takes two one-sided clamps of a tensor for the same node.
    return resize(skin, size_of(anatomy)) * (1 + bright * change.relu() + dark * (-change).relu())
