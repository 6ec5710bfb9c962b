"""Losses that only rendered scenes allow: on the exact flow and on each layer."""

import torch
from torch import Tensor
from torch.nn import functional as F

from weft_training.network.chart import cut_of, recorded_cut
from weft_training.network.laf import Flows
from weft_training.network.layers import box_blur, resize, size_of
from weft_training.network.tryon import Layers
from weft_training.render.dress import Scene


def masked_mean(error: Tensor, mask: Tensor) -> Tensor:
    return (error * mask).mean() / (mask.mean() + 2e-3)


def unevenness(error: Tensor, mask: Tensor) -> Tensor:
    """How much an error changes from one masked pixel to the next, down and across."""
    down = masked_mean(error.diff(dim=2).abs(), mask[:, :, 1:] * mask[:, :, :-1])
    return down + masked_mean(error.diff(dim=3).abs(), mask[..., 1:] * mask[..., :-1])


def skin_loss(made: Tensor, true: Tensor, mask: Tensor) -> Tensor:
    """Errors count in proportion to the skin's brightness, or dark skin would be left flat."""
    brightness = (true * mask).mean((1, 2, 3), keepdim=True) / (mask.mean((1, 2, 3), keepdim=True) + 1e-6)
    miss = (made - true) / (0.15 + brightness)
    return 4 * masked_mean(miss.abs(), mask) + 8 * unevenness(miss.mean(1, keepdim=True), mask)


def cut_loss(layout: Tensor, cut: Tensor) -> Tensor:
    """The sleeve length and the kind of hem that the network read, against a top's record."""
    miss = F.smooth_l1_loss(cut_of(layout), recorded_cut(cut), reduction="none", beta=0.1).flatten(1)
    return (miss @ miss.new_tensor([1, 0.3, 0.3])).mean()


def _flow_weight(scene: Scene, inside: Tensor) -> Tensor:
    # A sleeve has few pixels, and a miss there shows as much as one on the chest.
    torso = 0.6 * scene.worn.alpha[:, :1] + 0.4 * scene.worn.cover[:, :1]
    return (torch.cat([torso, 1.9 * scene.worn.alpha[:, 1:]], 1) * inside).repeat_interleave(2, 1)


def level_losses(levels: list[Flows], scene: Scene, inside: Tensor) -> dict[str, Tensor]:
    """Flow error, and cross-entropy of the softmax against the role that each pixel really has."""
    weight = _flow_weight(scene, inside)
    torso, left, right = scene.worn.alpha.split(1, 1)
    skin, lower = scene.body_cover.split(1, 1)
    bare, sleeves = 1 - scene.worn.anywhere, (1 - left) * (1 - right)
    roles = torch.cat(
        [torso * sleeves, left * (1 - right), right, bare * (1 - skin - lower).clamp(min=0), bare * skin, bare * lower], 1
    )
    truth = torch.cat([scene.worn.flow * weight, weight, roles * inside], 1)
    flow_error = role_error = torch.zeros((), device=inside.device)
    for flows in reversed(levels):
        truth = resize(truth, size_of(flows.logits))
        weighted, weight, roles = truth.split(6, 1)
        flow_error = flow_error + (flows.garment * weight - weighted).abs().mean() / (weight.mean() + 1e-6)
        role_error = role_error - (roles * flows.logits.log_softmax(1)).sum(1).mean()
    return {"level_flow": 4 * flow_error / len(levels), "roles": 0.6 * role_error / len(levels)}


def layer_losses(layers: Layers, alpha: Tensor, scene: Scene, inside: Tensor, hole: Tensor) -> dict[str, Tensor]:
    half = size_of(layers.flow)
    weight = _flow_weight(scene, inside)
    small = resize(weight, half)
    miss = layers.flow - resize(scene.worn.flow * weight, half) / (small + 1e-6)

    seen = inside * (1 - 0.9 * scene.front)
    covers = torch.cat([scene.worn.cover, scene.body_cover, scene.worn.solid], 1)
    cloth = scene.worn.anywhere
    # The app feathers the hole over nearby skin, so the layers must be right there too.
    bared = (hole + 4 * box_blur(hole, 7) * scene.body_cover[:, :1] * (1 - scene.front)).clamp(max=1) * inside * (1 - 0.9 * cloth)
    cover_weight = torch.cat(
        [seen] * 3 + [1.5 * bared + 0.1 * seen, bared + 0.05 * seen, (0.2 * scene.worn.cover[:, :1] + 0.01) * seen], 1
    )
    skin, lower = scene.body_cover.split(1, 1)
    background_miss, _, lower_miss = (layers.body - scene.body).split(3, 1)
    behind = masked_mean(background_miss.abs(), bared * (1 - skin - lower).clamp(min=0)) + masked_mean(
        lower_miss.abs(), bared * lower
    )
    gain_miss, lit, bare = layers.light[:, :1] - scene.worn.gain, cloth * seen, bared * skin
    arm_miss, arms = layers.down_arms - scene.worn.down_arms, scene.worn.cover[:, 1:] * seen
    return {
        "down_arms": 5 * masked_mean(arm_miss.abs(), arms) + 10 * unevenness(arm_miss, arms),
        "flow": 10 * masked_mean(miss.abs(), small),
        "bend": 10 * unevenness(miss, small),  # an even error only moves a print; an uneven one bends it
        "cover": 18 * F.binary_cross_entropy_with_logits(layers.cover, covers.clamp(0, 1), cover_weight),
        "alpha": 5 * ((alpha - cloth).abs() * seen).mean(),
        "behind": 0.7 * behind,
        "skin": skin_loss(layers.body[:, 3:6], scene.body[:, 3:6], bare),
        "gain": 4 * (masked_mean(gain_miss.abs(), lit) + unevenness(gain_miss, lit)),
        "shadow": 8 * ((layers.light[:, 2:] - scene.shadow).abs() * (1 - cloth) * seen).mean(),
    }
