"""Model-made labels for people whom no data set labels, from a DINOv2 probe fitted on the labelled street photos."""

from pathlib import Path

import cv2
import numpy as np
import torch
from scipy import ndimage
from torch import Tensor, nn
from tqdm import tqdm

from weft_training.labels import Label
from weft_training.segment import teachers
from weft_training.segment.sources import read_rgb
from weft_training.segment.street_labels import Vague, filled_from_nearest, read_annotation

# What the probe tells apart, and the labels that count as each. The pose settles the rest.
GROUPS: dict[int, tuple[int, ...]] = {
    Label.BACKGROUND: (Label.BACKGROUND,),
    Vague.OUTER: (Label.TOP, Vague.OUTER, Vague.SCARF),
    Label.SKIN: (Label.SKIN, Label.FACE, Label.HAND),
    Label.HAIR: (Label.HAIR,),
    Label.LOWER: (Label.LOWER, Vague.BELT),
    Label.THING: (Label.THING,),
}
PROBE_PHOTOS, PROBE_PATCHES = 400, 22
PATCH_PIXELS = 9


def probe_example(photo: Path, labels: np.ndarray, share: float) -> tuple[Tensor, Tensor]:
    """Features and each group's share of each patch, for a square that holds the upper `share` of the figure."""
    _, top, _, height = cv2.boundingRect((labels != Label.BACKGROUND).astype(np.uint8))
    side = min(round(height * share), labels.shape[1])
    top = max(0, top - side // 16)
    left = int(np.clip(np.nonzero(labels[top : top + side])[1].mean() - side / 2, 0, labels.shape[1] - side))
    crop = np.s_[top : top + side, left : left + side]
    masks = (np.isin(labels[crop], members).astype(np.float32) for members in GROUPS.values())
    shares = np.stack([cv2.resize(mask, (PROBE_PATCHES,) * 2, interpolation=cv2.INTER_AREA) for mask in masks])
    return teachers.patch_features(read_rgb(photo)[crop], PROBE_PATCHES, PROBE_PATCHES), torch.from_numpy(shares)


def fit_person_probe(street: list[Path], cache: Path) -> nn.Module:
    def examples() -> list[tuple[Tensor, Tensor]]:
        annotated = ((photo, read_annotation(photo)) for photo in tqdm(street[: 2 * PROBE_PHOTOS : 2], "DINOv2", disable=None))
        return [
            probe_example(photo, labels, (0.28, 0.4, 0.65)[index % 3])
            for index, (photo, labels) in enumerate(annotated)
            if labels is not None
        ]

    features, shares = (torch.stack(maps) for maps in zip(*teachers.remembered(cache / "street.pt", examples), strict=True))
    return teachers.fit_probe(teachers.as_rows(features), teachers.as_rows(shares), steps=4000, hidden=256)


def snap_to_edges(shares: np.ndarray, rgb: np.ndarray, patch: float) -> np.ndarray:
    """Coarse [h, w, classes] probabilities at the picture's size, each pixel siding with neighbours of its own colour."""
    size = rgb.shape[1::-1]
    coarse = cv2.resize(shares, size, interpolation=cv2.INTER_LINEAR)
    lab = cv2.cvtColor(rgb.astype(np.float32) / 255, cv2.COLOR_RGB2Lab)
    sharp = coarse
    for _ in range(2):
        # Each class's colours nearby, as a Gaussian.
        weights = sharp**3 + 1e-6
        scores = []
        for weight in np.moveaxis(weights, -1, 0):
            moments = np.dstack([lab, (lab**2).sum(-1), np.ones_like(weight)]) * weight[..., None]
            local = cv2.resize(moments, shares.shape[1::-1], interpolation=cv2.INTER_AREA)
            local = cv2.resize(cv2.GaussianBlur(local, (0, 0), 0.9), size)
            mean = local[..., :3] / local[..., 4:]
            variance = (local[..., 3] / local[..., 4] - (mean**2).sum(-1)).clip(0) / 3 + 12
            scores.append(-1.5 * np.log(variance) - 2.5 * np.log1p(((lab - mean) ** 2).sum(-1) / (2 * variance)))
        sharp = (coarse + 1e-5) ** 1.5 * np.exp(np.dstack(scores))
        sharp = cv2.GaussianBlur(sharp / sharp.sum(-1, keepdims=True), (0, 0), patch / 10)
    return sharp


def without_specks(groups: np.ndarray, least_area: float) -> np.ndarray:
    """Gives each small island to its surroundings. DINOv2 has stray patches in flat regions."""
    specks = np.zeros(groups.shape, bool)
    for group in np.unique(groups):
        parts, _ = ndimage.label(groups == group)
        specks |= (parts > 0) & (np.bincount(parts.ravel()) < least_area)[parts]
    return filled_from_nearest(groups, specks)


def label_person(probe: nn.Module, photo: Path, cache: Path) -> np.ndarray:
    """The keys of `GROUPS`, at the photo's size."""
    rgb = read_rgb(photo)
    columns, rows = (32, 32) if rgb.shape[0] == rgb.shape[1] else (30, 45)
    features = teachers.remembered(cache / f"dino/{photo.stem}.pt", lambda: teachers.patch_features(rgb, columns, rows))
    small = cv2.resize(rgb, (columns * PATCH_PIXELS, rows * PATCH_PIXELS), interpolation=cv2.INTER_AREA)
    shares = cv2.resize(snap_to_edges(teachers.apply_probe(probe, features), small, PATCH_PIXELS), rgb.shape[1::-1])
    groups = np.array(list(GROUPS), np.uint8)[shares.argmax(-1)]
    return without_specks(groups, (2.5 if columns == rows else 0.5) * groups.size / (columns * rows))
