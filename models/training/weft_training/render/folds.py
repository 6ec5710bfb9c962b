"""Folds of cloth, as height fields over a panel's pattern coordinates."""

import numpy as np
from numpy.random import Generator

from weft_training.render.raster import look_up, noise, smoothstep

ALONG_LIMITS = (-0.2, 1.4)
_ALONG, _ACROSS = np.meshgrid(
    np.linspace(*ALONG_LIMITS, 192, dtype=np.float32), np.linspace(-1, 1, 96, dtype=np.float32), indexing="ij"
)


def _ridges(rng: Generator, over: np.ndarray, run: np.ndarray, count: int) -> np.ndarray:
    """About `count` rounded ridges with sharp valleys for each unit of `over`, fading in and out along `run`."""
    wave = look_up(noise(rng, (48, 6 * count), 4, count), over + 0.012 * noise(rng, over.shape, 9, 5), run)
    return np.sqrt(wave * wave + 0.06) * np.clip(0.6 + 0.6 * noise(rng, over.shape, 6, 4), 0, 1.4) / count


def torso_folds(rng: Generator, gather: float | None = None) -> np.ndarray:
    """Drapes from the chest, drag lines to the armpits, and bunching above a waistband at `gather`. In metres."""
    u, a, b = rng.uniform, _ACROSS, _ALONG
    drapes = _ridges(rng, (a + u(-0.5, 0.5) * b) / (1.6 + 0.7 * b), b / 1.8, int(rng.integers(5, 11))) * smoothstep(0.25, 0.8, b)
    drags = _ridges(rng, b + u(0.3, 0.8) * np.abs(a), a / 2 + 0.5, int(rng.integers(9, 17))) * smoothstep(0.25, 0.9, np.abs(a))
    waist = np.exp(-(((b - (gather or u(0.7, 1.1))) / 0.22) ** 2))
    bunches = _ridges(rng, b + u(-0.25, 0.25) * a + u(0, 0.1) * a * a, a / 2.5 + 0.5, int(rng.integers(10, 20))) * waist
    return u(0.015, 0.06) * drapes + u(0.015, 0.06) * drags * smoothstep(0.05, 0.3, b) + u(0, 0.07) * bunches


def sleeve_folds(rng: Generator) -> np.ndarray:
    """Slanted drapes, and creases that crowd at the elbow and the cuff. In metres."""
    u, a, b = rng.uniform, _ACROSS, _ALONG
    crowd = 0.25 + np.exp(-(((b - 0.53) / 0.13) ** 2)) + u(0, 1) * np.exp(-(((b - 0.93) / 0.1) ** 2))
    creases = _ridges(rng, b + u(-0.06, 0.06) * a, a / 3 + 0.5, int(rng.integers(14, 26))) * crowd
    drapes = _ridges(rng, b + rng.choice([-1, 1]) * u(0.12, 0.3) * a, b / 1.5, int(rng.integers(6, 11)))
    return (u(0.03, 0.09) * creases + u(0.01, 0.04) * drapes) * smoothstep(-0.05, 0.2, b)


def fold_height(folds: np.ndarray, across: np.ndarray, along: np.ndarray) -> np.ndarray:
    return look_up(folds, across / 2 + 0.5, (along - ALONG_LIMITS[0]) / np.ptp(ALONG_LIMITS))
