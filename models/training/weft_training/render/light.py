"""Soft lighting for rendered people: one lamp, a sky, and shade in hollows."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from weft_training.render.raster import NOTHING, blur


@dataclass(frozen=True)
class Light:
    direction: np.ndarray
    strength: float

    def shade(self, normals: np.ndarray) -> np.ndarray:
        """Brightness for [3, H, W] normals, as a factor on sRGB: 1 where they face the camera."""
        unit = normals / (np.sqrt((normals * normals).sum(0)) + 1e-6)
        lamp = np.maximum(np.tensordot(self.direction, unit, 1) + 0.35, 0) / (self.direction[2] + 0.35)
        sky = 0.62 + 0.38 * unit[2] + 0.2 * unit[1]
        return np.maximum(self.strength * lamp + (1 - self.strength) * sky, 0.05) ** 0.6


def random_light(rng: Generator) -> Light:
    direction = np.array([rng.normal(0, 0.55), rng.uniform(0.2, 0.9), 1], np.float32)
    return Light(direction / np.linalg.norm(direction), rng.uniform(0.3, 0.7))


def hollows(depth: np.ndarray, pixels_per_metre: float) -> np.ndarray:
    """Below 1 where nearer surfaces stand close by, above all overhead: under the chin, beside an arm."""
    there = (depth > NOTHING).astype(np.float32)
    shade = np.ones_like(there)
    for reach, rise, darkness in ((0.012, 0.025, 0.2), (0.03, 0.06, 0.3)):
        sigma = reach * pixels_per_metre
        around, seen = (np.roll(blur(x, sigma), round(0.6 * sigma), 0) for x in (depth * there, there))
        shade *= 1 - darkness * np.clip((around / (seen + 1e-4) - depth) / rise, 0, 1) * there
    return shade
