"""Seeded batches of training scenes, from the banks on disk."""

from pathlib import Path

import numpy as np
import torch

from weft_training.render import bank
from weft_training.render.chance import Chance
from weft_training.render.dress import Record, Scene, dress
from weft_training.render.mishaps import Observed, observe


def as_tensors(records: bank.Record, device: str = "cpu") -> Record:
    """Floats, with bytes scaled to 0..1."""
    return {name: torch.from_numpy(x).to(device).float().div_(255 if x.dtype == np.uint8 else 1) for name, x in records.items()}


class Scenes:
    def __init__(self, folder: Path, device: str = "cpu") -> None:
        self.people, self.tops, self.backdrops = (bank.Bank(folder / name) for name in ("people", "tops", "backdrops"))
        self.device = device

    @torch.no_grad()
    def batch(self, seed: int | list[int], count: int) -> tuple[Scene, Observed]:
        rng = np.random.default_rng(seed)
        person, old, new, backdrop = (
            as_tensors(source.draw(rng, count), self.device) for source in (self.people, self.tops, self.tops, self.backdrops)
        )
        chance = Chance(rng, count, self.device)
        scene = dress(chance, person, old, new, backdrop["picture"])
        return scene, observe(chance, scene)
