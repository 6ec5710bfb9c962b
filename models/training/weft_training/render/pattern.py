"""The cut of a top, in pattern coordinates that the product shot and the worn view share.

A top has three panels, one for each flow role: torso, left sleeve, right sleeve. On every panel `across` runs from -1 to 1.
On the torso `along` is 0 beside the neck and 1 at the hip joints; on a sleeve it is 0 at the shoulder joint and 1 at the wrist.
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.random import Generator

from weft_training.render.raster import smoothstep

Collar = Literal["none", "stand", "shirt", "hood"]
NECK = 0.38
"""Where the neck meets the shoulder, across the torso."""


def shoulder_drop(across: np.ndarray, along: np.ndarray) -> np.ndarray:
    """The share of the shoulder's slope that a point of the torso follows: all at the shoulder tip, none below the chest."""
    return np.clip((np.abs(across) - NECK) / (1 - NECK), 0, 1.2) * np.clip(1 - along / 0.5, 0, 1)


def armhole(across: np.ndarray) -> np.ndarray:
    """Where a sleeve starts: above the joint on its outer edge (+1), at the armpit on its inner one."""
    return 0.04 - 0.11 * across


@dataclass(frozen=True)
class Cut:
    """Lengths are in units of `along` on the torso, about half a metre."""

    length: float = 1.05
    width: float = 0.7
    neck_width: float = 0.42
    neck_depth: float = 0.12
    neck_shape: float = 2.0  # 1 is a V, 2 round, 4 square
    back_depth: float = 0.03
    collar: Collar = "none"
    collar_height: float = 0.0
    sleeve: float = 0.35  # where it ends; 0 for none
    strap: float = 0.3  # without sleeves, the width left on the shoulder
    strap_length: float = 0.0  # how far down it runs at that width
    armpit: float = 0.38
    hem_curve: float = 0.0
    bodysuit: bool = False

    @property
    def cropped(self) -> bool:
        return self.length < 0.75

    @property
    def hangs(self) -> bool:
        """Hoodies, tunics, coats and dresses are never tucked in."""
        return self.collar == "hood" or self.length > 1.3

    def neck_radius(self, across: np.ndarray, along: np.ndarray, depth: float) -> np.ndarray:
        """Below 1 inside a neck opening of this depth."""
        rim = self.strap_length - self.collar_height
        x, y = np.abs(across) / self.neck_width, np.maximum(along - rim, 0) / (depth - rim)
        return (x**self.neck_shape + y ** (self.neck_shape + 0.15)) ** (1 / self.neck_shape)

    def outline(self, across: np.ndarray, along: np.ndarray, worn: bool = False) -> np.ndarray:
        """The torso panel with its neck not yet cut out. Worn, the body's outline ends the shoulders, so they are left open."""
        side = np.abs(across)
        rise = np.clip(-along / max(self.collar_height, 1e-3), 0, 2)
        if self.collar == "hood":
            collar = np.hypot(side / (self.neck_width + 0.2), rise * 1.3 - 0.3) < 1
        else:
            collar = (side < self.neck_width + 0.1 - 0.1 * rise) & (rise < 1)
        cloth = (along > 0) | collar | (worn & (side > self.neck_width + 0.08))
        hem = self.length - self.hem_curve * side**2
        if self.bodysuit:
            hem = self.length + 0.35 * (1 - smoothstep(0.1, 1.1, side))
        if self.sleeve == 0:
            edge = min(self.neck_width + self.strap, 0.97)
            start = self.strap_length or 0.05
            scoop = np.clip((along - start) / (self.armpit + 0.03 - start), 0, 1)
            cloth &= (side < edge + (1.02 - edge) * scoop ** (0.9 if self.strap_length else 2.2)) | (scoop == 1)
        return cloth & (along < hem)

    def front(self, across: np.ndarray, along: np.ndarray, worn: bool = False) -> np.ndarray:
        return self.outline(across, along, worn) & (self.neck_radius(across, along, self.neck_depth) > 1)

    def inside_back(self, across: np.ndarray, along: np.ndarray) -> np.ndarray:
        """What shows of the back panel through the neck opening."""
        dip = (self.back_depth + 0.01) * np.sqrt(np.clip(1 - (across / self.neck_width) ** 2, 0, 1))
        back = (along > dip - self.collar_height) | (self.collar == "hood")
        return self.outline(across, along) & ~self.front(across, along) & back


def random_cut(rng: Generator) -> Cut:
    u = rng.uniform
    sleeves = [0.0, u(0.14, 0.24), u(0.25, 0.45), u(0.45, 0.8), 1.0]
    sleeve = sleeves[rng.choice(5, p=[0.25, 0.09, 0.26, 0.1, 0.3])]
    collars: list[Collar] = ["none", "stand", "shirt", "hood"]
    collar = collars[rng.choice(4, p=[0.6, 0.12, 0.16, 0.12] if sleeve == 1 else [0.84, 0.05, 0.11, 0])]
    necklines = [  # width, depth, shape
        (u(0.36, 0.48), u(0.07, 0.15), 2.0),
        (u(0.45, 0.68), u(0.14, 0.3), u(1.8, 2.6)),
        (u(0.36, 0.62), u(0.17, 0.42), u(0.9, 1.3)),
        (u(0.55, 0.75), u(0.05, 0.12), 2.0),
        (u(0.5, 0.68), u(0.18, 0.3), u(3, 5)),
    ]
    neckline = necklines[rng.choice(5, p=[0.44, 0.17, 0.27, 0.07, 0.05] if sleeve else [0.2, 0.33, 0.3, 0.03, 0.14])]
    strap, strap_length, back_depth, height = u(0.14, 0.5), 0.0, u(0.01, 0.06), 0.0
    if collar == "stand":
        height = u(0.04, 0.12)
        neckline = (u(0.36, 0.43), u(0.035, 0.07) - height, 2.0)
    elif collar == "shirt":
        height, neckline = u(0.04, 0.07), (u(0.34, 0.42), u(0.06, 0.24), u(1, 1.4))
    elif collar == "hood":
        height, neckline = u(0.12, 0.34), (u(0.36, 0.46), u(0.06, 0.14), u(1.6, 2.2))
    elif sleeve == 0 and rng.random() < 0.45:
        strap, strap_length = u(0.025, 0.1), u(0.13, 0.26)
        neckline = (u(0.55, 0.8), strap_length + u(0.03, 0.19), u(0.9, 2.4))
        back_depth = neckline[1] * u(0.7, 1.2)
    elif rng.random() < 0.15:
        back_depth = neckline[1] * u(0.4, 1.3)

    if collar != "hood" and rng.random() < (0.24 if sleeve == 0 else 0.05):
        length = u(0.5, 0.68)
        width = max(u(0.5, 0.72), length / (0.92 if sleeve else 1.1))
    elif collar != "hood" and rng.random() < (0.17 if sleeve == 0 else 0.07):
        length, width = u(1.4, 1.57), u(0.4, 0.6)
    else:
        length = u(0.86, 1.22)
        width = min(u(0.52, 0.72) if rng.random() < 0.68 else u(0.68, 0.93), length / (1.02 if sleeve else 1.25))
    return Cut(
        length=length,
        width=width,
        neck_width=neckline[0],
        neck_depth=min(neckline[1], length - 0.12),
        neck_shape=neckline[2],
        back_depth=back_depth,
        collar=collar,
        collar_height=height,
        sleeve=sleeve,
        strap=strap,
        strap_length=strap_length,
        armpit=u(0.33, 0.43),
        hem_curve=u(0.03, 0.11) if rng.random() < 0.25 else u(-0.015, 0.02),
        bodysuit=collar == "none" and 0.86 < length < 1 and rng.random() < 0.15,
    )
