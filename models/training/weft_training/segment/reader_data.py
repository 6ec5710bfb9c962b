"""The reader's training pictures: real and rendered tops on many backdrops, other things, and people."""

import json
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator
from tqdm import tqdm

from weft_training.labels import Label
from weft_training.render.fabric import fabric, load_materials
from weft_training.render.product import product_shot
from weft_training.render.raster import to_bytes
from weft_training.segment import augment, sources
from weft_training.segment.augment import blend, pick
from weft_training.segment.network import OTHER, PERSON, READER_SIZE, TOP
from weft_training.segment.street_labels import read_annotation
from weft_training.segment.trims import with_white_parts
from weft_training.workers import in_workers

SIZE = (READER_SIZE, READER_SIZE)
RENDERED_TOPS, BEDSPREADS = 3000, 400
# Model-labelled: for some of the garment photos, the front edge of the neck opening from one shoulder to the other, in
# pixels. An empty line means that nothing of the inside shows.
NECKLINES = Path(__file__).with_name("necklines.json")


@dataclass(frozen=True)
class Subject:
    """Something to photograph, shrunk to about the size at which the reader sees it."""

    rgb: np.ndarray
    masks: np.ndarray  # uint8 [H, W, 2]: the whole subject, and the inside of its collar
    box: np.ndarray  # left, top, width, height
    kind: int
    collar_known: bool
    rendered: bool = False


@dataclass(frozen=True)
class Example:
    picture: np.ndarray
    masks: np.ndarray  # float32 [H, W, 2]
    known: tuple[bool, bool]  # whether each mask may be learnt from
    kind: int


def subject(rgb: np.ndarray, alpha: np.ndarray, collar: np.ndarray | None, kind: int) -> Subject:
    box = np.array(cv2.boundingRect((alpha > 0.5).astype(np.uint8)))
    scale = min(1, 250 / box[2:].max())
    masks = (np.dstack([alpha, np.zeros_like(alpha) if collar is None else collar]) * 255).astype(np.uint8)
    rgb, masks = (cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA) for image in (rgb, masks))
    return Subject(rgb, masks, box * scale, kind, collar is not None)


def collar_inside(mask: np.ndarray, neckline: list[list[int]]) -> np.ndarray:
    """The part of a garment's mask that lies above its front neckline."""
    if not neckline:
        return np.zeros_like(mask)
    outline = np.array([[neckline[0][0], 0], *neckline, [neckline[-1][0], 0]], np.int32)
    return mask & (cv2.fillPoly(np.zeros(mask.shape, np.uint8), [outline], (1,)) > 0)


def real_garments(data: Path, labelled: Path) -> list[Subject]:
    necklines, found = json.loads(NECKLINES.read_text()), []
    for garment in sources.garments(data):
        path = labelled / f"garments/{garment.path.stem}.png"
        if path.exists():
            mask = sources.read_rgb(path)[..., 0] > 0
            neckline = necklines.get(path.stem) if garment.is_top else []
            collar = None if neckline is None else collar_inside(mask, neckline)
            found.append(subject(sources.read_rgb(garment.path), mask, collar, TOP if garment.is_top else OTHER))
    return found


def rendered_top(data: Path, labelled: Path, index: int) -> Subject:
    """A product shot, kept in a file because it costs as much as several training steps on it."""
    path = labelled / f"rendered/{index}.png"
    if not path.exists():
        shot = product_shot(np.random.default_rng([RENDERED_TOPS, index]), READER_SIZE, load_materials(data))
        masks = np.dstack([shot.alpha, shot.inner, shot.inner])
        sources.write_picture(path, to_bytes(np.hstack([shot.rgb, masks])))
    rgb, masks = np.hsplit(sources.read_rgb(path), 2)
    return subject(np.ascontiguousarray(rgb), masks[..., 0] / 255, masks[..., 1] / 255, TOP)


def bare_corners(photo: np.ndarray, mask: np.ndarray) -> list[np.ndarray]:
    """The corners of a garment's photo that show only the bed, floor or door behind it."""
    found = []
    for turn in (np.s_[:, :], np.s_[::-1, :], np.s_[:, ::-1], np.s_[::-1, ::-1]):
        rows, columns = np.nonzero(mask[turn])
        side = int(np.maximum(rows / 1.5, columns).min(initial=min(mask.shape))) - 4
        if side > 0.15 * min(mask.shape):
            found.append(np.ascontiguousarray(photo[turn][: side * 3 // 2, :side]))
    return found


def street_subjects(photo: Path, rng: Generator) -> list[Subject]:
    """The person, whole or from the head to somewhere under the chest; and their trousers or skirt, if these show well."""
    labels = read_annotation(photo)
    if labels is None:
        return []
    rgb, figure = sources.read_rgb(photo), labels != Label.BACKGROUND
    _, top, _, height = cv2.boundingRect(figure.astype(np.uint8))
    rows = np.s_[top + round(height * pick(rng, (0, 0, 0.08))) : top + round(height * rng.uniform(0.4, 1.05))]
    found = [subject(rgb[rows], figure[rows], None, PERSON)]
    lower = labels == Label.LOWER
    if lower.sum() > 0.36 * figure.sum():
        found.append(subject(rgb, lower, np.zeros_like(lower), OTHER))
    return found


def draw_hanger(rng: Generator, picture: np.ndarray, alpha: np.ndarray) -> None:
    _, top, width, _ = cv2.boundingRect((alpha > 0.5).astype(np.uint8))
    if width < 20:
        return
    x, y = np.nonzero(alpha[top : top + 12] > 0.5)[1].mean(), top - width * rng.uniform(0, 0.05)
    colour, hook = augment.cloth_colour(rng).tolist(), width * rng.uniform(0.025, 0.05)
    arms = np.array([x, y]) + width * np.array([[-0.26, 0.12], [0, 0], [0.26, 0.12]])
    turn = np.linspace(0.5 * np.pi, -np.pi, 9)
    curl = np.vstack([[x, y], np.column_stack([x + hook * np.cos(turn), y - hook * (2.5 - np.sin(turn))])])
    layer = np.zeros(alpha.shape, np.uint8)
    for line, thickness in ((arms, rng.integers(1, 9)), (curl, rng.integers(1, 3))):
        cv2.polylines(layer, [line.astype(np.int32)], False, (255,), int(thickness), cv2.LINE_AA)
    picture[:] = blend(picture, augment.tint(np.ones_like(alpha), colour), augment.to_float(layer))


def crop_sleeves(rng: Generator, picture: np.ndarray, masks: np.ndarray) -> None:
    """Ends the photo within the garment's sides. The app repeats a photo's border to fill its square."""
    left, _, width, _ = cv2.boundingRect((masks[..., 0] > 0.5).astype(np.uint8))
    first, last = (left + width * (np.array([0, 1]) + rng.uniform(-0.04, 0.12, 2) * [1, -1])).astype(int).clip(0, READER_SIZE - 1)
    picture[:, :first], picture[:, last + 1 :] = picture[:, first, None], picture[:, last, None]
    masks[:, :first] = masks[:, last + 1 :] = 0


class ReaderData:
    def __init__(self, data: Path, labelled: Path, workers: int = 0) -> None:
        rng, garments = np.random.default_rng(0), real_garments(data, labelled)
        street = [found for photo in sources.street_photos(data)[:500] for found in street_subjects(photo, rng)]
        shots = in_workers(partial(rendered_top, data, labelled), range(RENDERED_TOPS), workers)
        self.rendered = [replace(shot, rendered=True) for shot in tqdm(shots, "product shots", RENDERED_TOPS, disable=None)]
        self.traced = [item for item in garments if item.kind == TOP and item.collar_known]
        self.untraced = [item for item in garments if not item.collar_known]
        self.others = [item for item in garments if item.kind == OTHER]
        # Where the teachers failed, the picture is a hard one, and its kind is still known.
        self.unmasked = [
            (sources.read_small(garment.path, READER_SIZE), TOP if garment.is_top else OTHER)
            for garment in sources.garments(data)
            if not garment.is_top or not (labelled / f"garments/{garment.path.stem}.png").exists()
        ]
        self.legwear = [item for item in street if item.kind == OTHER]
        self.people = [item for item in street if item.kind == PERSON]
        self.portraits = [sources.read_small(path, READER_SIZE) for path in sources.portraits(data)]
        self.scenes = [sources.read_small(path, 320) for path in sources.scenes(data)]
        self.floors = self.scenes + [sources.read_rgb(path) for path in sources.fabrics(data)]
        self.corners = [corner for item in garments for corner in bare_corners(item.rgb, item.masks[..., 0])]
        self.bedspreads = [to_bytes(fabric(rng, 192, load_materials(data))) for _ in range(BEDSPREADS)]

    def busy_backdrop(self, rng: Generator) -> np.ndarray:
        if (draw := rng.random()) < 0.35:
            return augment.random_crop(rng, pick(rng, self.floors), SIZE)
        if draw < 0.75:
            corner = pick(rng, self.corners)
            matrix = augment.placement(rng.uniform(0, 50, 2), rng.uniform(0.9, 1.8), rng.normal(0, 8), SIZE, mirror=False)
            return augment.to_float(cv2.warpAffine(corner, matrix, SIZE, borderMode=cv2.BORDER_REFLECT))
        creases = 1 - rng.uniform(0, 0.25) * np.exp(-np.abs(6 * augment.smooth_noise(rng, SIZE, int(rng.integers(3, 9)))))
        return augment.lit(augment.random_crop(rng, pick(rng, self.bedspreads), SIZE, (1, 4)), creases)

    def example(self, rng: Generator) -> Example:
        nothing = np.zeros((*SIZE, 2), np.float32)
        # Each source with its share, and how often it keeps its own backdrop.
        choices = (
            (self.traced, 0.37, 0.45),
            (self.untraced, 0.1, 0.7),
            (self.rendered, 0.25, 0),
            (self.others, 0.1, 0.45),
            (self.legwear, 0.02, 0),
            (self.people, 0.07, 0.35),
        )
        draw = rng.random()
        for subjects, share, own_backdrop in choices:
            if (draw := draw - share) < 0 and subjects:
                return self.photograph(rng, pick(rng, subjects), relay=rng.random() >= own_backdrop)
        if (draw := rng.random()) < 0.72:
            photo, kind = pick(rng, self.unmasked) if draw < 0.55 else (pick(rng, self.portraits), PERSON)
            picture = augment.random_crop(rng, photo, SIZE, (0.7, 1.15), cv2.BORDER_REPLICATE)
            return Example(augment.camera(rng, picture), nothing, (False, False), kind)
        empty = (
            augment.plain_backdrop(rng, SIZE) if rng.random() < 0.2 else augment.random_crop(rng, pick(rng, self.floors), SIZE)
        )
        return Example(augment.camera(rng, empty), nothing, (True, True), OTHER)

    def photograph(self, rng: Generator, item: Subject, *, relay: bool) -> Example:
        # The app's second look, which makes the cut-out, is at a garment that fills 85% of the square.
        fill = rng.uniform(0.76, 0.95) if rng.random() < 0.82 else rng.uniform(0.25, 1.05)
        longest = item.box[2:].max()
        centre = item.box[:2] + item.box[2:] / 2 + rng.normal(0, 0.02 + 0.25 * max(0, 0.76 / fill - 1), 2) * longest * 0.7
        degrees = rng.normal(0, 40 if item.kind == OTHER and rng.random() < 0.3 else 4)
        matrix = augment.placement(
            centre, fill * READER_SIZE / longest, degrees, SIZE, mirror=rng.random() < 0.5, stretch=rng.uniform(0.8, 1.1)
        )
        picture = augment.to_float(cv2.warpAffine(item.rgb, matrix, SIZE, borderMode=cv2.BORDER_REPLICATE))
        masks = augment.to_float(cv2.warpAffine(item.masks, matrix, SIZE))
        if item.kind != PERSON and rng.random() < 0.4:
            picture = np.ascontiguousarray(picture[..., rng.permutation(3)])
        if relay:
            picture = self.relay(rng, item, picture, masks)
        if item.kind == TOP and rng.random() < 0.2:
            crop_sleeves(rng, picture, masks)
        known = (item.kind != PERSON, item.collar_known)
        return Example(augment.camera(rng, picture, 0.3 if relay else 1), masks, known, item.kind)

    def relay(self, rng: Generator, item: Subject, picture: np.ndarray, masks: np.ndarray) -> np.ndarray:
        """The subject on another backdrop, perhaps in another colour. Changes `masks` to match."""
        # A photo's mask is shrunk a little, or a rim of its old backdrop would give the outline away. That loses thin straps.
        alpha = masks[..., 0].copy() if item.rendered else (augment.feather(masks[..., 0], 0.8) * 2.2 - 1.2).clip(0, 1)
        collar = np.minimum(masks[..., 1], alpha)
        draw = rng.random() if item.kind != PERSON else 1
        white = rng.uniform(0.9, 0.98) if 0.06 < draw < 0.28 else None
        if draw < 0.06 and item.collar_known:
            # A flat drawing, in which the neck opening is a notch.
            alpha, collar = (augment.feather(alpha - collar, 2) * 5 - 2).clip(0, 1), np.zeros_like(alpha)
            picture = augment.tint(np.ones_like(alpha), augment.cloth_colour(rng))
        elif white:
            light = 1 + (augment.shading(rng, picture, alpha) - 1) * rng.uniform(0.1, 0.5)
            rim = rng.uniform(0, 0.12) * (1 - cv2.blur(alpha, (int(rng.integers(3, 12)),) * 2))
            picture = augment.tint(light - rim, white + rng.normal(0, 0.005, 3))
        elif draw < 0.4:
            picture = augment.tint(augment.shading(rng, picture, alpha), augment.cloth_colour(rng))
        elif draw < 0.52:
            cloth = augment.random_crop(rng, pick(rng, self.bedspreads), SIZE, (1, 1.3))
            picture = augment.lit(cloth, augment.shading(rng, picture, alpha))
        if item.kind == TOP and draw > 0.28 and alpha.max() > 0.5 and rng.random() < 0.16:
            picture, white = with_white_parts(rng, picture, alpha), 0.98
        if item.kind == TOP and rng.random() < (0.55 if draw < 0.4 else 0.08):
            picture = self.decorate(rng, picture, alpha - collar)
        if item.kind != PERSON and rng.random() < 0.3:
            # On a ghost mannequin the inside is lit differently from the front.
            picture = augment.lit(picture, 1 + collar * rng.uniform(-0.4, 0.12))
        plain = rng.random() < 0.58
        backdrop = augment.plain_backdrop(rng, SIZE) if plain else self.busy_backdrop(rng)
        if white and rng.random() < 0.7:
            backdrop = augment.tint(np.ones_like(alpha), np.full(3, min(1, white + rng.uniform(-0.02, 0.04))))
        if item.kind != PERSON and rng.random() < 0.12:
            draw_hanger(rng, backdrop, alpha)
        if rng.random() < (0.3 if plain else 0.8):
            backdrop = augment.cast_shadow(rng, backdrop, alpha)
        masks[..., 0], masks[..., 1] = alpha, collar
        return blend(backdrop, picture, alpha)

    def decorate(self, rng: Generator, picture: np.ndarray, front: np.ndarray) -> np.ndarray:
        """A top with a photo, a cut-out figure or a chevron on its chest, none of which may pass for a person or a collar."""
        left, top, width, height = cv2.boundingRect((front > 0.5).astype(np.uint8))
        chest, draw = np.array([left + width / 2, top + height * rng.uniform(0.35, 0.5)]), rng.random()
        if draw < 0.45:
            printed = augment.add_print(rng, picture, pick(rng, pick(rng, (self.portraits, self.floors))), chest, 0.5 * width)
        elif draw < 0.8:
            figure = pick(rng, pick(rng, (self.people, self.people, self.others)))
            scale = height * rng.uniform(0.3, 0.6) / figure.box[2:].max()
            matrix = augment.placement(
                figure.box[:2] + figure.box[2:] / 2, scale, 0, SIZE, mirror=False, stretch=rng.uniform(1, 1.5)
            )
            matrix[:, 2] += chest - READER_SIZE / 2
            ink, shape = (augment.to_float(cv2.warpAffine(image, matrix, SIZE)) for image in (figure.rgb, figure.masks))
            printed = blend(picture, (ink * 2 - 0.3).clip(0, 1), shape[..., 0].copy())
        else:
            printed = picture.copy()
            corners = chest + width * rng.uniform(0.12, 0.5) * np.array([[-1, -0.4], [0, rng.uniform(-0.4, 0.9)], [1, -0.4]])
            thickness = max(1, int(width * rng.uniform(0.01, 0.12)))
            cv2.polylines(printed, [corners.astype(np.int32)], rng.random() < 0.4, augment.cloth_colour(rng).tolist(), thickness)
        return blend(picture, printed, front)
