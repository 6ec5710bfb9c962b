"""Seeded batches of training scenes, from the banks on disk."""

from pathlib import Path

import numpy as np
import torch
from numpy.random import Generator

from weft_training.render import bank
from weft_training.render.chance import Chance
from weft_training.render.dress import Record, Scene, dress
from weft_training.render.mishaps import Observed, observe
from weft_training.render.reshape import reshaped

REAL_TOP_SHARE = 0.33


def as_tensors(records: bank.Record, device: str = "cpu") -> Record:
    """Floats, with bytes scaled to 0..1."""
    return {name: torch.from_numpy(x).to(device).float().div_(255 if x.dtype == np.uint8 else 1) for name, x in records.items()}


class Scenes:
    def __init__(self, folder: Path, device: str = "cpu") -> None:
        self.people, self.tops, self.backdrops = (bank.Bank(folder / name) for name in ("people", "tops", "backdrops"))
        self.real_tops = bank.Bank(folder / "fitted-tops") if (folder / "fitted-tops").exists() else None
        self.device = device

    def new_tops(self, rng: Generator, count: int) -> Record:
        if self.real_tops is None:
            return as_tensors(self.tops.draw(rng, count), self.device)
        rendered, real, is_real = self.tops.draw(rng, count), self.real_tops.draw(rng, count), rng.random(count) < REAL_TOP_SHARE
        for name, values in real.items():
            rendered[name][is_real] = values[is_real]
        return as_tensors({name: rendered[name] for name in real}, self.device)

    @torch.no_grad()
    def batch(self, seed: int | list[int], count: int) -> tuple[Scene, Observed]:
        rng = np.random.default_rng(seed)
        person, old, backdrop = (as_tensors(x.draw(rng, count), self.device) for x in (self.people, self.tops, self.backdrops))
        new, chance = self.new_tops(rng, count), Chance(rng, count, self.device)
        scene = dress(chance, reshaped(chance, person), old, new, backdrop["picture"])
        return scene, observe(chance, scene)
