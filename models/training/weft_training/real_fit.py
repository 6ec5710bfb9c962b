"""Finds where each point of a pattern lies in a photo of a real top, by fitting the most alike rendered top onto it.

Real tops then teach the same exact flows as rendered ones, and the network gains nothing by telling the two apart.
"""

import cv2
import numpy as np

from weft_training.render import bank
from weft_training.render.layout import ACROSS, ALONG

TRIED = 5
SLEEVE_TOLERANCE = 0.13
STIFFNESSES = (15, 11, 9)
"""In pixels at a height of 128. The fit starts stiff, so that it settles on the whole shape before its parts."""
WORST_MISS = 0.075
"""Of the top's area. Past this, no rendered top is like enough."""


def _signed_distance(alpha: np.ndarray) -> np.ndarray:
    inside, outside = (cv2.distanceTransform(mask.view(np.uint8), cv2.DIST_L2, 3) for mask in (alpha > 0.5, alpha <= 0.5))
    return cv2.GaussianBlur(inside - outside, (0, 0), 0.8)


def _thumbnail(alpha: np.ndarray) -> np.ndarray:
    return cv2.resize(alpha, (24, 32), interpolation=cv2.INTER_AREA).ravel()


def _fetch(picture: np.ndarray, points: np.ndarray) -> np.ndarray:
    return cv2.remap(picture, points[..., 0], points[..., 1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


def register(drawn: np.ndarray, real: np.ndarray) -> tuple[np.ndarray, float]:
    """A smooth shift of each pixel of one mask that lays its outline on the other's, and the share that still differs."""
    here = np.stack(list(np.indices(drawn.shape, np.float32)[::-1]), -1)
    source, target = _signed_distance(drawn), _signed_distance(real)
    slopes, rim = np.dstack([target, *np.gradient(target)[::-1]]), np.exp(-np.minimum(source**2 / 4, 20))
    shift, small = np.zeros_like(here), (drawn.shape[1] // 4, drawn.shape[0] // 4)
    for stiffness in np.repeat(STIFFNESSES, 3) * len(drawn) / 128:
        found = _fetch(slopes, here + shift)
        pull = np.dstack([found[..., 1:] * (rim * (source - found[..., 0]).clip(-5, 5))[..., None], rim])
        pull = cv2.GaussianBlur(cv2.resize(pull, small, interpolation=cv2.INTER_AREA), (0, 0), stiffness / 4)
        shift += cv2.resize(pull[..., :2] / (pull[..., 2:] + 0.01), drawn.shape[::-1])
    return shift, float(np.abs(_fetch(real, here + shift) - drawn).sum() / real.sum())


def _with_own_neckline(distance: np.ndarray, torso: np.ndarray, alpha: np.ndarray, sleeveless: bool) -> np.ndarray:
    """The rendered top's table, with the neckline and any straps taken from the real cut-out."""
    across, along = bank.pattern_points()
    cell = np.dstack([np.interp(across, ACROSS, np.arange(len(ACROSS))), np.interp(along, ALONG, np.arange(len(ALONG)))])
    real = _fetch(alpha, _fetch(torso, cell.astype(np.float32))) > 0.5
    drawn = cv2.resize(distance[0].astype(np.float32), across.shape[::-1]) > 0
    return bank.distance_inside(np.where((along < 0.4) & ((np.abs(across) < 0.6) | sleeveless), real, drawn))


class TopFitter:
    def __init__(self, rendered: bank.Bank) -> None:
        self.tops = list(rendered)
        self.cuts = np.stack([top["cut"] for top in self.tops])
        self.thumbnails = np.stack([_thumbnail(top["cutout"][3]) for top in self.tops]) / np.float32(255)
        self.energies = (self.thumbnails**2).sum(1)

    def fit(self, cutout: np.ndarray, cut: np.ndarray) -> bank.Record | None:
        """A record like a rendered top's, for a premultiplied cut-out in the garment frame and its labelled cut."""
        alpha = np.ascontiguousarray(cutout[..., 3])
        unlike = (np.abs(self.cuts[:, 1] - cut[1]) > SLEEVE_TOLERANCE) | (self.cuts[:, 2:] != cut[2:]).any(1)
        order = np.argsort(self.energies - 2 * self.thumbnails @ _thumbnail(alpha))
        alike = [self.tops[n] for n in order[~unlike[order]][:TRIED]]
        fits = [(*register(top["cutout"][3] / np.float32(255), alpha), top) for top in alike]
        # Of two that fit, the one that had to bend less.
        close = [(miss + 0.01 * np.abs(shift).mean(), shift, top) for shift, miss, top in fits if miss < WORST_MISS]
        if not close:
            return None
        _, shift, top = min(close, key=lambda fit: fit[0])
        half = np.array(alpha.shape[::-1], np.float32) / 2
        pixels = (top["places"].transpose(0, 2, 3, 1) + 1) * half - 0.5
        pixels = np.stack([panel + _fetch(shift, panel) for panel in pixels])
        return {
            "cutout": bank.as_bytes(cutout),
            "places": ((pixels + 0.5) / half - 1).transpose(0, 3, 1, 2),
            "distance": _with_own_neckline(top["distance"], pixels[0], alpha, cut[1] == 0),
            "cut": np.array(top["cut"]),
        }
