"""The reader's losses, and its figures on the test-only pictures."""

from pathlib import Path

import cv2
import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor

from weft_training.loop import mixed_precision
from weft_training.render.raster import to_bytes
from weft_training.segment import sources
from weft_training.segment.augment import to_float
from weft_training.segment.network import OTHER, PERSON, TOP, Reader
from weft_training.segment.reader_data import SIZE, ReaderData
from weft_training.segment.sheets import stacked


def reader_batch(data: ReaderData, seed: tuple[int, int], count: int) -> list[Tensor]:
    """Pictures and masks in bytes, which masks are known, and the kinds."""
    rng = np.random.default_rng(seed)
    examples = [data.example(rng) for _ in range(count)]
    return [
        stacked([to_bytes(example.picture) for example in examples]),
        stacked([to_bytes(example.masks) for example in examples]),
        torch.tensor([example.known for example in examples]),
        torch.tensor([example.kind for example in examples]),
    ]


def reader_losses(reader: Reader, batch: list[Tensor], device: str) -> dict[str, Tensor]:
    pictures, wanted, known, kinds = (x.to(device) for x in batch)
    pictures, wanted = pictures / 255, F.avg_pool2d(wanted / 255, 2).contiguous()
    with mixed_precision(device):
        masks, kind = reader.logits(pictures)
    masks = masks.float().contiguous()
    near_edge = (F.avg_pool2d(wanted, 5, 1, 2, count_include_pad=False) - wanted).abs()
    errors = (F.binary_cross_entropy_with_logits(masks, wanted, reduction="none") * (1 + 8 * near_edge)).mean((2, 3))
    seen = masks.sigmoid()
    dice = 1 - (2 * (seen * wanted).sum((2, 3)) + 20) / ((seen + wanted).sum((2, 3)) + 20)
    garment, collar = ((errors * errors.new_tensor([3, 12]) + dice) * known).mean(0)
    return {"garment": garment, "collar": collar, "kind": 0.4 * F.cross_entropy(kind.float(), kinds, label_smoothing=0.03)}


def squared(photos: list[Path]) -> Tensor:
    """Photos as the app first shows them to the reader: whole, with their border pixels repeated to fill a square."""

    def square(rgb: np.ndarray) -> np.ndarray:
        rows, columns = (max(rgb.shape[:2]) - side for side in rgb.shape[:2])
        padded = cv2.copyMakeBorder(rgb, rows // 2, rows - rows // 2, columns // 2, columns - columns // 2, cv2.BORDER_REPLICATE)
        return to_float(cv2.resize(padded, SIZE, interpolation=cv2.INTER_AREA))

    return stacked([square(sources.read_rgb(photo)) for photo in photos])


@torch.no_grad()
def measure_reader(reader: Reader, data: Path) -> dict[str, str]:
    """How many test-only pictures of each sort are given the right kind."""
    garments = sources.garments(data, test=True)
    sorts = {
        "tops": ([garment.path for garment in garments if garment.is_top], TOP),
        "other garments": ([garment.path for garment in garments if not garment.is_top], OTHER),
        "street photos": (sources.street_photos(data, test=True), PERSON),
        "portraits": (sources.portraits(data, test=True), PERSON),
        "studio tops": (sorted((data / "studio/cloth").glob("*.jpg")), TOP),
        "studio people": (sorted((data / "studio/image").glob("*.jpg")), PERSON),
    }
    return {
        name: f"{sum(int(reader(squared([photo]))[1].argmax() == kind) for photo in photos)} of {len(photos)}"
        for name, (photos, kind) in sorts.items()
    }
