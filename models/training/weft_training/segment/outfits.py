"""What shoppers wear and hold that the street photos seldom show, painted onto them with its labels."""

import cv2
import numpy as np
from numpy.random import Generator

from weft_training.labels import Label
from weft_training.pose import EARS, ELBOWS, HIPS, NOSE, SHOULDERS, WRISTS
from weft_training.render import fabric
from weft_training.segment import augment
from weft_training.segment.augment import blend, feather
from weft_training.segment.people import SIZE, View
from weft_training.segment.street_labels import distance_along, middle, near, torso_length


def crop_top(rng: Generator, seen: View) -> None:
    """Cuts a sleeveless top down to straps, or up above the waist, and paints the person's own skin where it was."""
    points, shape = seen.landmarks * SIZE, seen.labels.shape
    shoulders, torso = middle(points, SHOULDERS), torso_length(points)
    down = middle(points, HIPS) - shoulders
    below, aside = (distance_along(shape, shoulders, axis) / torso for axis in (down, down[::-1] * [1, -1]))
    bared, strap = np.zeros(shape, bool), np.abs(aside) - rng.uniform(0.15, 0.23)
    if rng.random() < 0.65:
        neckline = rng.uniform(0.05, 0.2) + rng.uniform(0, 0.9) * np.abs(strap)
        bared |= (below < neckline.clip(0, 0.4)) & (np.abs(strap) > rng.uniform(0.005, 0.035))
    if rng.random() < 0.55:
        bared |= below > rng.uniform(0.45, 0.72) + rng.normal(0, 0.3) * aside**2
        # Only a top that ends at the waist leaves a belly.
        if ((seen.labels == Label.TOP) & (below > 0.98)).sum() > 0.01 * torso**2:
            bared &= below < 0.4
    bared &= seen.labels == Label.TOP
    colour = np.array(cv2.mean(seen.photo, (seen.labels == Label.SKIN).view(np.uint8))[:3])
    roundness = cv2.blur((seen.labels != Label.BACKGROUND).astype(np.float32), (15, 15))
    light = 0.75 + 0.3 * roundness + 0.045 * augment.smooth_noise(rng, SIZE, 14)
    seen.photo = blend(seen.photo, augment.tint(light, colour), feather(bared))
    seen.labels[bared] = Label.SKIN


def trimmings(rng: Generator, labels: np.ndarray) -> np.ndarray:
    """The top's cuffs, its collar, or both: where it comes near skin."""
    reach = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (int(rng.integers(5, 21)),) * 2)
    skin = (labels == Label.SKIN) | (labels == Label.HAND)
    if rng.random() < 0.4:
        chin = np.nonzero(labels == Label.FACE)[0].max(initial=0)
        skin[np.s_[: chin + 28] if rng.random() < 0.6 else np.s_[chin + 28 :]] = False
    return (labels == Label.TOP) & (cv2.dilate(skin.view(np.uint8), reach) > 0)


def hold_phone(rng: Generator, seen: View) -> None:
    """Puts a phone in a raised hand, as in a mirror selfie. The hand stays in front of it."""
    points = seen.landmarks * SIZE
    torso, hands = torso_length(points), seen.labels == Label.HAND
    rows, columns = np.nonzero(hands[: max(0, int(middle(points, HIPS)[1]))])
    if not len(rows):
        return
    held = rng.integers(len(rows))
    centre = np.array([columns[held], rows[held] - 0.08 * torso])
    width, height, lenses = torso * rng.uniform(0.13, 0.2), torso * rng.uniform(0.27, 0.38), rng.integers(1, 4)
    back = np.empty((64, 32, 3), np.float32)
    back[:] = fabric.colour(rng) * np.linspace(1.1, rng.uniform(0.7, 1.1), 64)[:, None, None]
    cv2.rectangle(back, (0, 0), (31, 63), (back[0, 0] * rng.uniform(0.2, 1.3)).tolist(), 3)
    for lens in range(lenses):
        cv2.circle(back, (8 + 8 * (lens // 2), 8 + 8 * (lens % 2)), 3, (0.04, 0.04, 0.05), -1)
    matrix = augment.placement(
        np.array([15.5, 31.5]), height / 64, rng.normal(0, 16), SIZE, mirror=False, stretch=2 * width / height
    )
    matrix[:, 2] += centre - np.array(SIZE) / 2
    outline = feather(cv2.warpAffine(np.ones((64, 32), np.float32), matrix, SIZE), 1.2)
    phone = (outline > 0.6) & ~hands
    seen.photo = blend(seen.photo, cv2.warpAffine(back, matrix, SIZE, borderMode=cv2.BORDER_REPLICATE), feather(phone))
    seen.labels[phone] = Label.THING


def hang_tail(rng: Generator, seen: View) -> None:
    """Lets part of the top hang over the lower garment, as a tie, a knot or a half-tucked hem does. The top must be repainted."""
    points = seen.landmarks * SIZE
    torso, lower = torso_length(points), seen.labels == Label.LOWER
    rows, columns = np.nonzero(lower & np.roll(seen.labels == Label.TOP, 2, 0))
    if len(rows):
        root = rng.integers(len(rows))
        axes = (torso * np.array([rng.uniform(0.02, 0.16), rng.uniform(0.12, 0.4)])).astype(int).tolist()
        tail = cv2.ellipse(np.zeros_like(seen.labels), (columns[root], rows[root]), axes, rng.normal(0, 10), 0, 360, (1,), -1)
        seen.labels[lower & (tail > 0)] = Label.TOP


def wrap_head(rng: Generator, seen: View, cloth: np.ndarray) -> None:
    """Covers the hair and neck with a scarf that drapes over the shoulders and chest. All of it counts as hair."""
    points, labels = seen.landmarks * SIZE, seen.labels
    shoulders, torso = middle(points, SHOULDERS), torso_length(points)
    head, turn = middle(points, EARS) - [0, 0.04 * torso], np.linspace(0, 2 * np.pi, 16)
    crown = head + torso * rng.uniform(0.95, 1.15) * np.column_stack([0.19 * np.cos(turn), 0.24 * np.sin(turn)])
    tips = shoulders + (points[list(SHOULDERS)] - shoulders) * rng.uniform(0.55, 1.1, (2, 1)) - [0, 0.07 * torso]
    bib = shoulders + torso * np.column_stack([rng.normal(0, 0.04) + np.array([-0.12, 0.12]), rng.uniform(0, 0.35, 2)])
    hull = cv2.convexHull(np.vstack([crown, tips, bib]).astype(np.int32))
    scarf = feather(cv2.fillConvexPoly(np.zeros_like(labels), hull, (1,)), 3) + 0.08 * augment.smooth_noise(rng, SIZE, 18) > 0.5
    scarf = (scarf | (labels == Label.HAIR)) & ~np.isin(labels, (Label.FACE, Label.HAND, Label.THING))
    y, x = np.indices(labels.shape)
    rings = np.hypot(1.3 * (x - points[NOSE, 0]), y - points[NOSE, 1]) + 4 * augment.smooth_noise(rng, SIZE, 7)
    folds = 0.95 + rng.uniform(0.04, 0.16) * np.interp(rings, np.arange(0, 120, 2.5), rng.standard_normal(48))
    under = augment.cast_shadow(rng, seen.photo, feather(scarf)) if rng.random() < 0.5 else seen.photo
    seen.photo = blend(
        blend(seen.photo, under, feather(labels == Label.TOP)), augment.lit(cloth, folds.astype(np.float32)), feather(scarf)
    )
    seen.silhouette = np.maximum(seen.silhouette, feather(scarf, 2))
    labels[scarf] = Label.HAIR


def wear_bracelet(rng: Generator, seen: View) -> None:
    """A watch or bangles on a bare forearm. They keep the skin's label, or they would pass for a cuff."""
    points, side = seen.landmarks * SIZE, rng.integers(2)
    elbow, wrist, torso = points[ELBOWS[side]], points[WRISTS[side]], torso_length(points)
    up_arm, width = distance_along(seen.labels.shape, wrist, elbow - wrist) / torso, rng.uniform(0.03, 0.14)
    arm = near(up_arm.shape, np.array([wrist, elbow]), 0.09 * torso) & np.isin(seen.labels, (Label.SKIN, Label.HAND))
    if (arm & (up_arm > width + 0.05)).sum() < 0.01 * torso**2:
        return
    bangles = np.interp(up_arm, np.linspace(0, width, 6), rng.uniform(0.3, 1.3, 6)).astype(np.float32)
    glitter = bangles * (1 + rng.uniform(0, 0.4) * augment.smooth_noise(rng, SIZE, 110))
    colour = fabric.colour(rng) if rng.random() < 0.6 else np.array([0.8, 0.7, rng.uniform(0.3, 0.8)])
    seen.photo = blend(seen.photo, augment.tint(glitter, colour), feather(arm & (up_arm > 0) & (up_arm < width)))


def wrap_neck(rng: Generator, seen: View, cloth: np.ndarray) -> None:
    """A roll neck or a scarf up to the chin, in other cloth than the top. It goes with the top, however like hair it looks."""
    points, labels = seen.landmarks * SIZE, seen.labels
    shoulders, torso, head = middle(points, SHOULDERS), torso_length(points), middle(points, EARS)
    path = np.array([0.35 * head + 0.65 * shoulders, shoulders + np.array([0, rng.uniform(-0.08, 0.1) * torso])])
    around = feather(near(labels.shape, path, torso * rng.uniform(0.13, 0.21)), 3) + 0.1 * augment.smooth_noise(rng, SIZE, 16)
    wrap = (around > 0.5) & np.isin(labels, (Label.SKIN, Label.TOP))
    folds = 1 + rng.uniform(0.03, 0.25) * cv2.resize(rng.standard_normal((70, 14), np.float32), SIZE)
    seen.photo = blend(seen.photo, augment.lit(cloth, folds), feather(wrap))
    labels[wrap] = Label.TOP


def chair_back(rng: Generator, seen: View) -> np.ndarray:
    """The mask of a seat or a cushion that shows around the shoulders."""
    points = seen.landmarks * SIZE
    torso = torso_length(points)
    centre = middle(points, SHOULDERS) + torso * np.array([rng.normal(0, 0.12), rng.uniform(0.1, 0.4)])
    y, x = np.ogrid[: SIZE[1], : SIZE[0]]
    wide, high = torso * rng.uniform(0.45, 0.8, 2)
    return (((x - centre[0]) / wide) ** 4 + ((y - centre[1]) / high) ** 4 < 1) & (seen.labels == Label.BACKGROUND)
