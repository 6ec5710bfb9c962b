"""The frame in which garment flows are estimated.

A flow has two factors. The chart gives each pixel its place across and along the torso and each arm; it starts from the pose,
and the LAF cascade corrects it. The layout, which the network reads from the garment's features, says where such a place is in
the product shot. Neither factor has to learn the other's variety, and a flow made of smooth factors keeps prints in shape.
"""

import torch
from torch import Tensor, nn

from weft_training.network.layers import resize, size_of
from weft_training.network.presets import ROLES
from weft_training.pose import ELBOWS, HIPS, SHOULDERS, WRISTS, bone_frame, in_heights, offsets

TERMS = 8
CUT_CHANNELS = 5
NO_SLEEVE, FULL_SLEEVE = -0.15, 1.05
# x and y of an average product shot, as coefficients of 1, across, along, across * along, along², across * along²,
# across² and across² * along. The last two give a shoulder its slope.
_AVERAGE = [
    [[0, 0.45, 0, 0, 0, 0, 0, 0], [-0.4, 0, 0.95, 0, 0, 0, 0, 0]],
    [[0.5, 0.11, 0.4, 0, 0, 0, 0, 0], [-0.4, -0.04, 0.95, 0, 0, 0, 0, 0]],
    [[-0.5, -0.11, -0.4, 0, 0, 0, 0, 0], [-0.4, -0.04, 0.95, 0, 0, 0, 0, 0]],
]


def pose_chart(landmarks: Tensor, height: int, width: int) -> Tensor:
    """[B, 6, H, W]: across and along for torso, left arm and right arm, from the landmarks alone."""
    points = in_heights(landmarks)
    shoulders, elbows, wrists, hips = (points[:, pair[0] : pair[1] + 1] for pair in (SHOULDERS, ELBOWS, WRISTS, HIPS))
    neck = shoulders.mean(1, keepdim=True)
    sx, sy = (hips.mean(1, keepdim=True) - neck)[..., None].split(1, 2)
    wx, wy = (shoulders[:, :1] - neck)[..., None].split(1, 2)
    dx, dy = offsets(neck, height, width)
    torso = (sx * sx + sy * sy + 1e-3).sqrt()
    area = torch.maximum(wx * sy - wy * sx, 0.12 * torso * torso)
    # The shoulders' tilt fades out towards the hips.
    across, straight = (dx * sy - dy * sx) / area, (dx * sx + dy * sy) / (torso * torso)
    along = straight + ((wx * dy - wy * dx) / area - straight) * (1 - straight).clamp(0, 1)

    upper_along, upper_across, upper_distance = bone_frame(shoulders, elbows, height, width)
    lower_along, lower_across, lower_distance = bone_frame(elbows, wrists, height, width)
    near_upper, near_lower = (1e3 * upper_distance + 0.3) ** 2, (1e3 * lower_distance + 0.3) ** 2
    share = near_upper / (near_upper + near_lower)
    arm_along = 0.53 * upper_along + share * (0.53 + 0.47 * lower_along - 0.53 * upper_along)
    arm_across = (upper_across + share * (lower_across - upper_across)) / (0.12 * torso)
    parts = [(across, along), (arm_across[:, :1], arm_along[:, :1]), (-arm_across[:, 1:], arm_along[:, 1:])]
    return torch.cat([x for a, b in parts for x in (a.clamp(-2.5, 2.5), b.clamp(-0.6, 1.6))], 1)


class Layout(nn.Module):
    """Reads each role's polynomial from the garment's coarsest features, and then the three numbers of `cut_of`."""

    def __init__(self, channels: int) -> None:
        super().__init__()
        head = nn.Conv2d(128, ROLES * 2 * TERMS + 3, 1)
        nn.init.zeros_(head.weight)
        # Sleeves start out full, so that a network which is never taught the cut can still end them with its covers.
        head.bias = nn.Parameter(torch.cat([torch.tensor(_AVERAGE).flatten(), torch.tensor([FULL_SLEEVE, 0, 0])]))
        self.read, self.head = nn.Sequential(nn.Conv2d(channels, 128, (4, 3)), nn.BatchNorm2d(128), nn.ReLU()), head

    def forward(self, features: Tensor) -> Tensor:
        hidden = self.read(resize(features, (4, 3)))
        with torch.autocast(features.device.type, enabled=False):
            return self.head(0.1 * hidden.float())


def cut_of(layout: Tensor) -> Tensor:
    """How far along the arm the sleeves end (below 0 for none), whether the top is cropped, and whether it hangs untucked."""
    return layout[:, ROLES * 2 * TERMS :]


def past(x: Tensor, threshold: float) -> Tensor:
    return (200 * (x - threshold)).clamp(0, 1)


def settled_cut(layout: Tensor) -> Tensor:
    """The cut as read, with its doubts decided. Half a sleeve or half a tuck would come out in tatters."""
    sleeve, cropped, hangs = cut_of(layout).split(1, 1)
    some = NO_SLEEVE + past(sleeve, 0.02) * (sleeve.clamp(0.14, 0.8) - NO_SLEEVE)
    return torch.cat([some + past(sleeve, 0.8) * (FULL_SLEEVE - 0.8), past(cropped, 0.5), past(hangs, 0.6)], 1)


def recorded_cut(cut: Tensor) -> Tensor:
    """The same from tops' records, which hold length, sleeve, cropped and hangs."""
    _, sleeve, cropped, hangs = cut[..., None, None].split(1, 1)
    return torch.cat([torch.where(sleeve == 0, NO_SLEEVE, torch.where(sleeve == 1, FULL_SLEEVE, sleeve)), cropped, hangs], 1)


def draw_cut(chart: Tensor, cut: Tensor) -> Tensor:
    """The cut as maps. Read once for the whole garment, it gives both sleeves one length, even if the shot hides one."""
    cuffs = (8 * (cut[:, :1] - torch.cat([chart[:, 3:4], chart[:, 5:]], 1))).tanh()
    return torch.cat([cuffs, cut + 0 * chart[:, :3]], 1)


def place(chart: Tensor, layout: Tensor) -> Tensor:
    """Flows [B, 2K, H, W] into the product shot, for K charts. Chart k has role k mod 3."""
    count, size = int(chart.shape[1]) // 2, size_of(chart)
    a, b = chart.reshape(-1, 2, *size).split(1, 1)
    terms = torch.cat([layout[:, : ROLES * 2 * TERMS]] * (count // ROLES), 1).reshape(-1, 2, TERMS, 1)
    # In two steps, because one Split into eight needs more buffers than WebGPU promises.
    c = [term for half in terms.split(TERMS // 2, 2) for term in half.split(1, 2)]
    flows = c[0] + b * (c[2] + b * c[4]) + a * (c[1] + b * (c[3] + b * c[5]) + a * (c[6] + b * c[7]))
    return flows.reshape(-1, 2 * count, *size)
