"""Gives each stored person a new shape at every step, so that a few thousand of them cannot be learnt by heart."""

import torch
from torch import Tensor
from torch.nn import functional as F

from weft_training.network.layers import box_blur, identity_flow, resize, sample, size_of
from weft_training.pose import MIRRORED
from weft_training.render import figure
from weft_training.render.chance import Chance

FOLLOWED = 0.045
"""The new top swells with the old one up to this, in half heights of the window. Then there is no background to paint in."""


def mirrored(person: dict[str, Tensor]) -> dict[str, Tensor]:
    # The sleeves change places. Their `across` runs outwards, so only the torso's changes sign.
    shells = person["shells"][:, :, [3 * n + panel for n in range(4) for panel in (0, 2, 1)]].flip(4)
    shells[:, :, figure.ACROSS.start] *= -1
    x, y = person["landmarks"][:, MIRRORED].unbind(2)
    return person | {"body": person["body"].flip(3), "shells": shells, "landmarks": torch.stack([1 - x, y], 2)}


def _swell(chance: Chance, old: Tensor) -> list[Tensor]:
    """Flows that push out the old top's outline and the new one's, as real tops flare, puff and rumple."""
    size = size_of(old)
    outline = resize(old[:, figure.COVER].sum(1, keepdim=True).clamp(max=1), (32, 24))
    down, sideways = torch.gradient(box_blur(box_blur(F.pad(outline, (2, 2, 2, 2), mode="replicate"))), dim=(2, 3))
    slope = torch.cat([sideways, down], 1)[:, :, 2:-2, 2:-2]
    inward = resize(slope / (slope.square().sum(1, keepdim=True).sqrt() + 0.05), size) * old.new_tensor([4 / 3, 1]).view(2, 1, 1)
    # Shoulders carry the cloth, so only padding or a hood lifts it there.
    free = ((old[:, figure.ALONG][:, :1] - 0.05) / 0.3).clamp(0, 1)
    bulk = (chance.uniform(0, 1) ** 2.5 * 0.075 * (1 + 0.6 * chance.field((6, 3), size))).clamp(min=0)
    rumples = chance.uniform(0, 0.006) * (1 + chance.field((18, 12), size))
    reaches = bulk * (0.3 + 0.7 * free), FOLLOWED * (bulk / FOLLOWED).clamp(max=1) * (0.15 + 0.85 * free)
    return [inward * (reach + rumples) for reach in reaches]


def _flare(chance: Chance, old: Tensor) -> Tensor:
    """A flow that widens the torso below the chest, so that it hangs over the arms beside it."""
    across, along = (old[:, maps][:, :1] for maps in (figure.ACROSS, figure.ALONG))
    left, right = (chance.event(0.3) * chance.uniform(0, 0.065, 2)).split(1, 1)
    sides = torch.where(across > 0, left, right)
    sideways = -sides * across * across.abs() * ((along - 0.3) / 0.4).clamp(0, 1)
    return torch.cat([sideways, 0 * sideways], 1)


def reshaped(chance: Chance, person: dict[str, Tensor]) -> dict[str, Tensor]:
    """Landmarks follow only the broad part of the change, so the network must take a person's outline from the picture."""
    person = mirrored(person) if chance.rng.random() < 0.5 else person
    body, shells, landmarks = person["body"], person["shells"].unbind(1), person["landmarks"]
    size = size_of(body)
    broad, local = (
        F.interpolate(chance.normal(spread, 2, bumps), size, mode="bicubic")
        for spread, bumps in ((0.025, (3, 2)), (0.009, (7, 6)))
    )
    flow = identity_flow(size, body.device) + broad + local
    moved, flare = [], _flare(chance, shells[0])
    for shell, swell in zip(shells, _swell(chance, shells[0]), strict=True):
        panels = shell.unflatten(1, (4, 3))
        torso = sample(panels[:, :, 0], flow + swell + flare, "border")
        sleeves = sample(panels[:, :, 1:].flatten(1, 2), flow + swell, "border").unflatten(1, (4, 2))
        moved.append(torch.cat([torso[:, :, None], sleeves], 2).flatten(1, 2))
    shift = sample(broad, (2 * landmarks - 1).transpose(1, 2)[..., None], "border")[..., 0].transpose(1, 2) / 2
    return person | {"body": sample(body, flow, "border"), "shells": torch.stack(moved, 1), "landmarks": landmarks - shift}
