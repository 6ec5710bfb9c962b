"""Photos of real tops as the app would cut them out, each with its sleeve length and kind of hem."""

import csv
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
import torch
from numpy.random import Generator

from weft_training.real_fit import TopFitter
from weft_training.render import bank
from weft_training.render.product import FILL
from weft_training.segment import augment, sources
from weft_training.segment.network import READER_SIZE, Reader

# Model-labelled from contact sheets of the training photos. Those that show no whole, upright top are left out.
CUTS = Path(__file__).with_name("cuts.csv")
SLEEVES = {"none": 0, "cap": 0.19, "short": 0.34, "three-quarter": 0.68, "long": 1}
MOST_TRIES = 100


@dataclass(frozen=True)
class RealTop:
    cutout: np.ndarray  # [H, W, 4], not premultiplied
    cut: np.ndarray  # as in `bank.top_record`


@torch.no_grad()
def _cut_out(photo: np.ndarray, mask: np.ndarray, reader: Reader) -> np.ndarray:
    """The teachers' mask, less what the reader takes for the inside of the collar."""
    left, top, width, height = cv2.boundingRect(mask)
    size, centre = (READER_SIZE, READER_SIZE), np.array([left + width / 2, top + height / 2])
    matrix = augment.placement(centre, 0.85 * READER_SIZE / max(width, height), 0, size, mirror=False)
    rgb = augment.to_float(cv2.warpAffine(cv2.blur(photo, (2, 2)), matrix, size, borderMode=cv2.BORDER_REPLICATE))
    garment, collar = (cv2.blur(x, (7, 7)) for x in reader(torch.from_numpy(rgb).permute(2, 0, 1)[None])[0][0].numpy())
    return np.dstack(
        [rgb, augment.to_float(cv2.warpAffine(mask, matrix, size)) * (3.5 - 6 * collar / (garment + 0.01)).clip(0, 1)]
    )


def load_real_tops(data: Path, work: Path, reader: Reader) -> list[RealTop]:
    with CUTS.open() as table:
        cuts = {row["image"]: row for row in csv.DictReader(table)}
    tops = []
    for garment in sources.garments(data):
        row, mask = cuts.get(garment.path.stem), work / f"labelled/garments/{garment.path.stem}.png"
        if row and mask.exists():
            cutout = _cut_out(sources.read_rgb(garment.path), sources.read_rgb(mask)[..., 0].copy(), reader)
            cut = [1, SLEEVES[row["sleeve"]], row["hem"] == "cropped", row["hem"] == "hanging"]
            tops.append(RealTop(cutout, np.array(cut, np.float32)))
    if not tops:
        raise FileNotFoundError("The garments have no masks. Run label-garments first.")
    return tops


def in_frame(cutout: np.ndarray, shape: bank.Shape, fill: float = FILL, fineness: int = 4) -> np.ndarray:
    """A premultiplied cut-out in the garment frame, placed as the app's `frameOf` places it. `fineness` is the oversampling."""
    left, top, width, height = cv2.boundingRect((cutout[..., 3] > 0.5).view(np.uint8))
    size = (shape[1] * fineness, shape[0] * fineness)
    scale, centre = fill * min(size[0] / width, size[1] / height), np.array([left + (width - 1) / 2, top + (height - 1) / 2])
    placed = cv2.warpAffine(cutout, augment.placement(centre, scale, 0, size, mirror=False), size)
    return cv2.resize(placed, shape[::-1], interpolation=cv2.INTER_AREA)


def varied(rng: Generator, cutout: np.ndarray, shape: bank.Shape, fineness: int = 4) -> np.ndarray:
    """Turned, stretched and recoloured a little."""
    turn, stretch, size = rng.normal(0, 2.5), np.exp(rng.normal(-0.03, 0.08)), (READER_SIZE + 48,) * 2
    matrix = augment.placement(np.full(2, READER_SIZE / 2), 1, turn, size, mirror=rng.random() < 0.5, stretch=stretch)
    rgb = augment.camera(rng, cutout[..., rng.permutation(3)] ** np.float32(np.exp(rng.normal(-0.1, 0.35))), 1.5)
    turned = cv2.warpAffine(np.dstack([rgb * cutout[..., 3:], cutout[..., 3]]), matrix, size)
    return in_frame(turned, shape, FILL * rng.uniform(0.97, 1.02), fineness)


def real_top(rng: Generator, shape: bank.Shape, tops: list[RealTop], fitter: TopFitter) -> bank.Record:
    for _ in range(MOST_TRIES):
        top = augment.pick(rng, tops)
        if record := fitter.fit(varied(rng, top.cutout, shape), top.cut):
            return record
    raise OSError("The real tops are like none of the rendered ones. Render more with `weft-train generate`.")
