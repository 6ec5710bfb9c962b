"""From the street photos' 59 classes to the parser's labels, in two steps: by name, then by the pose."""

from enum import IntEnum
from pathlib import Path

import cv2
import numpy as np
from scipy import ndimage
from scipy.io import loadmat

from weft_training.labels import Label
from weft_training.pose import EARS, ELBOWS, HIPS, INDEX_FINGERS, MOUTH, NOSE, SHOULDERS, WRISTS

EYES, LITTLE_FINGERS = (2, 5), (17, 18)


class Vague(IntEnum):
    """Labels that only the pose or the neighbouring pixels can settle. They continue `Label`'s numbers."""

    OUTER = len(Label)  # a top, unless it hangs far below the hips
    SCARF = OUTER + 1
    BELT = OUTER + 2
    TRINKET = OUTER + 3


NAMES = {
    Label.BACKGROUND: "null",
    Label.TOP: "blazer blouse bra hoodie jacket shirt sweater sweatshirt t-shirt tie top",
    Label.SKIN: "skin",
    Label.FACE: "glasses sunglasses",
    Label.HAND: "gloves ring",
    Label.HAIR: "hair hat",
    Label.LOWER: "boots clogs flats heels jeans leggings loafers panties pants pumps sandals shoes shorts skirt sneakers socks "
    "stockings tights wedges",
    Label.THING: "bag purse wallet",
    Vague.OUTER: "bodysuit cape cardigan coat dress intimate jumper romper suit swimwear vest",
    Vague.SCARF: "scarf",
    Vague.BELT: "belt",
    Vague.TRINKET: "accessories bracelet earrings necklace watch",
}


def read_annotation(photo: Path) -> np.ndarray | None:
    """A street photo's pixels as `Label` or `Vague`, if the set has labels for it."""
    street = photo.parent.parent
    path = street / f"annotations/pixel-level/{photo.stem}.mat"
    if not path.exists():
        return None
    by_name = {name: label for label, names in NAMES.items() for name in names.split()}
    table = np.array([by_name[name.item()] for name in loadmat(street / "label_list.mat")["label_list"][0]], np.uint8)
    return table[loadmat(path)["groundtruth"]]


def filled_from_nearest(labels: np.ndarray, gaps: np.ndarray) -> np.ndarray:
    return labels[tuple(ndimage.distance_transform_edt(gaps, return_distances=False, return_indices=True))]


def middle(points: np.ndarray, pair: tuple[int, int]) -> np.ndarray:
    return points[list(pair)].mean(0)


def torso_length(points: np.ndarray) -> float:
    return float(np.linalg.norm(middle(points, HIPS) - middle(points, SHOULDERS)))


def distance_along(shape: tuple[int, ...], origin: np.ndarray, direction: np.ndarray) -> np.ndarray:
    y, x = np.ogrid[: shape[0], : shape[1]]
    return ((x - origin[0]) * direction[0] + (y - origin[1]) * direction[1]) / (np.linalg.norm(direction) + 1e-6)


def near(shape: tuple[int, ...], path: np.ndarray, radius: float) -> np.ndarray:
    return cv2.polylines(np.zeros(shape, np.uint8), [path.round().astype(np.int32)], False, (1,), max(1, round(2 * radius))) > 0


def head_region(shape: tuple[int, ...], points: np.ndarray) -> np.ndarray:
    """Everything near the head that lies above the jaw, which runs from each ear round the chin."""
    eyes, mouth, ears = middle(points, EYES), middle(points, MOUTH), middle(points, EARS)
    down = mouth - eyes
    centre = 0.65 * ears + 0.35 * points[NOSE]
    # Small faces get their eyes and mouth placed too close together, so the chin's distance is held to the head's width too.
    size = max(np.linalg.norm(down), 0.42 * np.linalg.norm(np.subtract(*points[list(EARS)])))
    down = down / (np.linalg.norm(down) + 1e-6)
    below, aside = distance_along(shape, centre, down), distance_along(shape, centre, down[::-1] * [1, -1])
    chin = mouth + 0.72 * size * down - centre
    reach = max(chin @ down, size)
    aside = aside - (chin @ (down[::-1] * [1, -1])) * (below / reach).clip(0, 1)
    return np.where(below > 0, (below / reach) ** 2 + (aside / (1.3 * size)) ** 2 < 1, below**2 + aside**2 < (2.6 * size) ** 2)


def settle(vague: np.ndarray, points: np.ndarray) -> np.ndarray:
    """`Label`s for a map of `Label`s and `Vague`s, given the 33 landmarks in its pixels."""
    labels, shape, torso = vague.copy(), vague.shape, torso_length(points)
    trinkets = labels == Vague.TRINKET
    if trinkets.any():
        labels[trinkets] = filled_from_nearest(labels, trinkets | (labels == Label.BACKGROUND))[trinkets]

    hips = middle(points, HIPS)
    below_hips = distance_along(shape, hips, hips - middle(points, SHOULDERS)) / torso
    arms = np.zeros(shape, bool)
    skin = labels == Label.SKIN
    for elbow, wrist, index, little in zip(ELBOWS, WRISTS, INDEX_FINGERS, LITTLE_FINGERS, strict=True):
        arms |= near(shape, np.array([points[elbow], 0.15 * points[elbow] + 0.85 * points[wrist]]), 0.13 * torso)
        pointing = middle(points, (index, little)) - points[wrist]
        palm = near(shape, points[wrist] + np.outer([0.5, 1.6], pointing), 0.15 * torso)
        labels[skin & palm & (distance_along(shape, points[wrist], pointing) > -0.02 * torso)] = Label.HAND
    head = head_region(shape, points)
    labels[skin & head] = Label.FACE

    outer = labels == Vague.OUTER
    if (outer & ~arms & (below_hips > 0.35)).sum() > 0.03 * torso**2:
        labels[outer & ~arms & (below_hips > 0.1)] = Label.LOWER
    belts = labels == Vague.BELT
    # A belt round a dress or a coat goes with it.
    if belts.any() and np.roll(outer & (labels != Label.LOWER), -round(0.1 * torso), 0)[belts].mean() > 0.5:
        labels[belts] = Label.TOP
    labels[labels == Vague.BELT] = Label.LOWER
    # The bib of dungarees is an upper layer.
    labels[(labels == Label.LOWER) & (below_hips < -0.6)] = Label.TOP
    wraps = np.isin(labels, (Vague.OUTER, Vague.SCARF))
    labels[wraps] = Label.TOP
    # Cloth that reaches above the eyes covers the head, and stays down to where it lies on the chest.
    eyes, shoulders = middle(points, EYES), middle(points, SHOULDERS)
    neck = np.linalg.norm(shoulders - eyes)
    above_eyes = distance_along(shape, eyes, eyes - shoulders) / neck
    if (wraps & near(shape, np.array([eyes, eyes]), 0.7 * neck) & (above_eyes > 0)).sum() > 0.03 * neck**2:
        bib = near(shape, np.array([eyes, eyes + 0.5 * (shoulders - eyes)]), 0.65 * neck)
        labels[wraps & (bib | (above_eyes > -0.7))] = Label.HAIR
    return labels
