"""The parser's losses, and its figures on labelled photos."""

import cv2
import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor

from weft_training.labels import Label
from weft_training.loop import mixed_precision
from weft_training.render.raster import to_bytes
from weft_training.segment.network import Parser
from weft_training.segment.parser_data import ParserData
from weft_training.segment.people import Person, View, plain_view
from weft_training.segment.sheets import stacked

# A missed piece of the old top shows in every picture, and so does a hand that the new top covers.
CLASS_WEIGHTS = {Label.BACKGROUND: 0.7, Label.TOP: 1.3, Label.SKIN: 1.4, Label.HAND: 1.8, Label.HAIR: 1.3}
EDGE_WEIGHT = 2.5


def packed(views: list[View]) -> dict[str, Tensor]:
    """In bytes, which pass quickly between processes and to a GPU."""
    return {
        "maps": stacked([to_bytes(np.dstack([view.photo, view.silhouette])) for view in views]),
        "marks": stacked([np.dstack([view.inside, view.labels]) for view in views]),
        "landmarks": torch.from_numpy(np.stack([view.landmarks for view in views])).float(),
    }


def unpacked(batch: dict[str, Tensor], device: str) -> tuple[list[Tensor], Tensor]:
    """The parser's inputs in order, and the labels. All are zero outside the photo."""
    inside, labels = batch["marks"].to(device).split(1, 1)
    photo, silhouette = (batch["maps"].to(device) * inside / 255).split([3, 1], 1)
    return [photo, inside.float(), silhouette, batch["landmarks"].to(device)], labels * inside


def as_batch(views: list[View], device: str) -> tuple[list[Tensor], Tensor]:
    return unpacked(packed(views), device)


def parser_batch(data: ParserData, seed: tuple[int, int], count: int) -> dict[str, Tensor]:
    rng = np.random.default_rng(seed)
    views = [data.example(rng) for _ in range(count)]
    return packed(views) | {"edges": stacked([_edges(view.labels)[..., None] for view in views])}


def _edges(labels: np.ndarray) -> np.ndarray:
    return cv2.morphologyEx(labels, cv2.MORPH_GRADIENT, np.ones((5, 5), np.uint8)) > 0


def parser_losses(parser: Parser, batch: dict[str, Tensor], device: str) -> dict[str, Tensor]:
    inputs, labels = unpacked(batch, device)
    by_class = torch.tensor([CLASS_WEIGHTS.get(label, 1) for label in Label], device=device)
    weights = by_class[labels.long()] * (1 + (EDGE_WEIGHT - 1) * batch["edges"].to(device))
    with mixed_precision(device):
        logits = parser.logits(*inputs)
    # The logits have half the labels' size, so each answers for four pixels.
    labels, weights = F.pixel_unshuffle(labels, 2).long(), F.pixel_unshuffle(weights, 2)
    log_classes = logits.float().contiguous().log_softmax(1)
    wanted = torch.zeros_like(log_classes).scatter_add_(1, labels, weights / 4)
    shares, classes = wanted / wanted.sum(1, keepdim=True), log_classes.exp()
    dice = 1 - (2 * (classes * shares).sum((0, 2, 3)) + 50) / ((classes + shares).sum((0, 2, 3)) + 50)
    return {"entropy": -(wanted * log_classes).sum(1).mean(), "dice": 0.5 * dice.mean()}


@torch.no_grad()
def measure_parser(parser: Parser, people: list[Person]) -> dict[str, float]:
    """Each class's IoU and the top's recall, over all pixels of the windows that lie inside the photos."""
    confusion = torch.zeros(len(Label), len(Label))
    for person in people:
        inputs, labels = as_batch([plain_view(person)], "cpu")
        pairs = (labels * len(Label) + parser(*inputs).argmax(1, keepdim=True))[inputs[1] > 0]
        confusion += pairs.bincount(minlength=len(Label) ** 2).view_as(confusion)
    right = confusion.diag()
    overlaps = right / (confusion.sum(0) + confusion.sum(1) - right)
    figures = {label.name.lower(): overlaps[label] for label in Label} | {"top recall": (right / confusion.sum(1))[Label.TOP]}
    return {"photos": len(people)} | {name: round(value.item(), 3) for name, value in figures.items()}
