"""The pose as the networks see it. This runs inside the exported graphs, so the app has no copy of it.

Landmarks are MediaPipe's 33, as [B, 33, 2], where (0, 0) is the window's top left corner and (1, 1) its bottom right.
"""

import torch
from torch import Tensor

NOSE, MOUTH = 0, (9, 10)
# The person's own left, then right.
EARS, SHOULDERS, ELBOWS, WRISTS, INDEX_FINGERS, HIPS = (7, 8), (11, 12), (13, 14), (15, 16), (19, 20), (23, 24)
# Each landmark's counterpart on the other side of the body.
MIRRORED = [0, 4, 5, 6, 1, 2, 3, 8, 7, *(index + step for index in range(9, 33, 2) for step in (1, 0))]
ASPECT = 0.75

BONES = [
    *zip(SHOULDERS, ELBOWS, strict=True),
    *zip(ELBOWS, WRISTS, strict=True),
    *zip(WRISTS, INDEX_FINGERS, strict=True),
    *zip(SHOULDERS, HIPS, strict=True),
    SHOULDERS,
    HIPS,
    EARS,
    (NOSE, NOSE),
]
POSE_CHANNELS = len(BONES)


def in_heights(landmarks: Tensor) -> Tensor:
    """Landmarks with both axes in window heights, so that distances are true."""
    return landmarks * landmarks.new_tensor([ASPECT, 1.0])


def offsets(points: Tensor, height: int, width: int) -> tuple[Tensor, Tensor]:
    """From each of [B, N, 2] points to every pixel centre, in window heights: [B, N, 1, W] and [B, N, H, 1]."""
    x = (torch.arange(width, device=points.device) + 0.5) / height
    y = (torch.arange(height, device=points.device) + 0.5) / height
    return x.view(1, 1, 1, -1) - points[..., 0:1, None], y.view(1, 1, -1, 1) - points[..., 1:2, None]


def bone_frame(start: Tensor, end: Tensor, height: int, width: int) -> tuple[Tensor, Tensor, Tensor]:
    """For N bones, each pixel's share of the way along, signed distance across, and squared distance: [B, N, H, W] each."""
    dx, dy = offsets(start, height, width)
    bx, by = (end - start)[..., 0:1, None], (end - start)[..., 1:2, None]
    squared_length = bx * bx + by * by + 1e-4
    along = (dx * bx + dy * by) / squared_length
    across = (dx * by - dy * bx) / squared_length.sqrt()
    nearest = along.clamp(0, 1)
    ex, ey = dx - nearest * bx, dy - nearest * by
    return along, across, ex * ex + ey * ey


def draw_pose(landmarks: Tensor, height: int, width: int) -> Tensor:
    """The paper's I_pose: one soft stroke a bone, [B, POSE_CHANNELS, H, W]."""
    points = in_heights(landmarks)
    starts, ends = zip(*BONES, strict=True)
    _, _, squared_distance = bone_frame(points[:, list(starts)], points[:, list(ends)], height, width)
    return 1 / (1 + squared_distance / 0.04**2)
