"""The app's built-in pictures: tops and mannequin-like models, drawn from seeds alone."""

from pathlib import Path

import cv2
import numpy as np
import torch
from PIL import Image

from weft_training.render import bank
from weft_training.render.body import Bodies
from weft_training.render.dress import cast_shadow, over, paint, wear
from weft_training.render.fabric import lettering, mix
from weft_training.render.figure import render_figure
from weft_training.render.pattern import Cut
from weft_training.render.product import ProductShot, product_shot
from weft_training.render.raster import blur, noise
from weft_training.render.scenes import as_tensors

SHAPE = (1024, 768)
CLOTH = 2048
_Y, _X = np.mgrid[0 : 1 : CLOTH * 1j, 0 : 1 : CLOTH * 1j].astype(np.float32)  # type: ignore[misc]
CREAM, NAVY, RUST, OLIVE, GOLD, GREY = "f1ebdd", "1f2c4d", "b5502f", "55633f", "e3ad3b", "a9abb0"

# Seed, arm poses, and the colours of skin, hair, top and trousers.
MODELS = {
    "light-skin": (9, ("hanging", "hip"), ("ecc3a6", "6b4528", "8fa3b8", "2f3d59")),
    "dark-skin": (16, ("hanging", "hanging"), ("74492f", "17110e", "d8d4cb", "26262b")),
}


def _rgb(code: str) -> np.ndarray:
    return np.array(list(bytes.fromhex(code)), np.float32) / 255


def _cloth(base: str, *inks: tuple[str, np.ndarray]) -> np.ndarray:
    cloth = np.broadcast_to(_rgb(base), (CLOTH, CLOTH, 3))
    for ink, share in inks:
        cloth = mix(cloth, _rgb(ink), share)
    return cloth * (1 + 0.022 * noise(np.random.default_rng(0), cloth.shape, 700, 1000))[..., None]


def _tops() -> dict[str, tuple[int, Cut, np.ndarray]]:
    slogan = np.zeros_like(_X)
    slogan[900:1020, 820:1228] = lettering("WEFT", 120, 408, 2)
    sun = (np.hypot(_X - 0.5, _Y - 0.425) < 0.07) & (_Y < 0.425) & (_Y % 0.014 > 0.003)
    dots = np.hypot((_X + 0.02 * (_Y // 0.04 % 2)) % 0.04 - 0.02, _Y % 0.04 - 0.02) < 0.0055
    check = [(NAVY, 0.55 * (axis % 0.07 < 0.03)) for axis in (_X, _Y)] + [
        (CREAM, 0.5 * (axis % 0.07 > 0.066)) for axis in (_X, _Y)
    ]
    shirt = Cut(1.12, 0.66, 0.38, 0.13, 1.2, collar="shirt", collar_height=0.055, sleeve=1, hem_curve=0.08)
    return {
        "striped-tee": (4, Cut(width=0.64), _cloth(CREAM, (NAVY, _Y % 0.032 < 0.012))),
        "sunrise-tee": (1, Cut(width=0.68, sleeve=0.33), _cloth(NAVY, (GOLD, sun), (CREAM, slogan))),
        "checked-shirt": (9, shirt, _cloth(RUST, *check)),
        "olive-turtleneck": (7, Cut(1.02, 0.6, 0.39, -0.04, collar="stand", collar_height=0.09, sleeve=1), _cloth(OLIVE)),
        "spotted-top": (1, Cut(1, 0.62, 0.48, 0.27, 1.1, sleeve=0.28), _cloth("2d6a6a", (CREAM, dots))),
        "gold-tank": (5, Cut(1, 0.58, 0.54, 0.22, 2.2, sleeve=0, strap=0.22), _cloth(GOLD)),
    }


def _save(picture: np.ndarray, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray((picture.clip(0, 1) * 255).round().astype(np.uint8)).save(path, quality=90)


def _on_paper(shot: ProductShot) -> np.ndarray:
    return mix(_rgb("f6f5f3") * (1 - 0.06 * np.roll(blur(shot.alpha, 9), 7, 0))[..., None], shot.rgb, shot.alpha)


def _model(bodies: Bodies, seed: int, arms: tuple[str, str], colours: tuple[str, str, str, str]) -> np.ndarray:
    rng = np.random.default_rng(seed)
    skin, hair, _, trousers = (torch.from_numpy(_rgb(code)).view(1, 3, 1, 1) for code in colours)
    figure = render_figure(rng, bodies, SHAPE, arms)
    shot = product_shot(rng, SHAPE, cut=Cut(), cloth=_cloth(colours[2]))
    top = as_tensors({name: x[None] for name, x in bank.top_record(shot).items()})
    bare, face, hand, _, scalp, _, lower, shade = torch.from_numpy(figure.body)[None].split(1, 1)
    one = torch.ones(1, 1, 1, 1)
    worn = wear(torch.from_numpy(figure.shells[:1]), top, 1.02 * one, (figure.waist[0] if figure.waist[1] else 9) * one, one, one)
    grain = torch.from_numpy(1 + 0.05 * noise(rng, SHAPE, 300, 500))
    wall = torch.from_numpy(cv2.resize(np.array([[0.9, 0.86], [0.84, 0.8]], np.float32), SHAPE[::-1]))
    body = over(skin * shade ** torch.tensor([0.9, 1.08, 1.18]).view(1, 3, 1, 1), hair * shade * grain**3, scalp)
    picture = over(over(wall * torch.tensor([1, 0.985, 0.96]).view(1, 3, 1, 1), body, bare), trousers * shade * grain, lower)
    picture = picture * cast_shadow(worn, torch.maximum(bare, lower)) * (1 - worn.anywhere) + paint(top["cutout"], worn)
    return over(picture, body, torch.maximum(face, hand))[0].permute(1, 2, 0).numpy()


def write_demo(bodies: Bodies, folder: Path) -> None:
    for name, (seed, cut, cloth) in _tops().items():
        _save(
            _on_paper(product_shot(np.random.default_rng(seed), SHAPE, cut=cut, cloth=cloth, fill=0.86)),
            folder / f"tops/{name}.jpg",
        )
    for name, model in MODELS.items():
        _save(_model(bodies, *model), folder / f"models/{name}.jpg")
