"""Real people among the rendered ones. They have no exact answer, but they do say where a top must and must not
go, and what skin looks like when part of it is hidden from the network."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from weft_training.finishing.anatomy import arms_behind
from weft_training.labels import Label
from weft_training.network.layers import box_blur, mean_colour, resize, size_of
from weft_training.network.tryon import Layers
from weft_training.real_flows import flow_losses
from weft_training.render import bank
from weft_training.render.chance import Chance
from weft_training.render.dress import Record
from weft_training.render.mishaps import Observed
from weft_training.render.scenes import Scenes
from weft_training.scene_losses import skin_loss
from weft_training.segment.network import Parser
from weft_training.segment.parser_training import as_batch
from weft_training.segment.people import View

_TRUTH = [Label.BACKGROUND, Label.TOP, Label.SKIN]


@dataclass(frozen=True)
class RealBatch:
    seen: Observed
    top: Record  # its cut-out, its cut and its pattern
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
        self.people, self.scenes = bank.Bank(folder / "photos", scenes.device), scenes

    def batch(self, seed: list[int], count: int) -> RealBatch:
        rng, device = np.random.default_rng(seed), self.scenes.device
        person, top = self.people.draw(rng, count), self.scenes.new_tops(rng, count)
        seen, hidden = hide_skin(Chance(rng, count, device), person, 0.6)
        return RealBatch(seen, top, person["photo"], person["truth"], _core(hidden * person["truth"][:, 2:]))


def _core(mask: Tensor) -> Tensor:
    return (8 * box_blur(mask) - 6.8).clamp(0, 1)


def _rule(cover: Tensor, on: Tensor, off: Tensor) -> Tensor:
    """Cross-entropy where the answer is known. It always has both sides: the network can tell a real person from a rendered one,
    and would meet a one-sided rule by shifting the whole cover, on real people alone."""
    return (F.softplus(-cover) * on + F.softplus(cover) * off).mean()


def shoulder_losses(layers: Layers, chart: Tensor, real: RealBatch) -> dict[str, Tensor]:
    """Cloth and skin have the wearer's own slope of shoulder. Taught on scenes alone, they sit too low at the neck."""
    background, old_top, skin = real.truth.split(1, 1)
    across, along, sleeved = chart[:, :1].abs(), chart[:, 1:2], real.top["cut"][:, 1:2, None, None] > 0
    above = 0.13 * across - along
    upper = (across > 0.4) & (along < 0.05) & (chart[:, 3::2] < 0.12).all(1, True)
    ridge, cloth = upper & sleeved & (above < 0.27), layers.cover[:, :3].amax(1, keepdim=True)
    under = upper * (across < 0.8) * (above < 0.24) * _core(1 - background) * (old_top + skin)
    return {
        "real_shoulders": 12 * _rule(cloth, ridge * (old_top + skin * (across > 0.55)), ridge * background),
        "real_nape": 6 * _rule(layers.cover[:, 3:4], under, upper * (background + old_top * (above > 0.29))),
    }


def real_losses(layers: Layers, chart: Tensor, real: RealBatch) -> dict[str, Tensor]:
    torso, sleeves, skin_cover, lower_cover, solid = layers.cover.split([1, 2, 1, 1, 1], 1)
    background, old_top, skin = real.truth.split(1, 1)
    chart = resize(chart, size_of(torso))
    across, along, off_arm, down_arm = chart[:, :1].abs(), chart[:, 1:2], chart[:, 2::2].abs(), chart[:, 3::2]
    _, sleeve, cropped, hangs = real.top["cut"][..., None, None].split(1, 1)
    worn, figure = _core(old_top), _core(old_top + skin)

    lower = _core(real.seen.classes[:, Label.LOWER : Label.LOWER + 1])
    # Whatever stands this far above the shoulders is a hood, a collar or a shawl.
    outside = torch.maximum(
        _core(background), worn * (across > 0.6) * (along < 0.13 * across - 0.29) * (down_arm < 0.1).all(1, True)
    )
    below_hem = box_blur((old_top * (across < 0.8)).mean(3, keepdim=True)) < 0.004

    near_arm = (down_arm > 0.2) & (down_arm < 1.1) & (off_arm < 1.4)
    hidden = near_arm & (arms_behind(real.seen.landmarks, real.seen.classes[:, [Label.HAND]]) > 0) & (skin < 0.1)
    near_arm &= ~hidden
    # Level with a bare arm, all of the old top is its torso, even where the pose has the other arm behind it.
    bare_row = (near_arm * skin).sum((1, 3), keepdim=True) > 2.5
    arms = near_arm * (along > 0.25) * torch.maximum(_core(skin), (off_arm < 0.7) * (across > 1) * worn * ~bare_row)
    clear = (~near_arm.any(1, keepdim=True) & ((across < 1.15) | hidden.any(1, keepdim=True)) | bare_row & (across < 1.5)) & (
        along < 1.05 - 0.65 * cropped
    )
    trunk = clear * torch.where(along > 0.25, worn, figure * (across < 0.8) * (along > -0.06))

    cap = figure * (off_arm < 1.1) * (down_arm > 0.03) * (down_arm < 0.3) * (across > 1.05)
    forearm = skin * (down_arm > 0.6) * (down_arm < 0.95) * (off_arm < 0.5)
    # Where the arms cross, nothing says which is in front.
    in_sleeve = (arms + cap + forearm).clamp(max=1) * (down_arm < 0.97) * ~near_arm.all(1, keepdim=True)
    no_sleeve = lower + figure * ((off_arm > 1.5) & (across < 0.85) | (off_arm > 2.1)) + worn * hidden * (along > 0.3)

    middle = (along > 0.55) & (along < 0.8) & (cropped == 0) | (along > 0.15) & (along < 0.4) & (across > 0.65) & (sleeve > 0)
    cut_out_decides = (along < 0.3) & ((across < 0.45) | (sleeve == 0) & (along < 0.15))
    # Hidden skin says nothing of the arm's outline: a real sleeve is wider than the arm in it.
    body = torch.maximum(skin * real.seen.classes[:, Label.SKIN : Label.SKIN + 1], trunk * (across < 0.55) * (along < 0.55))
    chest = figure * (across < 0.7) * (along > 0.05) * (along < 0.4 + 0.3 * (1 - cropped))
    on_arms = figure * ~hidden * (off_arm < 0.7) * (down_arm > 0.1) * (down_arm < sleeve)
    return (
        shoulder_losses(layers, chart, real)
        | flow_losses(layers.flow, chart, real.top, chest, on_arms)
        | {
            "real_torso": 3 * _rule(torso, trunk, 0.6 * (outside + lower * below_hem * (1 - hangs)) + arms.amax(1, keepdim=True)),
            "real_sleeves": 5 * _rule(sleeves, 1.3 * in_sleeve, outside + no_sleeve),
            "real_solid": _rule(solid, trunk * middle, figure * cut_out_decides),
            "real_skin_cover": _rule(skin_cover, body, _core(background)),
            "real_lower": _rule(lower_cover, lower, _core(background) + figure * (along < 0.62)),
            "real_skin": 0.25 * skin_loss(layers.body[:, 3:6], real.photo, real.hidden),
        }
    )
