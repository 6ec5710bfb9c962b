"""Banks of rendered people, tops and backdrops on disk, as memory-mapped arrays."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

import cv2
import numpy as np
import torch
from numpy.random import Generator
from scipy.ndimage import distance_transform_edt
from torch import Tensor
from tqdm import tqdm

from weft_training.render.body import Bodies, load_bodies
from weft_training.render.fabric import Materials, colour, mix, scene_crop
from weft_training.render.figure import render_figure
from weft_training.render.layout import ACROSS, ALONG
from weft_training.render.product import FILL, ProductShot, product_shot
from weft_training.render.raster import blur, noise, to_bytes
from weft_training.workers import in_workers

Record = dict[str, np.ndarray]
Shape = tuple[int, int]
_STEP = 0.008


def as_bytes(picture: np.ndarray) -> np.ndarray:
    return to_bytes(picture.transpose(2, 0, 1))


def pattern_points() -> tuple[np.ndarray, ...]:
    """`across` and `along` on a fine grid that spans the layout's table."""
    return np.meshgrid(np.linspace(ACROSS[0], ACROSS[-1], 110), np.arange(ALONG[0], ALONG[-1] + _STEP / 2, _STEP))


def distance_inside(front: np.ndarray) -> np.ndarray:
    """How far inside the worn front panel each point of the layout's table is, from a mask over `pattern_points`."""
    distance = distance_transform_edt(front) - distance_transform_edt(~front) - (front - 0.5)
    return cv2.resize(distance * _STEP, (55, 126), interpolation=cv2.INTER_AREA)[None].astype(np.float16)


def top_record(shot: ProductShot, alpha: np.ndarray | None = None) -> Record:
    """`alpha` stands in for the true cut-out, as a reader's would."""
    cut, alpha = shot.cut, shot.alpha - shot.inner if alpha is None else alpha
    across, along = pattern_points()
    return {
        "cutout": as_bytes(np.dstack([shot.rgb * alpha[..., None], alpha])),
        "albedo": as_bytes(shot.albedo),
        "places": shot.places.transpose(0, 3, 1, 2),
        "distance": distance_inside(cut.front(across, along, worn=True)),
        "cut": np.array([cut.length, cut.sleeve, cut.cropped, cut.hangs], np.float32),
    }


def random_top(rng: Generator, shape: Shape, materials: Materials) -> Record:
    shot = product_shot(rng, shape, materials, fill=FILL * rng.uniform(0.97, 1.02))
    missed = rng.random() < 0.15  # the reader took the inside of the collar for the front
    alpha = shot.alpha - shot.inner * (not missed)
    if rng.random() < 0.4:
        alpha = np.clip((blur(alpha, 0.7) - 0.5 + 0.1 * noise(rng, shape, 12, 9)) * 2.5 + 0.5, 0, 1) * (shot.alpha > 0)
    if rng.random() < 0.35:  # lit unevenly, by a window or a lamp
        light = rng.uniform(0.65, 1) * (1 + rng.uniform(0, 0.15) * noise(rng, shape, 3, 3) + 0.05 * noise(rng, shape, 14, 20))
        shot = replace(shot, rgb=(shot.rgb * light[..., None]).clip(0, 1))
    return top_record(shot, alpha)


def random_person(rng: Generator, shape: Shape, bodies: Bodies) -> Record:
    figure = render_figure(rng, bodies, shape)
    return vars(figure) | {"body": figure.body.astype(np.float16), "shells": figure.shells.astype(np.float16)}


def random_backdrop(rng: Generator, shape: Shape, materials: Materials) -> Record:
    picture = scene_crop(rng, materials, *shape)
    if rng.random() < 0.35:
        picture = (
            mix(picture, colour(rng), np.full(shape, rng.uniform(0.9, 1))) * (1 + 0.025 * noise(rng, shape, 2, 3))[..., None]
        )
    return {"picture": as_bytes(picture)}


def write_bank(folder: Path, count: int, seed: int, make: Callable[[Generator], Record], workers: int = 0) -> None:
    """Adds a shard of `count` records to the bank. Record n depends only on the seed and n."""
    shard = folder / f"{seed}.partial"
    shard.mkdir(parents=True, exist_ok=True)
    arrays: Record = {}
    records = in_workers(lambda n: make(np.random.default_rng([seed, n])), range(count), workers)
    for n, record in enumerate(tqdm(records, folder.name, count, mininterval=2)):
        for name, value in record.items():
            if name not in arrays:
                arrays[name] = np.lib.format.open_memmap(shard / f"{name}.npy", "w+", value.dtype, (count, *value.shape))
            arrays[name][n] = value
    (folder / str(seed)).mkdir(exist_ok=True)
    for path in shard.iterdir():
        path.replace(folder / str(seed) / path.name)
    shard.rmdir()


def write_scenes(folder: Path, count: int, seed: int, shape: Shape, materials: Materials, bodies: Path, workers: int = 0) -> None:
    """Adds a shard to each of the banks that `Scenes` draws from."""
    write_bank(folder / "backdrops", (count + 1) // 2, seed, partial(random_backdrop, shape=shape, materials=materials), workers)
    write_bank(folder / "tops", count, seed, partial(random_top, shape=shape, materials=materials), workers)
    write_bank(folder / "people", count, seed, partial(random_person, shape=shape, bodies=load_bodies(bodies)), workers)


def as_floats(records: dict[str, Tensor], device: str = "cpu") -> dict[str, Tensor]:
    """With bytes scaled to 0..1."""
    return {name: x.to(device) / 255 if x.dtype == torch.uint8 else x.to(device).float() for name, x in records.items()}


class Bank:
    """On a GPU with room to spare it is kept there. Copying each batch over would take longer than training on it."""

    def __init__(self, folder: Path, device: str = "cpu") -> None:
        shards = [list(path.glob("*.npy")) for path in sorted(folder.glob("*")) if not path.suffix]
        if not shards:
            raise FileNotFoundError(f"No rendered scenes in {folder}. Run `weft-train generate` first.")
        size = sum(path.stat().st_size for shard in shards for path in shard)
        home = device if device == "cuda" and 4 * size < torch.cuda.mem_get_info()[0] else "cpu"
        self._shards = [{path.stem: torch.from_numpy(np.load(path, "c")).to(home) for path in shard} for shard in shards]
        self._counts, self._home, self._device = np.array([len(next(iter(x.values()))) for x in self._shards]), home, device

    def __iter__(self) -> Iterator[Record]:
        for shard, count in zip(self._shards, self._counts, strict=True):
            yield from ({name: x[n].cpu().numpy() for name, x in shard.items()} for n in range(count))

    def draw(self, rng: Generator, count: int) -> dict[str, Tensor]:
        """A batch from one of the shards, as floats."""
        chosen = rng.choice(len(self._shards), p=self._counts / self._counts.sum())
        picked = torch.from_numpy(rng.integers(self._counts[chosen], size=count)).to(self._home)
        return as_floats({name: x.index_select(0, picked) for name, x in self._shards[chosen].items()}, self._device)
