"""Seeded random numbers for a batch, shaped to broadcast over its pictures."""

import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional as F


class Chance:
    """They are drawn on the device, since each copy to a GPU waits for all its queued work."""

    def __init__(self, rng: Generator, batch: int, device: str) -> None:
        self.rng, self.batch, self.device = rng, batch, device
        self.generator = torch.Generator(device).manual_seed(int(rng.integers(2**63)))

    def uniform(self, low: float, high: float, channels: int = 1) -> Tensor:
        return torch.empty(self.batch, channels, 1, 1, device=self.device).uniform_(low, high, generator=self.generator)

    def event(self, probability: float) -> Tensor:
        return (self.uniform(0, 1) < probability).float()

    def normal(self, spread: float, channels: int = 1, size: tuple[int, int] = (1, 1)) -> Tensor:
        return torch.empty(self.batch, channels, *size, device=self.device).normal_(0, spread, generator=self.generator)

    def field(self, bumps: tuple[int, int], size: tuple[int, int], channels: int = 1) -> Tensor:
        """Smooth noise with this many bumps down and across."""
        return F.interpolate(self.normal(1.3, channels, bumps), size, mode="bilinear")
