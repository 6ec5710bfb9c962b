"""Where on a person each rule of finishing holds."""

from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional as F

from weft_training.finishing.anatomy import (
    arm_bones,
    arms_at_sides,
    arms_behind,
    hand_bones,
    near_arm,
    neck_bone,
    raised_forearms,
    rising,
    traced_skin,
)
from weft_training.finishing.hands import stock_hands
from weft_training.network.agnostic import FACE_OR_HAND, HAIR_OR_THING, HOLE, INSIDE, LOWER, SKIN
from weft_training.network.chart import past
from weft_training.network.layers import box_blur, mean_colour, resize, sample, size_of
from weft_training.network.tryon import Person
from weft_training.pose import MOUTH


class Regions(NamedTuple):
    """Maps at the covers' size. Where one has two channels, they are for the left and the right arm."""

    # From 0 to 1.
    hole: Tensor
    trunk: Tensor  # the old top, less what lies far out to the sides
    beside_torso: Tensor
    shoulders: Tensor
    under_ridge: Tensor  # rising evenly from the top of the shoulders to the waist
    neck: Tensor
    waist: Tensor  # and all below it
    middle: Tensor  # of the body in each row
    midriff: Tensor
    past_tuck: Tensor
    beside_lower: Tensor  # columns in which the lower garment does not show
    by_skin: Tensor
    bare_arms: Tensor
    unhidden: Tensor  # by hands, hair and things
    by_arms: Tensor
    by_forearms: Tensor
    hidden_arms: Tensor
    far_from_skin: Tensor
    by_real_outline: Tensor  # where a real arm meets the background
    upper_outline: Tensor  # of the shoulders and the outer upper arms
    # Logits.
    under_shoulders: Tensor
    beside_neck: Tensor
    bare_neck: Tensor  # real skin, and a neck's width of new
    past_armholes: Tensor
    skin_outline: Tensor  # just outside real skin
    traced_skin: Tensor
    real_skin: Tensor
    figure: Tensor  # just inside the whole person, less a hood or a collar
    belly: Tensor  # where it is bare in the photo
    hips: Tensor  # where the old top hides the lower garment
    arms: Tensor
    bare_shoulders: Tensor
    limbs: Tensor  # arms and hands
    arms_before_torso: Tensor
    far_side: Tensor  # of the torso, where it hides an arm
    drawn_hands: Tensor  # and what lies beyond them
    raised_forearms: Tensor
    forearms_before_sleeves: Tensor  # those, out to the edge of their real skin


def _any_of(*logits: Tensor) -> Tensor:
    return torch.cat(logits, 1).amax(1, keepdim=True)


def _shoulder_line(across: Tensor, along: Tensor, hole: Tensor) -> Tensor:
    """Nearly all shoulders lie below it. A hood or a shawl stands above it and hides them, so then it drops to where most are."""
    line = 150 * (along + 0.285 - 0.125 * across)
    hooded = mean_colour(hole, (-line / 3).clamp(0, 1) * past(line, -9) * past(across, 0.5) * past(-across, -1))
    return line - 9 * (4 * hooded - 0.6).clamp(0, 1)


def read_regions(person: Person, landmarks: Tensor) -> Regions:
    masks = (HOLE, SKIN, FACE_OR_HAND, HAIR_OR_THING, LOWER, INSIDE)
    hole, skin, hands, hair, lower, inside = (person.guide[:, n : n + 1] for n in masks)
    chart = resize(person.chart, size_of(hole))
    across, along, out_of_arm, down_arm = chart[:, :1].abs(), chart[:, 1:2], chart[:, 2::2], chart[:, 3::2]
    bones, raised = arm_bones(landmarks, *size_of(hole)), raised_forearms(landmarks, skin, hands)
    below_hem = (1 - 300 * box_blur((hole * (1.2 - across).clamp(0, 1)).mean(3, keepdim=True), 5)).clamp(0, 1)
    by_skin = (3 * box_blur(skin)).clamp(max=1)
    by_arms = (4.8 - 2 * out_of_arm.abs()).clamp(0, 1) * (5 * across - 3.5).clamp(0, 1)
    own_side = (chart[:, :1] * chart.new_tensor([1, -1]).view(1, 2, 1, 1)).clamp(0, 1)
    others, only_cloth = hands + hair + 1 - inside, (1 - 8 * box_blur(skin + hands + lower, 5)).relu()
    # On the shoulders and along an old sleeve, cloth has the wearer's outline. Elsewhere it may hang free.
    free = (50 * (along - 0.08)).clamp(0, 30) * (1 - _any_of(by_arms * (2 * out_of_arm).clamp(0, 1)) * only_cloth)
    outline = 18 * (box_blur((0.8 * hole + 1.2 * skin + others).clamp(max=1)) - 0.45) + free
    outside_arms = _any_of((2 * out_of_arm + 0.6).clamp(0, 1) * (6 - 10 * down_arm).clamp(0, 1) * own_side)
    drawn = stock_hands(landmarks, hands, hole)
    limbs = _any_of(bones, raised + 1, hand_bones(landmarks, *size_of(hole)), drawn.outline + 0.5)
    by_limbs, skin_outline = (0.3 * limbs + 3).clamp(0, 1), 16 * (box_blur(skin) - 0.3)
    hidden_arms = (arms_behind(landmarks, hands) * 4 - 3).clamp(0, 1) * (10 * along - 1.5).clamp(0, 1) * (1 - by_skin)
    lower_below = F.avg_pool2d(F.pad(lower, (1, 1, 0, 30)), (31, 3), 1)
    traced, by_real_outline = traced_skin(skin + hands, (inside - hole - skin - hands - hair - lower).relu())
    shoulder_line = _shoulder_line(across, along, hole)
    # A collar can stand as high as the mouth, and bare shoulders cannot.
    mouth = sample(person.chart[:, 1:2], 2 * landmarks[:, list(MOUTH)].mean(1)[..., None, None] - 1, "border")
    under_mouth = 150 * (along - mouth.clamp(max=-0.15) + 0.04 - 0.125 * across)
    neck, real_skin = neck_bone(landmarks, *size_of(hole)), 16 * (box_blur(skin + hands) - 0.48)
    nape = _any_of(torch.minimum(shoulder_line - 2, under_mouth), neck, bones + 9, skin_outline)
    return Regions(
        hole=hole,
        trunk=hole * (4.3 - 3 * across).clamp(0, 1) * (1 - outside_arms),
        beside_torso=(4 * across - 5.2).clamp(0, 1),
        shoulders=(4 - 10 * along).clamp(0, 1),
        under_ridge=(0.034 + 1.36 * along).clamp(0, 1),
        neck=(4 - 10 * along).clamp(0, 1) * (4 - 5 * across).clamp(0, 1),
        waist=(10 * along - 5.5).clamp(0, 1),
        middle=(hole + lower + skin).clamp(max=1) * (3.5 - 5 * across).clamp(0, 1),
        midriff=hole * (3.5 - 4 * across).maximum(6 * lower_below - 3).clamp(0, 1) * past(along, 0.3),
        past_tuck=lower * below_hem,
        beside_lower=(1 - lower.sum(2, keepdim=True) / 2).clamp(0, 1),
        by_skin=by_skin,
        bare_arms=by_skin * by_limbs,
        unhidden=(1 - 2 * box_blur(hands + hair, 5)).relu(),
        by_arms=by_arms,
        by_forearms=(0.25 * _any_of(bones[:, 2:]) + 2).clamp(0, 1),
        hidden_arms=hidden_arms,
        far_side=40 * _any_of(hidden_arms * own_side) - 30,
        far_from_skin=(1 - 6 * box_blur(box_blur(skin, 7), 7)).relu(),
        under_shoulders=_any_of(shoulder_line, 60 * (0.42 - across), bones + 9, 60 * box_blur(skin, 5) - 14).minimum(
            torch.maximum(outline + (30 * (0.5 - across)).clamp(0, 4), _any_of(bones + 4))
        ),
        upper_outline=torch.maximum(outside_arms, (1 - 10 * along).clamp(0, 1) * (6 * across - 2.7).clamp(0, 1)),
        skin_outline=skin_outline,
        belly=skin_outline.minimum(30 * (0.25 - (along - 0.65).abs())).minimum(30 * (1.1 - across)) - 30 * by_limbs,
        hips=torch.minimum(60 * (along - 0.86), 40 * lower_below - 5).minimum(16 * box_blur(hole + lower) - 8) - 20 * by_limbs,
        past_armholes=(14 * (out_of_arm + 0.3 + 2.2 * down_arm)).maximum(60 * (down_arm - 0.3)),
        by_real_outline=by_real_outline * (10 * along).clamp(0, 1),
        traced_skin=traced,
        real_skin=real_skin,
        bare_neck=_any_of(neck, real_skin, limbs, 100 * (along - 0.05)),
        figure=torch.minimum(22 * (box_blur((0.85 * hole + 1.1 * skin + lower + others).clamp(max=1), 5) - 0.42), nape),
        beside_neck=torch.minimum(60 * (across - 0.42), 100 * (0.2 - along)),
        arms=torch.maximum(bones[:, :2], bones[:, 2:]) - 10 * (1 - hole - skin).clamp(0, 1),
        bare_shoulders=14 * by_skin * by_arms * own_side * (1.5 - 10 * along).clamp(0, 1) - 10,
        limbs=limbs,
        arms_before_torso=_any_of(raised, arms_at_sides(landmarks, bones, chart, skin), near_arm(landmarks, bones, chart)),
        drawn_hands=drawn.outline.minimum(16 * box_blur(hole) - 6).maximum(drawn.beyond),
        raised_forearms=raised,
        forearms_before_sleeves=raised.maximum((bones[:, 2:] + 6 - 30 * (1 - rising(landmarks))).minimum(skin_outline - 2)),
    )
