"""Real people among the rendered ones. They have no exact answer, but they do say where a top must and must not go, and what
skin looks like when part of it is hidden from the network."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional as F

from weft_training.labels import Label
from weft_training.network.layers import box_blur, resize, size_of
from weft_training.network.tryon import Layers
from weft_training.render import bank
from weft_training.render.chance import Chance
from weft_training.render.dress import Record
from weft_training.render.mishaps import Observed
from weft_training.render.scenes import Scenes, as_tensors
from weft_training.scene_losses import skin_loss
from weft_training.segment.network import Parser
from weft_training.segment.parser_data import ParserData
from weft_training.segment.parser_training import as_batch

_TRUTH = [Label.BACKGROUND, Label.TOP, Label.SKIN]


@dataclass(frozen=True)
class RealBatch:
    seen: Observed
    top: Record  # a rendered one
    photo: Tensor
    truth: Tensor  # labelled background, top and skin
    hidden: Tensor  # skin that the network is told is the old top


@torch.no_grad()
def parsed_person(rng: Generator, shape: bank.Shape, people: ParserData, parser: Parser) -> bank.Record:
    """One of the parser's training views, with the parser's own reading of it: its real slips included."""
    (photo, inside, silhouette, landmarks), labels = as_batch([people.example(rng)], "cpu")
    truth = torch.cat([labels == label for label in _TRUTH], 1) * inside
    maps = {"photo": photo, "inside": inside, "classes": parser(photo, inside, silhouette, landmarks), "truth": truth}
    record = {name: (resize(x, shape)[0].clamp(0, 1) * 255).round().byte().numpy() for name, x in maps.items()}
    return record | {"landmarks": landmarks[0].numpy().astype(np.float32)}


def hide_skin(chance: Chance, person: Record, top: Record) -> RealBatch:
    photo, classes = person["photo"], person["classes"].clone()
    was_top, skin = classes[:, Label.TOP : Label.TOP + 1], classes[:, Label.SKIN : Label.SKIN + 1]
    share = (4 * (chance.field((5, 4), size_of(photo)) + chance.uniform(-0.5, 2.5))).clamp(0, 1) * chance.event(0.6)
    moved = skin * share
    cloth = (photo * was_top).mean((2, 3), keepdim=True) / (was_top.mean((2, 3), keepdim=True) + 1e-5)
    covered = photo.lerp(cloth, (2 * moved).clamp(max=1))
    was_top += moved
    skin -= moved
    seen = Observed(covered, person["inside"], person["landmarks"], classes)
    return RealBatch(seen, top, photo, person["truth"], _core(moved * person["truth"][:, 2:]))


class RealPhotos:
    def __init__(self, folder: Path, scenes: Scenes) -> None:
        self.people, self.scenes = bank.Bank(folder), scenes

    def batch(self, seed: list[int], count: int) -> RealBatch:
        rng, device = np.random.default_rng(seed), self.scenes.device
        person, top = (as_tensors(source.draw(rng, count), device) for source in (self.people, self.scenes.tops))
        return hide_skin(Chance(rng, count, device), person, top)


def _core(mask: Tensor, size: int = 3) -> Tensor:
    return (8 * box_blur(mask, size) - 6.8).clamp(0, 1)


def real_losses(layers: Layers, alpha: Tensor, chart: Tensor, real: RealBatch) -> dict[str, Tensor]:
    background, old_top, skin = real.truth.split(1, 1)
    across, along, left, down_left, right, down_right = resize(chart, size_of(alpha)).split(1, 1)
    _, sleeve, cropped, hooded = real.top["cut"][..., None, None].split(1, 1)
    # A sleeve may stand off an arm that was bare.
    outside = (2 * background - 1).clamp(min=0) * (box_blur(skin, 5) < 0.05)
    below_hem = box_blur((old_top * (across.abs() < 0.8)).mean(3, keepdim=True)) < 0.004
    outside += _core(real.seen.classes[:, Label.LOWER : Label.LOWER + 1]) * below_hem * (1 - hooded)
    below_neckline = (along > 0.38) & (along < 1.1)
    trunk = below_neckline & (across.abs() < 0.55) & (left.abs() > 1.5) & (right.abs() > 1.5)
    shoulders = (across.abs() > 0.8) & (along < 0.12) & (sleeve > 0.25)
    everywhere = (below_neckline | (across.abs() > 0.8) & (along < 1.1)) & (sleeve == 1)
    needed = _core(old_top, 5) * ((trunk | everywhere) & (cropped == 0) | shoulders)
    # A sleeve hides a bare arm right up to its outline, or a sliver of skin shows along it.
    in_sleeve = (left.abs() < 1.6) & (down_left < sleeve - 0.15) | (right.abs() < 1.6) & (down_right < sleeve - 0.15)
    needed += 2 * (skin > 0.3) * ((shoulders | in_sleeve) & (sleeve > 0.25) & (across.abs() > 0.8) & (along > -0.2))
    # Bounded, because the labels have slips.
    misplaced = -(outside * (1.05 - alpha).log() + needed * (0.05 + alpha).log()).mean()
    # Hidden skin says nothing of the arm's outline: a real sleeve is wider than the arm in it.
    skin_cover, shown = layers.cover[:, 3:4], skin * real.seen.classes[:, Label.SKIN : Label.SKIN + 1]
    return {
        "real_outline": 5 * misplaced,
        "real_skin_cover": (F.softplus(skin_cover) * _core(background) + F.softplus(-skin_cover) * shown).mean(),
        "real_skin": 0.25 * skin_loss(layers.body[:, 3:6], real.photo, real.hidden),
    }
