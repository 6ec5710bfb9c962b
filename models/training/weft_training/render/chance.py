"""Seeded random numbers for a batch, shaped to broadcast over its pictures."""

import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional as F


class Chance:
    def __init__(self, rng: Generator, batch: int, device: str) -> None:
        self.rng, self.batch, self.device = rng, batch, device

    def uniform(self, low: float, high: float, channels: int = 1) -> Tensor:
        return torch.tensor(self.rng.uniform(low, high, (self.batch, channels, 1, 1)), dtype=torch.float32, device=self.device)

    def event(self, probability: float) -> Tensor:
        return (self.uniform(0, 1) < probability).float()

    def normal(self, spread: float, channels: int = 1, size: tuple[int, int] = (1, 1)) -> Tensor:
        return spread * torch.from_numpy(self.rng.standard_normal((self.batch, channels, *size), "float32")).to(self.device)

    def field(self, bumps: tuple[int, int], size: tuple[int, int], channels: int = 1) -> Tensor:
        """Smooth noise with this many bumps down and across."""
        return F.interpolate(self.normal(1.3, channels, bumps), size, mode="bilinear")
