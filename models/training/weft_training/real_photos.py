"""Real people among the rendered ones. They have no exact answer, but they do say where a top must and must not
go, and what skin looks like when part of it is hidden from the network."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from weft_training.labels import Label
from weft_training.network.compose import warp_cloth
from weft_training.network.layers import box_blur, mean_colour, resize, size_of
from weft_training.network.tryon import Layers
from weft_training.render import bank
from weft_training.render.chance import Chance
from weft_training.render.dress import Record
from weft_training.render.mishaps import Observed
from weft_training.render.scenes import Scenes, as_tensors
from weft_training.scene_losses import skin_loss
from weft_training.segment.network import Parser
from weft_training.segment.parser_training import as_batch
from weft_training.segment.people import View

_TRUTH = [Label.BACKGROUND, Label.TOP, Label.SKIN]


@dataclass(frozen=True)
class RealBatch:
    seen: Observed
    top: Record  # its cut-out and its cut
    photo: Tensor
    truth: Tensor  # labelled background, top and skin
    hidden: Tensor  # skin that the network is told is the old top


@torch.no_grad()
def parsed_view(view: View, shape: bank.Shape, parser: Parser) -> bank.Record:
    """A person with their labels, and with the parser's own reading of them: its real slips included."""
    (photo, inside, silhouette, landmarks), labels = as_batch([view], "cpu")
    truth = torch.cat([labels == label for label in _TRUTH], 1) * inside
    maps = {"photo": photo, "inside": inside, "classes": parser(photo, inside, silhouette, landmarks), "truth": truth}
    record = {name: (resize(x, shape)[0].clamp(0, 1) * 255).round().byte().numpy() for name, x in maps.items()}
    return record | {"landmarks": landmarks[0].numpy().astype(np.float32)}


def hide_skin(chance: Chance, person: Record, rate: float) -> tuple[Observed, Tensor]:
    """Passes some skin off as the old top, on this share of the people. Returns what the network sees, and that skin."""
    photo, classes = person["photo"], person["classes"].clone()
    was_top, skin = classes[:, Label.TOP : Label.TOP + 1], classes[:, Label.SKIN : Label.SKIN + 1]
    moved = skin * (4 * (chance.field((5, 4), size_of(photo)) + chance.uniform(-0.5, 2.5))).clamp(0, 1) * chance.event(rate)
    covered = photo.lerp(mean_colour(photo, was_top), (2 * moved).clamp(max=1))
    was_top += moved
    skin -= moved
    return Observed(covered, person["inside"], person["landmarks"], classes), moved


class RealPhotos:
    def __init__(self, folder: Path, scenes: Scenes) -> None:
        self.people, self.scenes = bank.Bank(folder / "photos"), scenes

    def batch(self, seed: list[int], count: int) -> RealBatch:
        rng, device = np.random.default_rng(seed), self.scenes.device
        person, top = as_tensors(self.people.draw(rng, count), device), self.scenes.new_tops(rng, count)
        seen, hidden = hide_skin(Chance(rng, count, device), person, 0.6)
        return RealBatch(seen, top, person["photo"], person["truth"], _core(hidden * person["truth"][:, 2:]))


def _core(mask: Tensor, size: int = 3) -> Tensor:
    return (8 * box_blur(mask, size) - 6.8).clamp(0, 1)


def real_losses(layers: Layers, chart: Tensor, real: RealBatch) -> dict[str, Tensor]:
    # Only the panels' covers learn from these rules. A flow would meet them by shrinking onto the middle of the cut-out.
    solid = layers.cover[:, -1:]
    fixed = layers._replace(flow=layers.flow.detach(), cover=torch.cat([layers.cover[:, :-1], solid.detach()], 1))
    alpha = warp_cloth(fixed, real.top["cutout"][:, 3:])
    background, old_top, skin = real.truth.split(1, 1)
    across, along, left, down_left, right, down_right = resize(chart, size_of(alpha)).split(1, 1)
    _, sleeve, cropped, hangs = real.top["cut"][..., None, None].split(1, 1)
    # A sleeve may stand off an arm that was bare.
    outside = (2 * background - 1).clamp(min=0) * (box_blur(skin, 5) < 0.05)
    below_hem = box_blur((old_top * (across.abs() < 0.8)).mean(3, keepdim=True)) < 0.004
    outside += _core(real.seen.classes[:, Label.LOWER : Label.LOWER + 1]) * below_hem * (1 - hangs)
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
    past_cuff = (torch.cat([down_left, down_right], 1) > sleeve + 0.15) | (sleeve == 0)
    cut_out_decides = (along < 0.3) & ((across.abs() < 0.5) | (sleeve == 0) & (along < 0.15))
    # Hidden skin says nothing of the arm's outline: a real sleeve is wider than the arm in it.
    skin_cover, shown = layers.cover[:, 3:4], skin * real.seen.classes[:, Label.SKIN : Label.SKIN + 1]
    return {
        "real_outline": 5 * misplaced,
        "real_cuff": 4 * (F.softplus(layers.cover[:, 1:3] + 1) * past_cuff).mean(),
        "real_neckline": 2 * (F.softplus(solid) * cut_out_decides).mean(),
        "real_skin_cover": (F.softplus(skin_cover) * _core(background) + F.softplus(-skin_cover) * shown).mean(),
        "real_skin": 0.25 * skin_loss(layers.body[:, 3:6], real.photo, real.hidden),
    }
