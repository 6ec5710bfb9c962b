"""Triangle rasterising, and the smooth noise that the renderers share."""

import cv2
import numba
import numpy as np
from numpy.random import Generator

NOTHING = -1e3
"""The depth of a pixel that no triangle covers. Larger depths are nearer."""


@numba.njit(cache=True, fastmath=True)
def _fill(points: np.ndarray, faces: np.ndarray, values: np.ndarray, depth: np.ndarray, out: np.ndarray) -> None:
    height, width = depth.shape
    for face in range(len(faces)):
        a, b, c = faces[face, 0], faces[face, 1], faces[face, 2]
        ax, ay, bx, by, cx, cy = points[a, 0], points[a, 1], points[b, 0], points[b, 1], points[c, 0], points[c, 1]
        area = (bx - ax) * (cy - ay) - (cx - ax) * (by - ay)
        if abs(area) < 1e-9:
            continue
        for y in range(max(0, int(np.ceil(min(ay, by, cy) - 0.5))), min(height, int(np.floor(max(ay, by, cy) + 0.5)))):
            for x in range(max(0, int(np.ceil(min(ax, bx, cx) - 0.5))), min(width, int(np.floor(max(ax, bx, cx) + 0.5)))):
                wb = ((x + 0.5 - ax) * (cy - ay) - (cx - ax) * (y + 0.5 - ay)) / area
                wc = ((bx - ax) * (y + 0.5 - ay) - (x + 0.5 - ax) * (by - ay)) / area
                wa = 1 - wb - wc
                if min(wa, wb, wc) < -1e-5:
                    continue
                z = wa * points[a, 2] + wb * points[b, 2] + wc * points[c, 2]
                if z > depth[y, x]:
                    depth[y, x] = z
                    for k in range(values.shape[1]):
                        out[k, y, x] = wa * values[a, k] + wb * values[b, k] + wc * values[c, k]


def rasterise(points: np.ndarray, faces: np.ndarray, values: np.ndarray, shape: tuple[int, int]) -> tuple[np.ndarray, np.ndarray]:
    """Draws [V, 3] points (x and y in pixels, then depth). Returns depth [H, W] and the [V, C] values as [C, H, W]."""
    depth = np.full(shape, NOTHING, np.float32)
    out = np.zeros((values.shape[1], *shape), np.float32)
    _fill(np.ascontiguousarray(points, np.float32), faces, np.ascontiguousarray(values, np.float32), depth, out)
    return depth, out


@numba.njit(cache=True, fastmath=True)
def vertex_normals(points: np.ndarray, faces: np.ndarray) -> np.ndarray:
    normals = np.zeros_like(points)
    for face in range(len(faces)):
        a, b, c = faces[face, 0], faces[face, 1], faces[face, 2]
        for k in range(3):
            i, j = (k + 1) % 3, (k + 2) % 3
            part = (points[b, i] - points[a, i]) * (points[c, j] - points[a, j])
            part -= (points[b, j] - points[a, j]) * (points[c, i] - points[a, i])
            normals[a, k] += part
            normals[b, k] += part
            normals[c, k] += part
    return normals / (np.sqrt((normals * normals).sum(1)).reshape(-1, 1) + 1e-12)


def grid_faces(rows: int, columns: int) -> np.ndarray:
    index = np.arange(rows * columns, dtype=np.int32).reshape(rows, columns)
    a, b, c, d = index[:-1, :-1], index[:-1, 1:], index[1:, :-1], index[1:, 1:]
    return np.concatenate([np.stack(corners, -1).reshape(-1, 3) for corners in ((a, c, b), (b, c, d))])


def noise(rng: Generator, shape: tuple[int, ...], rows: int, columns: int) -> np.ndarray:
    """Smooth noise of about unit spread, with the given number of bumps down and across."""
    return cv2.resize(rng.standard_normal((rows, columns), np.float32), (shape[1], shape[0]), interpolation=cv2.INTER_CUBIC)


def blur(image: np.ndarray, sigma: float) -> np.ndarray:
    return cv2.GaussianBlur(image.astype(np.float32, copy=False), (0, 0), sigma)


def look_up(texture: np.ndarray, x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """The texture at (x, y), each 0..1 across it and mirrored beyond."""
    columns, rows = (x * texture.shape[1] - 0.5).astype(np.float32), (y * texture.shape[0] - 0.5).astype(np.float32)
    return cv2.remap(texture, columns, rows, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)


def smoothstep(start: float, end: float, x: np.ndarray) -> np.ndarray:
    t = np.clip((x - start) / (end - start), 0, 1)
    return t * t * (3 - 2 * t)


def to_bytes(picture: np.ndarray) -> np.ndarray:
    return (picture.clip(0, 1) * 255).round().astype(np.uint8)
