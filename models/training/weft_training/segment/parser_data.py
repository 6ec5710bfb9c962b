"""The parser's training pictures: real people, reframed and repainted until only shape and context tell the classes apart."""

from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from weft_training.labels import Label
from weft_training.pose import HIPS, MIRRORED, NOSE, SHOULDERS
from weft_training.render import fabric
from weft_training.segment import augment, sources
from weft_training.segment.augment import blend, feather, pick
from weft_training.segment.borrowing import borrow_cloth, borrow_thing, surroundings
from weft_training.segment.network import PARSER_HEIGHT
from weft_training.segment.outfits import (
    chair_back,
    crop_top,
    hang_tail,
    hold_phone,
    trimmings,
    wear_bracelet,
    wrap_head,
    wrap_neck,
)
from weft_training.segment.people import SIZE, STORED_WINDOW_HEIGHT, Person, View, load_people, view
from weft_training.segment.street_labels import middle, torso_length

CLOTHS, CLOTH_SIZE = 500, 224
PORTRAIT_SHARE = 0.22
MODEL_LABELLED_ODDS = 0.4
"""In the street, where those labels often miss a bag or a waistband."""


def bare_share(person: Person) -> float:
    """How much of the upper body is skin."""
    upper = person.labels[: max(1, int(middle(person.points, HIPS)[1]))]
    skin = (upper == Label.SKIN).sum()
    return skin / (skin + (upper == Label.TOP).sum() + 1)


def shows_waistband(person: Person) -> bool:
    x, y = (0.85 * middle(person.points, HIPS) + 0.15 * middle(person.points, SHOULDERS)).astype(int).clip(0)
    return bool((person.labels[y : y + 1, x : x + 1] == Label.LOWER).any())


def cut_off(rng: Generator, seen: View) -> None:
    """Ends the photo at the chest, at the arms or through the head, as selfies and shop photos do."""
    points = seen.landmarks * SIZE
    shoulders, torso = middle(points, SHOULDERS), torso_length(points)
    selfie = rng.random() < 0.22
    if selfie or rng.random() < 0.3:
        seen.inside[max(0, int(shoulders[1] + torso * (rng.uniform(0.12, 0.9) if selfie else rng.uniform(0.9, 1.4)))) :] = 0
    if rng.random() < (0.7 if selfie else 0.15):
        left, right = (shoulders[0] + torso * rng.uniform(0.38, 0.75, 2) * [-1, 1]).clip(0).astype(int)
        seen.inside[:, :left] = seen.inside[:, right:] = 0
    if rng.random() < 0.18:
        seen.inside[: max(0, int(points[NOSE, 1] + torso * rng.uniform(-0.35, 0.12)))] = 0


def unsettle_pose(rng: Generator, seen: View) -> None:
    """MediaPipe's errors: small on the body, large where it guesses past the photo's edge."""
    x, y = (seen.landmarks * SIZE).astype(int).clip(0, np.array(SIZE) - 1).T
    errors = np.where(seen.inside[y, x, None] > 0, rng.uniform(0.002, 0.012), 0.05)
    seen.landmarks += rng.normal(0, 1, seen.landmarks.shape) * errors
    seen.landmarks[list(HIPS), 1] += rng.normal(0, 0.015)
    if rng.random() < 0.25:
        slips = 0.3 * augment.smooth_noise(rng, SIZE, 7) + rng.normal(0, 0.1)
        seen.silhouette = ((cv2.blur(seen.silhouette, (21, 21)) + slips.clip(-0.6, 0.4) - 0.5) * 4 + 0.5).clip(0, 1)


def retone(rng: Generator, photo: np.ndarray, mask: np.ndarray, colour: np.ndarray) -> np.ndarray:
    """The masked part moved towards a colour, keeping its texture."""
    mean = np.array(cv2.mean(photo, mask.view(np.uint8))[:3]) + 0.02
    gains = (colour / mean).clip(0.2, 2.2) ** rng.uniform(0.6, 1)
    return blend(photo, cv2.transform(photo, np.diag(gains)), feather(mask))


class ParserData:
    def __init__(self, data: Path, work: Path, workers: int = 0) -> None:
        self.street, self.portraits = (load_people(x(data), work, workers) for x in (sources.street_photos, sources.portraits))
        if not all(person.labels.any() for person in self.portraits):
            raise FileNotFoundError("The portraits have no labels. Run label-people first.")
        # Most people in the street photos wear coats; most shoppers do not.
        odds = np.array([1 + 14 * min(bare_share(person), 0.3) + 1.5 * shows_waistband(person) for person in self.street])
        odds *= [MODEL_LABELLED_ODDS if person.model_labelled else 1 for person in self.street]
        self.odds = odds / odds.sum()
        self.scenes = [sources.read_small(path, 288) for path in sources.scenes(data)]
        self.artwork = self.scenes + [sources.read_small(path, 96) for path in sources.portraits(data)[::3]]
        rng, materials = np.random.default_rng(0), fabric.load_materials(data)
        cloths = (fabric.fabric(rng, CLOTH_SIZE, materials) for _ in range(CLOTHS))
        printed = (fabric.add_print(rng, cloth, materials) if rng.random() < 0.5 else cloth for cloth in cloths)
        self.cloths = [(cloth * 255).astype(np.uint8) for cloth in printed]
        self.chests = [sources.read_small(garment.path, 256) for garment in sources.garments(data) if garment.is_top]

    def framed(self, rng: Generator, portrait: bool) -> tuple[Person, View]:
        person = pick(rng, self.portraits) if portrait else self.street[rng.choice(len(self.street), p=self.odds)]
        scale, mirror = PARSER_HEIGHT / STORED_WINDOW_HEIGHT * np.exp(rng.normal(0.02, 0.1)), rng.random() < 0.5
        centre, stretch = person.window_centre + rng.normal(0, 9, 2), rng.uniform(0.92, 1.3 if not portrait else 1.1)
        seen = view(person, augment.placement(centre, scale, rng.normal(0, 4), SIZE, mirror=mirror, stretch=stretch))
        if mirror:
            seen.landmarks = seen.landmarks[MIRRORED]
        return person, seen

    def borrow(self, rng: Generator, seen: View) -> None:
        def lender() -> View:
            return self.framed(rng, portrait=False)[1]

        for label, share in ((Label.TOP, 0.35), (Label.LOWER, 0.25)):
            if rng.random() < share:
                borrow_cloth(rng, seen, lender(), label)
        if rng.random() < 0.15:
            borrow_thing(rng, seen, lender())
        if rng.random() < 0.12:
            seen.photo = blend(surroundings(rng, lender()), seen.photo, feather(seen.labels != Label.BACKGROUND))

    def accessorise(self, rng: Generator, seen: View) -> None:
        def scarf(black_share: float) -> np.ndarray:
            colour = np.full(3, rng.uniform(0.04, 0.15)) if rng.random() < black_share else fabric.colour(rng)
            plain = augment.tint(np.ones_like(seen.silhouette), colour)
            return plain if rng.random() < 0.7 else augment.random_crop(rng, pick(rng, self.cloths), SIZE)

        if (draw := rng.random()) < 0.05:
            wrap_head(rng, seen, scarf(0))
        elif draw < 0.13:
            wrap_neck(rng, seen, scarf(0.4))
        if rng.random() < 0.07:
            seen.photo = blend(seen.photo, scarf(0), feather(chair_back(rng, seen)))
        if rng.random() < 0.3:
            wear_bracelet(rng, seen)
        if rng.random() < 0.18:
            hold_phone(rng, seen)

    def example(self, rng: Generator) -> View:
        portrait = rng.random() < PORTRAIT_SHARE
        person, seen = self.framed(rng, portrait)
        if not portrait and rng.random() < 0.3 and bare_share(person) > 0.2:
            crop_top(rng, seen)
        self.borrow(rng, seen)
        self.repaint(rng, seen)
        self.accessorise(rng, seen)
        if not portrait:
            cut_off(rng, seen)
        unsettle_pose(rng, seen)
        seen.photo = augment.camera(rng, seen.photo)
        return seen

    def cloth(self, rng: Generator, points: np.ndarray) -> np.ndarray:
        """Cloth that fills the window, with its print on the chest."""
        draw, torso = rng.random(), torso_length(points)
        chest = 0.62 * middle(points, SHOULDERS) + 0.38 * middle(points, HIPS)
        if draw < 0.3:
            cloth = augment.tint(np.ones(SIZE[::-1], np.float32), augment.cloth_colour(rng))
        else:
            if draw < 0.75:
                source, across, height = pick(rng, self.cloths), rng.uniform(1.6, 2.4), 0.42
            else:
                # The middle of a real top, with a real print.
                photo = pick(rng, self.chests)
                rows, columns = photo.shape[:2]
                source, across, height = photo[rows * 3 // 10 : rows * 7 // 10, columns // 3 : columns * 2 // 3], 0.55, 0.4
            origin = np.array([0.5, height]) * source.shape[1::-1]
            matrix = augment.placement(origin, across * torso / source.shape[1], rng.normal(0, 4), SIZE, mirror=False)
            matrix[:, 2] += chest - np.array(SIZE) / 2
            cloth = augment.to_float(cv2.warpAffine(source, matrix, SIZE, borderMode=cv2.BORDER_REFLECT))
        return augment.add_print(rng, cloth, pick(rng, self.artwork), chest, 0.5 * torso) if rng.random() < 0.15 else cloth

    def repaint(self, rng: Generator, seen: View) -> None:
        photo, labels = seen.photo, seen.labels
        top, lower = labels == Label.TOP, labels == Label.LOWER
        one_colour = rng.random() < 0.2
        if rng.random() < 0.45:
            # Dark skin beside black cloth is the hardest to tell from it.
            tone = np.array(augment.DARK_SKIN) * rng.uniform(0.8, 1.9) if one_colour else augment.skin_colour(rng)
            photo = retone(rng, photo, (labels >= Label.SKIN) & (labels <= Label.HAND), tone)
        if rng.random() < 0.15:
            photo = retone(rng, photo, labels == Label.HAIR, augment.skin_colour(rng) * rng.uniform(0.3, 1))
        if one_colour:
            # Top and lower garment in one colour, often black: only the waistband and the cloth tell them apart.
            colour = augment.cloth_colour(rng) if rng.random() < 0.5 else rng.uniform(0.08, 0.18) + rng.normal(0, 0.008, 3)
            paints = [
                (mask, augment.tint(np.ones_like(seen.silhouette), colour * rng.uniform(0.8, 1.2))) for mask in (top, lower)
            ]
        else:
            paints = []
            if rng.random() < 0.45:
                if rng.random() < 0.15:
                    hang_tail(rng, seen)
                    lower = labels == Label.LOWER
                paints.append((labels == Label.TOP, self.cloth(rng, seen.landmarks * SIZE)))
            if rng.random() < 0.2:
                paints.append((lower, augment.random_crop(rng, pick(rng, self.cloths), SIZE)))
            elif rng.random() < 0.08:
                paints.append((lower, augment.tint(np.ones_like(seen.silhouette), augment.skin_colour(rng))))
            elif rng.random() < 0.2:
                paints.append((lower, augment.tint(np.ones_like(seen.silhouette), fabric.colour(rng))))
        if rng.random() < 0.27:
            bright = rng.permutation([rng.uniform(0.7, 1), rng.uniform(0.1, 0.9), rng.uniform(0.05, 0.3)])
            colour = (bright if rng.random() < 0.5 else np.sort(bright)[::-1]) if rng.random() < 0.55 else fabric.colour(rng)
            paints.append((trimmings(rng, labels), augment.tint(np.ones_like(seen.silhouette), colour)))
        for mask, cloth in paints:
            photo = blend(photo, augment.lit(cloth, augment.shading(rng, photo, mask)), feather(mask))
        if rng.random() < 0.45:
            figure = feather(labels != Label.BACKGROUND)
            plain = rng.random() < 0.7
            backdrop = augment.plain_backdrop(rng, SIZE) if plain else augment.random_crop(rng, pick(rng, self.scenes), SIZE)
            if rng.random() < 0.3:
                backdrop = augment.cast_shadow(rng, backdrop, figure)
            photo = blend(backdrop, photo, figure)
        seen.photo = photo
