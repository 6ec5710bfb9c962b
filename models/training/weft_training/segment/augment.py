"""Cheap random changes to pictures, for both segmenters. Pictures are float32 RGB from 0 to 1, [H, W, 3]."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.random import Generator

from weft_training.render import fabric

Size = tuple[int, int]  # width, height
LIGHT_SKIN, MID_SKIN, DARK_SKIN = (0.96, 0.81, 0.73), (0.72, 0.5, 0.36), (0.22, 0.13, 0.1)


def pick[T](rng: Generator, items: Sequence[T]) -> T:
    return items[int(rng.integers(len(items)))]


def to_float(picture: np.ndarray) -> np.ndarray:
    return picture.astype(np.float32) * np.float32(1 / 255)


def grey(picture: np.ndarray) -> np.ndarray:
    return cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY)


def tint(light: np.ndarray, colour: np.ndarray) -> np.ndarray:
    """[H, W] brightness in one colour."""
    return cv2.merge([light * np.float32(channel) for channel in colour])


def lit(picture: np.ndarray, light: np.ndarray) -> np.ndarray:
    return picture * cv2.cvtColor(light, cv2.COLOR_GRAY2RGB)


def blend(under: np.ndarray, over: np.ndarray, alpha: np.ndarray) -> np.ndarray:
    return cv2.blendLinear(over, under, alpha, 1 - alpha)


def feather(mask: np.ndarray, sigma: float = 0.55) -> np.ndarray:
    return cv2.GaussianBlur(mask.astype(np.float32), (0, 0), sigma)


def smooth_noise(rng: Generator, size: Size, cells: int) -> np.ndarray:
    return cv2.resize(rng.standard_normal((cells, cells), np.float32), size, interpolation=cv2.INTER_CUBIC)


def skin_colour(rng: Generator) -> np.ndarray:
    share = rng.random()
    return np.array([np.interp(share, (0, 0.5, 1), tones) for tones in zip(LIGHT_SKIN, MID_SKIN, DARK_SKIN, strict=True)])


def cloth_colour(rng: Generator) -> np.ndarray:
    """Often one of the colours that fool a segmenter: white, black, or that of skin or hair."""
    return skin_colour(rng) * rng.uniform(0.9, 1.08, 3) if rng.random() < 0.2 else fabric.colour(rng)


def placement(centre: np.ndarray, scale: float, degrees: float, size: Size, *, mirror: bool, stretch: float = 1) -> np.ndarray:
    """The 2 x 3 map of pixel indices that puts `centre` in the middle of a picture of `size`."""
    turn = cv2.getRotationMatrix2D((0, 0), degrees, scale)[:, :2] * [[-stretch if mirror else stretch], [1]]
    return np.column_stack([turn, (np.array(size) - 1) / 2 - turn @ centre])


def random_crop(
    rng: Generator, picture: np.ndarray, size: Size, zoom: tuple[float, float] = (1, 2), border: int = cv2.BORDER_REFLECT
) -> np.ndarray:
    """Part of a uint8 picture. At a zoom of 1 it just fills `size`."""
    sides = np.array(picture.shape[1::-1])
    scale = (size / sides).max() * rng.uniform(*zoom)
    matrix = placement(sides * rng.normal(0.5, 0.04 * zoom[1], 2), scale, rng.normal(0, 5), size, mirror=rng.random() < 0.5)
    return to_float(cv2.warpAffine(picture, matrix, size, borderMode=border))


def plain_backdrop(rng: Generator, size: Size) -> np.ndarray:
    """A studio's: mostly near white, sometimes grey or coloured, evenly lit or not."""
    draw = rng.random()
    level = min(1, rng.uniform(0.9, 1.03)) if draw < 0.6 else rng.uniform(0.4, 0.92)
    colour = level + rng.normal(0, 0.004, 3) if draw < 0.85 else rng.uniform(0, 1, 3)
    return tint(1 + smooth_noise(rng, size, 3) * rng.choice([0, 0, 0.01, 0.03]).item(), colour)


def cast_shadow(rng: Generator, backdrop: np.ndarray, alpha: np.ndarray) -> np.ndarray:
    moved = np.roll(alpha, rng.integers(-6, 7, 2), (0, 1))
    width = int(rng.integers(3, 16))
    return lit(backdrop, 1 - rng.uniform(0.04, 0.35) * cv2.blur(cv2.blur(moved, (width, width)), (3, 3)))


def shading(rng: Generator, picture: np.ndarray, mask: np.ndarray) -> np.ndarray:
    """The folds and light on the masked cloth, around 1, whatever the cloth's own colour."""
    light = grey(picture)
    mean, spread = (value.item() for value in cv2.meanStdDev(light, mask=(mask > 0.5).astype(np.uint8)))
    depth = min(rng.uniform(0.03, 0.2) / (spread + 1e-3), 1.5 / (mean + 0.1))
    return (1 + (light - mean) * depth).clip(0.5, 1.15)


def camera(rng: Generator, picture: np.ndarray, strength: float = 1) -> np.ndarray:
    """Another exposure, white balance, saturation, sharpness and noise."""
    saturation = 0 if rng.random() < 0.02 else 1 + rng.normal(0, 0.18 * strength)
    mixing = saturation * np.eye(3) + (1 - saturation) / 3
    gains = np.exp(rng.normal(0, 0.12 * strength) + rng.normal(0, 0.035 * strength, (3, 1)))
    lift = rng.normal(0, 0.025 * strength)
    picture = cv2.transform(picture, np.column_stack([mixing * gains * (1 - lift), np.full(3, lift)]))
    draw = rng.random()
    if draw < 0.12:
        picture = cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.4, 1))
    elif draw < 0.55:
        # Warping softens a picture more than the app's area filter does.
        amount = rng.uniform(0.3, 1.2)
        picture = cv2.addWeighted(picture, 1 + amount, cv2.GaussianBlur(picture, (3, 3), 0.7), -amount, 0)
    if rng.random() < 0.2:
        picture = picture + (rng.random(picture.shape, np.float32) - 0.5) * rng.uniform(0.01, 0.07 * strength + 0.01)
    return picture.clip(0, 1)


def add_print(rng: Generator, cloth: np.ndarray, artwork: np.ndarray, centre: np.ndarray, width: float) -> np.ndarray:
    """The cloth with part of a photo printed on it, at most `width` across."""
    sides = np.maximum(4, width * rng.uniform(0.55, 1) * np.array([1, rng.uniform(0.7, 1.3)])).astype(int)
    size = (int(sides[0]), int(sides[1]))
    corner = centre - sides / 2 + rng.normal(0, 0.06 * width, 2)
    matrix = np.column_stack([np.eye(2), corner])
    shape = np.ones(size[::-1], np.float32) if rng.random() < 0.6 else feather(smooth_noise(rng, size, 5) > -0.4)
    patch, alpha = (
        cv2.warpAffine(image, matrix, cloth.shape[1::-1]) for image in (random_crop(rng, artwork, size, (1, 1.4)), shape)
    )
    return blend(cloth, patch, alpha)
