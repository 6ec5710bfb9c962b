"""What the pose says of the body under the old top."""

import torch
from torch import Tensor

from weft_training.network.layers import box_blur, mean_colour, size_of
from weft_training.pose import EARS, ELBOWS, HIPS, INDEX_FINGERS, NOSE, SHOULDERS, WRISTS, bone_frame, in_heights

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


def torso_length(points: Tensor) -> Tensor:
    return (points[:, list(SHOULDERS)].mean(1) - points[:, list(HIPS)].mean(1)).square().sum(1).sqrt().view(-1, 1, 1, 1) + 1e-3


def _shoulder_width(landmarks: Tensor) -> Tensor:
    """In torso lengths: about 0.66 from the front, and less as the body turns."""
    points = in_heights(landmarks)
    return (points[:, SHOULDERS[0], :1] - points[:, SHOULDERS[1], :1])[..., None, None] / torso_length(points)


def arm_bones(landmarks: Tensor, height: int, width: int) -> Tensor:
    """Logits for the left and right upper arm, then forearm: positive wherever even a thin one would be."""
    points = in_heights(landmarks)
    along, _, distance = bone_frame(points[:, [*SHOULDERS, *ELBOWS]], points[:, [*ELBOWS, *WRISTS]], height, width)
    start, end = landmarks.new_tensor([[0.065, 0.065, 0.06, 0.06], [0.06, 0.06, 0.04, 0.04]]).view(2, 1, 4, 1, 1)
    return 150 * (start + (end - start) * along.clamp(0, 1) - distance.sqrt() / torso_length(points))


def hand_bones(landmarks: Tensor, height: int, width: int) -> Tensor:
    """The same for the hands, which a long old sleeve can hide."""
    points = in_heights(landmarks)
    along, _, distance = bone_frame(points[:, list(WRISTS)], points[:, list(INDEX_FINGERS)], height, width)
    return 150 * (0.048 - 0.02 * along.clamp(0, 1) ** 2 - distance.sqrt() / torso_length(points))


def neck_bone(landmarks: Tensor, height: int, width: int) -> Tensor:
    """A logit: positive as far out as even a thick neck goes, which is a little short of the ears."""
    points = in_heights(landmarks)
    ears, torso = points[:, list(EARS)], torso_length(points)
    _, _, distance = bone_frame(ears.mean(1, keepdim=True), points[:, list(SHOULDERS)].mean(1, keepdim=True), height, width)
    radius = torch.maximum(0.39 * (ears[:, :1] - ears[:, 1:]).square().sum(2).sqrt()[..., None, None], 0.11 * torso)
    return 150 * (radius - distance.sqrt()) / torso


def rising(landmarks: Tensor) -> Tensor:
    """From 0 to 1 for each arm: its wrist is above its elbow."""
    return (50 * (landmarks[:, list(ELBOWS), 1] - landmarks[:, list(WRISTS), 1])[..., None, None]).clamp(0, 1)


def raised_forearms(landmarks: Tensor, skin: Tensor, hands: Tensor) -> Tensor:
    """A logit for each forearm that is raised before the body, with its hand in view.

    A bare one is drawn thin: it needs only to bridge a watch or a bracelet that the parser took for the top.
    """
    forearms = arm_bones(landmarks, *size_of(skin))[:, 2:] + 2.5
    palms = hand_bones(landmarks, *size_of(skin)).sigmoid()
    in_view, bare = mean_colour(hands, palms), mean_colour(skin, forearms.sigmoid())
    holds = rising(landmarks) * (10 * in_view - 2).clamp(0, 1)
    return forearms.clamp(min=-12) - 2 * (10 * bare - 4).clamp(0, 1) - 30 * (1 - holds)


def arms_at_sides(landmarks: Tensor, bones: Tensor, chart: Tensor, skin: Tensor) -> Tensor:
    """A logit for each arm that hangs in a sleeve beside a body which faces the camera. A coat would otherwise swallow it."""
    facing = (20 * _shoulder_width(landmarks) - 11.3).clamp(0, 1)
    beside = torch.minimum(50 * (chart[:, :1].abs() - 0.85), 40 * (chart[:, 3::2] - 0.3))

    def in_sleeves(arms: Tensor) -> Tensor:
        bare = mean_colour(skin, arms.sigmoid()).amax(1, keepdim=True)
        return torch.minimum(arms - 1, beside).clamp(min=-12) - 30 * (1 - facing * (3 - 12 * bare).clamp(0, 1))

    # A sleeve may end at the elbow.
    return torch.maximum(in_sleeves(bones[:, :2]), in_sleeves(torch.maximum(bones[:, :2], bones[:, 2:])))


def _far_side(landmarks: Tensor) -> Tensor:
    """From 0 to 1 for the left and the right: a turned body's nose points to its far side."""
    x = landmarks[..., :1, None]
    towards = (x[:, NOSE : NOSE + 1] - x[:, list(SHOULDERS)].mean(1, keepdim=True)) * x.new_tensor([1, -1]).view(1, 2, 1, 1)
    return (100 * towards - 1).clamp(0, 1)


def arms_behind(landmarks: Tensor, hands: Tensor) -> Tensor:
    """From 0 to 1 for each arm: it is the far one of a turned body, with no hand in view. The pose places it all the same."""
    in_view = mean_colour(hands, hand_bones(landmarks, *size_of(hands)).sigmoid())
    return (5.4 - 10 * _shoulder_width(landmarks)).clamp(0, 1) * _far_side(landmarks) * (2 - 20 * in_view).clamp(0, 1)


def near_arm(landmarks: Tensor, bones: Tensor, chart: Tensor) -> Tensor:
    """A logit for each arm that is the near one of a body seen side on. It lies within the torso's outline, and before it."""
    holds = (8 - 20 * _shoulder_width(landmarks)).clamp(0, 1) * _far_side(landmarks)[:, [1, 0]]
    arms = torch.maximum(bones[:, :2], bones[:, 2:])
    return torch.minimum(arms + 1, 40 * (chart[:, 3::2] - 0.08)).clamp(min=-12) - 30 * (1 - holds)


def traced_skin(skin: Tensor, background: Tensor) -> tuple[Tensor, Tensor]:
    """The outline of real skin, carried a little way into the old top: a logit, and how far it holds, from 0 to 1."""
    sides = torch.cat([skin * box_blur(background, 5), background * box_blur(skin, 5)], 1)
    within, without = box_blur(box_blur(box_blur(sides, 5), 5), 5).split(1, 1)
    return 14 * (within - without) / (within + without + 1e-3), (45 * (within + without) - 0.1).clamp(0, 1)
