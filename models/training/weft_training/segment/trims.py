"""White parts on a coloured top. Against a white backdrop, only the garment's shape says that they belong to it."""

import cv2
import numpy as np
from numpy.random import Generator

from weft_training.segment import augment


def _white_parts(rng: Generator, alpha: np.ndarray) -> np.ndarray:
    mask = (alpha > 0.5).astype(np.uint8)
    left, top, width, height = cv2.boundingRect(mask)
    y, x = np.mgrid[: alpha.shape[0], : alpha.shape[1]]
    aside, down = np.abs(2 * (x - left) / width - 1), (y - top) / height
    if (draw := rng.random()) < 0.35:  # stripes down the sleeves, on the outline or just inside it
        depth = cv2.distanceTransform(mask, cv2.DIST_L2, 3) - rng.choice([0, rng.uniform(1, 5)])
        stripe = rng.uniform(2, 7)
        stripes = (depth > -1) & (depth % (2 * stripe) < stripe) & (depth < 2 * stripe * rng.integers(1, 4))
        return stripes & (aside > 0.3) & (down < rng.uniform(0.3, 0.95))
    if draw < 0.55:  # cuffs or whole sleeves
        slant = rng.uniform(0, 0.8)
        reach = aside + slant * down * (aside > 0.55)
        return reach > np.quantile(reach[mask > 0], 1 - 0.3 * rng.uniform(0.3, 1) ** 2)
    if draw < 0.8:  # bands across
        return (down / rng.uniform(0.06, 0.7) + rng.random()) % 1 < rng.uniform(0.25, 0.6)
    return down > rng.uniform(0.6, 0.96) if draw < 0.9 else down < rng.uniform(0.1, 0.35)


def with_white_parts(rng: Generator, picture: np.ndarray, alpha: np.ndarray) -> np.ndarray:
    light = 1 + (augment.shading(rng, picture, alpha) - 1) * rng.uniform(0.1, 0.6)
    rim = rng.uniform(0, 0.1) * (1 - cv2.blur(alpha, (5, 5)))
    white = augment.tint(light - rim, rng.uniform(0.88, 0.98) + rng.normal(0, 0.006, 3))
    return augment.blend(picture, white, augment.feather(_white_parts(rng, alpha)))
