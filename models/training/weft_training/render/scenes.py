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
    return bank.as_floats({name: torch.from_numpy(x) for name, x in records.items()}, device)


class Scenes:
    def __init__(self, folder: Path, device: str = "cpu") -> None:
        self.people, self.tops, self.backdrops = (bank.Bank(folder / name, device) for name in ("people", "tops", "backdrops"))
        self.real_tops = bank.Bank(folder / "fitted-tops", device) if (folder / "fitted-tops").exists() else None
        self.device = device

    def new_tops(self, rng: Generator, count: int) -> Record:
        if self.real_tops is None:
            return self.tops.draw(rng, count)
        real_count = int(rng.binomial(count, REAL_TOP_SHARE))
        rendered, real = self.tops.draw(rng, count - real_count), self.real_tops.draw(rng, real_count)
        return {name: torch.cat([rendered[name], x]) for name, x in real.items()}

    @torch.no_grad()
    def batch(self, seed: int | list[int], count: int) -> tuple[Scene, Observed]:
        rng = np.random.default_rng(seed)
        person, old, backdrop = (x.draw(rng, count) for x in (self.people, self.tops, self.backdrops))
        new, chance = self.new_tops(rng, count), Chance(rng, count, self.device)
        scene = dress(chance, reshaped(chance, person), old, new, backdrop["picture"])
        return scene, observe(chance, scene)
