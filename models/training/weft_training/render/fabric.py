"""Random fabrics and prints. Pictures are float32 RGB, 0..1, [H, W, 3]."""

import colorsys
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont

from weft_training.render.raster import noise

LETTERS = list("AAEEIIOOUBCDFGHKLMNPRSTVWY1978")


@dataclass(frozen=True)
class Materials:
    """Pictures to make fabrics and backdrops from. With none, everything is drawn from the seed alone."""

    swatches: list[np.ndarray] = field(default_factory=list)
    scenes: list[np.ndarray] = field(default_factory=list)


@cache
def load_materials(data: Path) -> Materials:
    def read(folder: str) -> list[np.ndarray]:
        paths = sorted((data / folder).glob("*.[jp][pn]g"))
        if not paths:
            raise FileNotFoundError(f"No pictures in {data / folder}. The model card lists the folders that training needs.")
        return [np.asarray(Image.open(path).convert("RGB"), np.float32) / 255 for path in paths]

    return Materials(read("fabrics"), read("scenes"))


def colour(rng: Generator) -> np.ndarray:
    """A colour as clothes have them: often white, black or grey."""
    kind = rng.random()
    if kind < 0.4:
        level = rng.uniform(0.85, 0.98) if kind < 0.17 else rng.uniform(0.05, 0.18) if kind < 0.32 else rng.uniform(0.25, 0.8)
        return np.clip(level + rng.normal(0, 0.012, 3), 0, 1).astype(np.float32)
    return np.array(colorsys.hsv_to_rgb(rng.random(), rng.uniform(0.12, 0.95), rng.uniform(0.22, 0.97)), np.float32)


def mix(under: np.ndarray, over: np.ndarray, share: np.ndarray) -> np.ndarray:
    return under + (over - under) * share[..., None].astype(np.float32)


def scene_crop(rng: Generator, materials: Materials, height: int, width: int) -> np.ndarray:
    """Part of a real scene, or blobs of colour where there is none."""
    if not materials.scenes:
        return cv2.resize(rng.random((5, 4, 3), np.float32), (width, height), interpolation=cv2.INTER_LINEAR)
    scene = materials.scenes[rng.integers(len(materials.scenes))]
    scale = rng.uniform(0.35, 1) * min(scene.shape[0] / height, scene.shape[1] / width)
    h, w = int(height * scale), int(width * scale)
    y, x = rng.integers(scene.shape[0] - h + 1), rng.integers(scene.shape[1] - w + 1)
    return cv2.resize(scene[y : y + h, x : x + w], (width, height), interpolation=cv2.INTER_AREA)


def fabric(rng: Generator, size: int, materials: Materials) -> np.ndarray:
    """A square of cloth about a metre wide: plain, striped, checked, spotted, blotched, colour-blocked or from a swatch."""
    base, other = colour(rng), colour(rng)
    cloth = np.broadcast_to(base, (size, size, 3)).copy()
    line = (np.arange(size, dtype=np.float32) + 0.5) / size
    period, duty = np.exp(rng.uniform(np.log(0.015), np.log(0.16))), rng.uniform(0.2, 0.55)
    bands = np.clip((duty / 2 - np.abs(line / period % 1 - 0.5)) * period * size + 0.5, 0, 1)
    kind = rng.choice(
        ["plain", "stripes", "check", "spots", "blotches", "block", "swatch"], p=[0.56, 0.12, 0.06, 0.06, 0.1, 0.05, 0.05]
    )
    if kind == "stripes":
        cloth = mix(cloth, other, bands[:, None] if rng.random() < 0.75 else bands[None])
    elif kind == "check":
        cloth = mix(mix(cloth, other, 0.6 * bands[:, None]), colour(rng), 0.5 * bands[None])
    elif kind == "spots":
        for x, y in rng.integers(size, size=(rng.integers(60, 400), 2)):
            cv2.circle(cloth, (int(x), int(y)), max(1, int(period * size * 0.15)), other.tolist(), -1)
    elif kind == "blotches":
        bumps = int(rng.integers(10, 70))
        for _ in range(rng.integers(1, 4)):
            cloth = mix(cloth, colour(rng), np.clip(4 * noise(rng, cloth.shape, bumps, bumps) - 2, 0, 1))
    elif kind == "block":
        slanted = line[:, None] + rng.choice([0, 0.5]) * np.abs(line - 0.5)
        cloth = mix(cloth, other, np.abs(slanted - rng.uniform(0.3, 0.6)) < rng.uniform(0.03, 0.15))
    elif kind == "swatch" and materials.swatches:
        repeats = int(rng.integers(2, 6))
        tiled = np.tile(materials.swatches[rng.integers(len(materials.swatches))], (repeats, repeats, 1))
        cloth = cv2.resize(tiled, (size, size), interpolation=cv2.INTER_AREA)
    return np.clip(cloth * (1 + rng.uniform(0, 0.03) * rng.standard_normal((size, size, 1), np.float32)), 0, 1)


def lettering(text: str, height: int, width: int, weight: int) -> np.ndarray:
    """The text as a 0..1 mask that fills the given size."""
    page = Image.new("L", (64 * len(text) + 32, 64 * (text.count("\n") + 2)))
    ImageDraw.Draw(page).multiline_text((8, 8), text, 255, ImageFont.load_default(56), align="center", stroke_width=weight)
    return cv2.resize(np.asarray(page.crop(page.getbbox()), np.float32) / 255, (width, height), interpolation=cv2.INTER_AREA)


def add_print(rng: Generator, cloth: np.ndarray, materials: Materials) -> np.ndarray:
    """The square of cloth with a slogan, an emblem or a photo where the chest falls."""
    size = len(cloth)
    width, height = (max(3, int(size * rng.uniform(*limits))) for limits in ((0.06, 0.3), (0.04, 0.3)))
    top, left = int(size * rng.uniform(0.28, 0.38)), (size - width) // 2
    ink: np.ndarray = colour(rng)
    kind = rng.random()
    if kind < 0.45:
        lines = ["".join(rng.choice(LETTERS, rng.integers(3, 8))) for _ in range(1 + int(2.5 * height / width))]
        share = lettering("\n".join(lines[:4]), height, width, int(rng.integers(4)))
    else:
        y, x = np.meshgrid(np.linspace(-1, 1, height), np.linspace(-1, 1, width), indexing="ij")
        ink = scene_crop(rng, materials, height, width)
        share = np.hypot(x, y) + 0.25 * noise(rng, x.shape, 7, 7) < (0.8 if kind < 0.8 else 9)
    printed = cloth.copy()
    printed[top : top + height, left : left + width] = mix(cloth[top : top + height, left : left + width], ink, share)
    return printed
