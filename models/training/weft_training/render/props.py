"""Hair, head coverings and carried things. The network sees them only as things in front, so flat shapes will do."""

import cv2
import numpy as np
from numpy.random import Generator

from weft_training.pose import EARS, HIPS, INDEX_FINGERS, SHOULDERS
from weft_training.render.camera import Camera
from weft_training.render.raster import noise


def _stroke(mask: np.ndarray, points: list[np.ndarray], width: float) -> None:
    cv2.polylines(mask, [np.round(points).astype(np.int32)], False, 1, max(1, round(width)))


def draw_hair(rng: Generator, camera: Camera, landmarks: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """What lies behind the shoulders, and what lies over them. Landmarks are in pixels."""
    u, metre = rng.uniform, camera.pixels_per_metre
    behind, over = np.zeros((2, *camera.shape), np.uint8)
    head = landmarks[list(EARS)].mean(0)
    _stroke(behind, [head - [0, 0.04 * metre]] * 2, u(0.16, 0.25) * metre)
    style = rng.random()
    if style < 0.55:
        _stroke(behind, [head, head + np.array([0, u(0.02, 0.2) * metre])], u(0.15, 0.25) * metre)
    for ear, shoulder in zip(EARS, SHOULDERS, strict=True):
        if style < 0.42 and rng.random() < 0.7:
            outward = landmarks[shoulder] - landmarks[list(SHOULDERS)].mean(0)
            bend, fall = landmarks[shoulder] - outward * u(0.3, 0.65) - [0, 0.05 * metre], u(0.02, 0.26) * metre
            for _ in range(rng.integers(3, 9)):
                sway = rng.normal(0, 0.014 * metre, 2)
                _stroke(over, [landmarks[ear], bend + sway, bend + 1.8 * sway + [0, fall * u(0.5, 1)]], u(0.008, 0.04) * metre)
    if style > 0.95:  # a scarf round head and neck
        _stroke(over, [head, head + np.array([0, u(0.08, 0.18) * metre])], u(0.18, 0.28) * metre)
    ragged = 0.12 * noise(rng, camera.shape, 20, 40)
    return tuple(cv2.blur(mask.astype(np.float32), (5, 5)) + ragged > 0.5 for mask in (behind, over))  # type: ignore[return-value]


def draw_things(rng: Generator, camera: Camera, landmarks: np.ndarray, arms: tuple[str, str]) -> np.ndarray:
    u, metre = rng.uniform, camera.pixels_per_metre
    things = np.zeros(camera.shape, np.uint8)
    for finger, arm in zip(INDEX_FINGERS, arms, strict=True):
        size = (0.07, 0.14) if arm == "phone" else (u(0.1, 0.3), u(0.1, 0.25))
        if rng.random() < (0.8 if arm == "phone" else 0.06):
            corners = cv2.boxPoints((landmarks[finger].tolist(), (size[0] * metre, size[1] * metre), rng.normal(0, 15)))
            cv2.fillConvexPoly(things, corners.astype(np.int32), 1)
    if rng.random() < 0.08:
        side = rng.integers(2)
        start = 0.8 * landmarks[SHOULDERS[side]] + 0.2 * landmarks[SHOULDERS[1 - side]] - [0, 0.05 * metre]
        end = landmarks[HIPS[rng.integers(2)]] - [0, u(0, 0.15) * metre]
        _stroke(things, [start, end], u(0.01, 0.035) * metre)
        _stroke(things, [end, end + np.array([0.06 * metre, 0])], u(0.1, 0.2) * metre)
    return things > 0
