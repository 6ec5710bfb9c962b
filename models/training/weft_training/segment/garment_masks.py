"""Model-labelled masks for garment photos: a DINOv2 probe finds the garment, and SAM draws its outline."""

from pathlib import Path

import cv2
import numpy as np
import torch
from scipy import ndimage
from scipy.spatial import distance
from tqdm import tqdm

from weft_training.segment import teachers
from weft_training.segment.sources import read_rgb

COLUMNS, ROWS = 20, 24
POINTS = 8
# Where probe and SAM agree less than this, one of them is wrong.
LEAST_AGREEMENT = 0.955


def largest_part(mask: np.ndarray) -> np.ndarray:
    parts, count = ndimage.label(mask)
    return parts == 1 + np.bincount(parts.ravel())[1:].argmax() if count else mask


def outline(embedding: list[torch.Tensor], likely: np.ndarray) -> tuple[np.ndarray, float]:
    """SAM's logits for the garment that the probe finds `likely`, and how far the two agree."""
    side = teachers.SAM_SIZE // 4
    likely = cv2.resize(likely, (side, side), interpolation=cv2.INTER_CUBIC)
    rough = largest_part(likely > 0.45)
    if not rough.any():
        return np.full((side, side), -1.0), 0.0
    left, top, width, height = cv2.boundingRect(rough.astype(np.uint8))
    # SAM leaves sleeves out unless it is pointed at them, so the points spread to the garment's far ends.
    core = np.argwhere(ndimage.binary_erosion(rough & (likely > 0.85), iterations=2) | (likely == likely.max()))[:, ::-1]
    points = core.mean(0, keepdims=True)
    for _ in range(POINTS):
        points = np.vstack([points, core[distance.cdist(core, points).min(1).argmax()]])
    box = np.array([left - 5, top - 3, left + width + 5, top + height + 3])
    readings = teachers.sam_masks(embedding, (box / side).clip(0, 1), (points[1:] + 0.5) / side)
    mistakes = [((likely > 0.6) & (logits <= 0)).sum() + ((likely < 0.25) & (logits > 0)).sum() for logits in readings]
    # A reading that runs along the photo's rim has taken in the bedspread.
    floods = (readings[:, 2:-2, 2:-2] > 0).sum((1, 2)) - (readings[:, 3:-3, 3:-3] > 0).sum((1, 2)) > 0.6 * side
    agreement = np.where(floods, 0, 1 - np.array(mistakes) / rough.sum())
    return readings[agreement.argmax()], agreement.max()


def label_garments(photos: list[Path], cache: Path) -> dict[Path, np.ndarray]:
    """A mask at the photo's size for each photo on which the teachers agree."""

    def features_of(photo: Path) -> torch.Tensor:
        return teachers.remembered(
            cache / f"dino/{photo.stem}.pt", lambda: teachers.patch_features(read_rgb(photo), COLUMNS, ROWS)
        )

    def embedding_of(photo: Path) -> list[torch.Tensor]:
        return teachers.remembered(cache / f"sam/{photo.stem}.pt", lambda: teachers.sam_embedding(read_rgb(photo)))

    features = torch.stack([features_of(photo) for photo in tqdm(photos, "DINOv2", disable=None)])
    # The first probe knows only that a photo's middle is mostly garment and its top and bottom not. The next ones learn from SAM.
    targets = torch.zeros(len(photos), 2, ROWS, COLUMNS)
    targets[:, 0, [0, -1]] = targets[:, 0, :3, [0, -1]] = targets[:, 0, -3:, [0, -1]] = 1
    targets[:, 1, 6:-6, 5:-5] = 1
    for hidden, stride in ((0, 4), (64, 2), (128, 1)):
        probe = teachers.fit_probe(teachers.as_rows(features), teachers.as_rows(targets), steps=1500, hidden=hidden)
        targets.zero_()
        found = {}
        for index in tqdm(range(0, len(photos), stride), "SAM", disable=None):
            logits, agreement = outline(embedding_of(photos[index]), teachers.apply_probe(probe, features[index])[..., 1].copy())
            if agreement > (LEAST_AGREEMENT if hidden else 0.88):
                found[photos[index]] = logits
                share = cv2.resize((logits > 0).astype(np.float32), (COLUMNS, ROWS), interpolation=cv2.INTER_AREA)
                targets[index] = torch.from_numpy(np.stack([1 - share, share]))
    return {photo: solid(cv2.resize(logits, read_rgb(photo).shape[1::-1]) > 0) for photo, logits in found.items()}


def solid(mask: np.ndarray) -> np.ndarray:
    """The mask without specks, and without the small holes that SAM leaves at prints and labels."""
    mask = largest_part(mask)
    gaps, _ = ndimage.label(ndimage.binary_fill_holes(mask) & ~mask)
    return mask | (np.bincount(gaps.ravel()) < 0.004 * mask.sum())[gaps]
