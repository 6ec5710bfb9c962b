"""Lends one person another's real cloth, bag or surroundings. A thousand photos so make many more outfits."""

import cv2
import numpy as np
from numpy.random import Generator

from weft_training.labels import Label
from weft_training.segment import augment
from weft_training.segment.augment import blend, feather
from weft_training.segment.people import SIZE, View


def _core(mask: np.ndarray) -> np.ndarray:
    return cv2.erode(mask.view(np.uint8), np.ones((5, 5), np.uint8)) > 0


def borrow_cloth(rng: Generator, seen: View, lender: View, label: Label) -> None:
    """The lender's garment, enlarged to fill this person's. Where it falls short, their own shows like another layer."""
    theirs, own = _core((lender.labels == label) & (lender.inside > 0)), seen.labels == label
    source, target = (np.array(cv2.boundingRect(mask.view(np.uint8))) for mask in (theirs, own))
    if min(*source[2:], *target[2:]) < 16:
        return
    scale = (target[2:] / source[2:] * rng.uniform(1, 1.4)).clip(0.8, 2)
    matrix = np.column_stack([np.diag(scale), target[:2] + target[2:] / 2 - scale * (source[:2] + source[2:] / 2)])
    cloth, known = (cv2.warpAffine(x, matrix, SIZE) for x in (lender.photo, theirs.astype(np.float32)))
    seen.photo = blend(seen.photo, augment.lit(cloth, augment.shading(rng, seen.photo, own)), feather(own * known))


def borrow_thing(rng: Generator, seen: View, lender: View) -> None:
    lifted = np.array([[1, 0, rng.normal(0, 15)], [0, 1, -rng.uniform(0, 40)]])
    picture, outline = (cv2.warpAffine(x, lifted, SIZE) for x in (lender.photo, feather(lender.labels == Label.THING)))
    thing = (outline > 0.7) & (seen.labels != Label.FACE) & (seen.labels != Label.HAND)
    seen.photo = blend(seen.photo, picture, feather(thing))
    seen.labels[thing] = Label.THING


def surroundings(rng: Generator, lender: View) -> np.ndarray:
    """The lender's street, moved aside so that they stand by as someone else."""
    return np.roll(lender.photo, int(SIZE[0] * rng.uniform(0.42, 0.58)), 1)
