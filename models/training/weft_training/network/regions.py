"""Where on a person each rule of `finish.py` holds. It has no weights."""

from typing import NamedTuple

import torch
from torch import Tensor

from weft_training.network.agnostic import FACE_OR_HAND, HOLE, LOWER, SKIN
from weft_training.network.anatomy import arm_bones, arms_at_sides, arms_behind, hand_bones, raised_forearms
from weft_training.network.layers import box_blur, resize, size_of
from weft_training.network.tryon import Person


class Regions(NamedTuple):
    """Maps at the covers' size. Where one has two channels, they are for the left and the right arm."""

    # From 0 to 1.
    hole: Tensor
    trunk: Tensor  # the old top, less what lies far out to the sides
    beside_torso: Tensor
    shoulders: Tensor
    neck: Tensor
    waist: Tensor  # and all below it
    middle: Tensor  # of the body in each row
    past_tuck: Tensor
    beside_lower: Tensor  # columns in which the lower garment does not show
    by_skin: Tensor
    by_arms: Tensor
    by_forearms: Tensor
    hidden_arms: Tensor
    # Logits.
    under_shoulders: Tensor
    arms: Tensor
    bare_shoulders: Tensor
    limbs: Tensor  # arms and hands
    arms_before_torso: Tensor
    raised_forearms: Tensor


def _any_of(*logits: Tensor) -> Tensor:
    return torch.cat(logits, 1).amax(1, keepdim=True)


def read_regions(person: Person, landmarks: Tensor) -> Regions:
    hole, skin, hands, lower = (person.guide[:, n : n + 1] for n in (HOLE, SKIN, FACE_OR_HAND, LOWER))
    chart = resize(person.chart, size_of(hole))
    across, along, off_arm = chart[:, :1].abs(), chart[:, 1:2], chart[:, 2::2].abs()
    bones, raised = arm_bones(landmarks, *size_of(hole)), raised_forearms(landmarks, skin, hands)
    below_hem = (1 - 300 * box_blur((hole * (1.2 - across).clamp(0, 1)).mean(3, keepdim=True), 5)).clamp(0, 1)
    by_skin = (3 * box_blur(skin)).clamp(max=1)
    by_arms = (4.8 - 2 * off_arm).clamp(0, 1) * (5 * across - 3.5).clamp(0, 1)
    own_side = (chart[:, :1] * chart.new_tensor([1, -1]).view(1, 2, 1, 1)).clamp(0, 1)
    # Nearly all shoulders lie below this line. What stands above it is a hood, a shawl or padding.
    shoulder_line = 150 * (along + 0.285 - 0.125 * across)
    return Regions(
        hole=hole,
        trunk=hole * (4.3 - 3 * across).clamp(0, 1),
        beside_torso=(4 * across - 5.2).clamp(0, 1),
        shoulders=(4 - 10 * along).clamp(0, 1),
        neck=(4 - 10 * along).clamp(0, 1) * (4 - 5 * across).clamp(0, 1),
        waist=(10 * along - 5.5).clamp(0, 1),
        middle=(hole + lower + skin).clamp(max=1) * (3.5 - 5 * across).clamp(0, 1),
        past_tuck=lower * below_hem,
        beside_lower=(1 - lower.sum(2, keepdim=True) / 2).clamp(0, 1),
        by_skin=by_skin,
        by_arms=by_arms,
        by_forearms=(0.25 * _any_of(bones[:, 2:]) + 2).clamp(0, 1),
        hidden_arms=(arms_behind(landmarks, hands) * 4 - 3).clamp(0, 1) * (10 * along - 1.5).clamp(0, 1) * (1 - by_skin),
        under_shoulders=_any_of(shoulder_line, 60 * (0.55 - across), bones + 11, 60 * box_blur(skin, 5) - 14),
        arms=torch.maximum(bones[:, :2], bones[:, 2:]) - 10 * (1 - hole - skin).clamp(0, 1),
        bare_shoulders=16 * by_skin * by_arms * own_side * (1.5 - 10 * along).clamp(0, 1) - 10,
        limbs=_any_of(bones, raised + 1, hand_bones(landmarks, *size_of(hole))),
        arms_before_torso=_any_of(raised, arms_at_sides(landmarks, bones, chart, skin)),
        raised_forearms=raised,
    )
