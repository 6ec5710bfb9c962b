"""The cut reader's training pictures and losses."""

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional as F

from weft_training.cut_reader.network import KINDS, CutReader, kind_of
from weft_training.loop import mixed_precision
from weft_training.real_tops import RealTop, varied
from weft_training.render import bank
from weft_training.segment import augment
from weft_training.segment.sheets import stacked

SHAPE = (256, 192)
REAL, RENDERED = 11, 5
"""In a batch."""


def _pressed(rng: Generator, cutout: np.ndarray) -> np.ndarray:
    """With the sleeves drawn in against the body, as they hang from a hanger."""
    y, x = np.mgrid[: cutout.shape[0], : cutout.shape[1]].astype(np.float32)
    middle = cutout.shape[1] / 2
    hem = np.ptp(np.nonzero(cutout[..., 3] > 0.5)[0])
    beyond = (np.abs(x - middle) - rng.uniform(0.25, 0.35) * hem).clip(0)
    source = x + np.sign(x - middle) * beyond * rng.uniform(0.3, 1.5)
    return cv2.remap(cutout, source.astype(np.float32), y, cv2.INTER_LINEAR)


def _miscut(rng: Generator, cutout: np.ndarray) -> np.ndarray:
    """With the garment reader's slips: gaps filled with backdrop, a ragged edge, sleeves that leave the photo."""
    alpha = cutout[..., 3].copy()
    if rng.random() < 0.5:
        alpha = cv2.morphologyEx(alpha, cv2.MORPH_CLOSE, np.ones((1, int(rng.integers(2, 11)) * 2 + 1), np.uint8))
    if rng.random() < 0.5:
        rough = 0.13 * augment.smooth_noise(rng, alpha.shape[::-1], 16).clip(-2, 2)
        alpha = ((cv2.blur(alpha, (9, 9)) + rough - 0.5) * 8 + 0.5).clip(0, 1)
    if rng.random() < 0.25:
        left, _, width, _ = cv2.boundingRect((alpha > 0.5).view(np.uint8))
        first, last = (left + width * np.array([rng.uniform(0, 0.12), rng.uniform(0.88, 1)])).astype(int)
        alpha[:, :first] = alpha[:, last:] = 0
    return np.dstack([cutout[..., :3], alpha])


def _real_example(rng: Generator, top: RealTop) -> np.ndarray:
    cutout = _miscut(rng, _pressed(rng, top.cutout) if top.cut[1] > 0.5 and rng.random() < 0.4 else top.cutout)
    if rng.random() < 0.3:
        cutout[..., :3] = augment.tint(augment.shading(rng, cutout[..., :3], cutout[..., 3]), augment.cloth_colour(rng)).clip(
            0, 1
        )
    return varied(rng, cutout, SHAPE, fineness=1)


def cut_batch(rng: Generator, real: list[RealTop], rendered: bank.Bank) -> tuple[Tensor, Tensor]:
    """Cut-outs and their recorded cuts."""
    tops, drawn = [augment.pick(rng, real) for _ in range(REAL)], rendered.draw(rng, RENDERED)
    enlarged = F.interpolate(drawn["cutout"], SHAPE, mode="bilinear")
    cuts = np.concatenate([[top.cut for top in tops], drawn["cut"].numpy()])
    return torch.cat([stacked([_real_example(rng, top) for top in tops]), enlarged]), torch.from_numpy(cuts)


def cut_losses(reader: CutReader, batch: tuple[Tensor, Tensor], device: str) -> dict[str, Tensor]:
    cutouts, cuts = (x.to(device) for x in batch)
    with mixed_precision(device):
        kinds, hangs = reader(cutouts).flatten(1).float().split([len(KINDS), 1], 1)
    return {
        "sleeve": F.cross_entropy(kinds, kind_of(cuts[:, 1]), label_smoothing=0.05),
        "hangs": 0.5 * F.binary_cross_entropy_with_logits(hangs, cuts[:, 3:]),
    }
