"""Photos of people with what `weft prepare` found in them, and views of them as the parser gets them."""

import json
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from weft_training.labels import Label
from weft_training.segment.augment import placement, to_float
from weft_training.segment.network import PARSER_HEIGHT, PARSER_WIDTH
from weft_training.segment.sources import read_rgb
from weft_training.segment.street_labels import read_annotation, settle
from weft_training.workers import in_workers

SIZE = (PARSER_WIDTH, PARSER_HEIGHT)
# A little above the parser's own size, so that zooming in stays sharp and zooming out does not alias.
STORED_WINDOW_HEIGHT = 300


@dataclass(frozen=True)
class Person:
    """Places are pixel indices of `rgb`."""

    rgb: np.ndarray
    silhouette: np.ndarray
    labels: np.ndarray  # all background where the photo has none
    points: np.ndarray
    window_centre: np.ndarray
    model_labelled: bool


@dataclass
class View:
    """The parser's four inputs, and the answer."""

    photo: np.ndarray
    inside: np.ndarray
    silhouette: np.ndarray
    landmarks: np.ndarray
    labels: np.ndarray


def smoothed(labels: np.ndarray) -> np.ndarray:
    """Without the jags of the superpixels that the street photos were labelled in."""
    shares = [cv2.GaussianBlur((labels == label).astype(np.uint8) * 255, (5, 5), 1) for label in Label]
    return np.dstack(shares).argmax(-1).astype(np.uint8)


def load_person(photo: Path, prepared: Path, model_labels: Path | None = None) -> Person:
    found = json.loads(prepared.read_text())
    window = found["window"]
    scale = STORED_WINDOW_HEIGHT / window["height"]
    rgb = cv2.resize(read_rgb(photo), None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    size = rgb.shape[1::-1]
    silhouette = cv2.resize(read_rgb(prepared.with_suffix(".png"))[..., 0], size, interpolation=cv2.INTER_AREA)
    points = np.array(found["landmarks"])[:, :2] * scale - 0.5
    centre = np.array([window["x"] + window["width"] / 2, window["y"] + window["height"] / 2]) * scale - 0.5

    labels = np.zeros_like(silhouette)
    if (vague := read_annotation(photo)) is not None:
        labels = settle(cv2.resize(vague, size, interpolation=cv2.INTER_NEAREST_EXACT), points)
    elif model_labels and model_labels.exists():
        labels = settle(cv2.resize(read_rgb(model_labels)[..., 0], size, interpolation=cv2.INTER_NEAREST_EXACT), points)
        # The teacher does not know which of several people is meant.
        labels[(cv2.dilate(silhouette, np.ones((9, 9), np.uint8)) < 64) & (labels != Label.THING)] = Label.BACKGROUND
    return Person(rgb, silhouette, smoothed(labels), points, centre, vague is None)


def load_people(photos: list[Path], work: Path, workers: int = 0) -> list[Person]:
    """Those of the photos in which `weft prepare` found a person."""
    prepared = {path.stem: path for path in work.glob("prepared/*/*.json")}
    found = [(p, prepared[p.stem], work / f"labelled/people/{p.stem}.png") for p in photos if p.stem in prepared]
    people = list(in_workers(lambda n: load_person(*found[n]), range(len(found)), workers))
    if not people:
        raise FileNotFoundError(f"Nothing is prepared. Run `weft prepare --photos FOLDER --out {work}/prepared/NAME` first.")
    return people


def view(person: Person, matrix: np.ndarray) -> View:
    """The person through a 2 x 3 map into the window. The photo's rim is repeated where `inside` is 0."""
    return View(
        to_float(cv2.warpAffine(person.rgb, matrix, SIZE, borderMode=cv2.BORDER_REPLICATE)),
        cv2.warpAffine(np.ones_like(person.labels), matrix, SIZE, flags=cv2.INTER_NEAREST),
        to_float(cv2.warpAffine(person.silhouette, matrix, SIZE)),
        (person.points @ matrix[:, :2].T + matrix[:, 2] + 0.5) / SIZE,
        cv2.warpAffine(person.labels, matrix, SIZE, flags=cv2.INTER_NEAREST),
    )


def plain_view(person: Person) -> View:
    return view(person, placement(person.window_centre, PARSER_HEIGHT / STORED_WINDOW_HEIGHT, 0, SIZE, mirror=False))
