"""The Linear Attention Flow block of section 3.3, one for each level of the cascade."""

from typing import NamedTuple, Self

import torch
from torch import Tensor, nn

from weft_training.network.chart import place
from weft_training.network.layers import (
    Residual,
    convolution,
    identity_flow,
    join,
    resize,
    sample_each,
    size_of,
    weighted_sum,
    zero_convolution,
)
from weft_training.network.presets import ROLES, Preset


class LinearAttention(nn.Module):
    """Eq. 2. Keys and values are pooled to a fixed grid first: over all pixels, E and F would outweigh the network."""

    def __init__(self, channels: int, tokens: int, grid: tuple[int, int], heads: int = 2) -> None:
        super().__init__()
        self.grid, self.heads = grid, heads
        self.query, self.key, self.value = (nn.Conv2d(channels, channels, 1) for _ in range(3))
        self.e, self.f = (nn.Linear(grid[0] * grid[1], tokens, bias=False) for _ in range(2))
        self.out = nn.Conv2d(channels, channels, 1)

    def forward(self, queries: Tensor, source: Tensor) -> Tensor:
        batch, channels, height, width = (int(n) for n in queries.shape)
        depth, pooled = channels // self.heads, resize(source, self.grid)
        q = self.query(queries).reshape(batch, self.heads, depth, -1).transpose(2, 3)  # [B, heads, n, d]
        k = self.e(self.key(pooled).reshape(batch, self.heads, depth, -1))  # [B, heads, d, k]
        v = self.f(self.value(pooled).reshape(batch, self.heads, depth, -1)).transpose(2, 3)  # [B, heads, k, d]
        attended = (q @ (k * depth**-0.5)).softmax(3) @ v
        return self.out(join(attended.transpose(2, 3).reshape(batch, channels, height, width)))


class PlainConvolution(nn.Module):
    """What the paper's baseline has in place of the attention."""

    def __init__(self, channels: int) -> None:
        super().__init__()
        self.mix = convolution(2 * channels, channels)

    def forward(self, queries: Tensor, source: Tensor) -> Tensor:
        return self.mix(join(queries, source))


class Flows(NamedTuple):
    garment: Tensor  # [B, 2K, H, W], into the product shot
    own: Tensor  # [B, 2K, H, W], the self flows, into the person's window
    logits: Tensor  # [B, 2K, H, W], of the one softmax over both

    def by_role(self) -> Self:
        """One flow a role, where there are several: their mean under the attention."""
        count = int(self.logits.shape[1]) // 2
        if count == ROLES:
            return self
        flows, logits = torch.cat([self.garment, self.own], 1).split(2, 1), []
        merged = []
        for start in (*range(ROLES), *range(count, count + ROLES)):
            members = list(range(start, start + count, ROLES))
            merged.append(weighted_sum([flows[k] for k in members], self.logits[:, members].softmax(1)))
            logits.append(self.logits[:, members].logsumexp(1, keepdim=True))
        return type(self)(torch.cat(merged[:ROLES], 1), torch.cat(merged[ROLES:], 1), torch.cat(logits, 1))


def flows_of(estimate: Tensor, chart: Tensor, layout: Tensor) -> Flows:
    """What an estimate means at the chart's size. Its 8K channels: chart corrections, free offsets, self flows, logits."""
    size, count = size_of(chart), int(estimate.shape[1]) // 8
    correction, offset, own, logits = resize(estimate, size).contiguous().split(2 * count, 1)
    garment = place(torch.cat([chart] * (count // ROLES), 1) + 0.3 * correction, layout) + 0.04 * offset
    return Flows(garment, identity_flow(size, chart.device).repeat(1, count, 1, 1) + 0.05 * own, logits)


def warp(garment: Tensor, flows: Flows) -> Tensor:
    """The garment's features under the attention, then its cut-out (the last channel) as each flow alone finds it."""
    fetched = sample_each(garment, flows.garment.detach())
    attention = flows.logits.softmax(1)[:, : len(fetched)]
    return torch.cat([weighted_sum(fetched, attention), *(part[:, -1:] for part in fetched)], 1)


class LinearAttentionFlow(nn.Module):
    def __init__(self, channels: int, coarser: int, preset: Preset) -> None:
        super().__init__()
        count, narrow = preset.flows, preset.warp_channels
        self.carry = convolution(coarser, channels, 1)
        self.narrow = nn.Conv2d(channels, narrow, 1)
        self.gather = convolution(channels + 2 * narrow + 1 + 5 * count + 2 * ROLES, channels)
        self.attention = (
            LinearAttention(channels, preset.tokens, preset.token_grid) if preset.attention else PlainConvolution(channels)
        )
        self.refine = Residual(channels, dilation=2)
        self.head = zero_convolution(channels, 8 * count, 3)

    def forward(
        self, state: Tensor, estimate: Tensor, person: Tensor, garment: Tensor, fetchable: Tensor, chart: Tensor, layout: Tensor
    ) -> tuple[Tensor, Tensor]:
        """Takes the coarser level's state and estimate, and returns this level's."""
        size = size_of(person)
        estimate, chart = resize(estimate, size), resize(chart, size)
        flows = flows_of(estimate, chart, layout)
        attention = flows.logits.softmax(1)
        own = sample_each(self.narrow(person), flows.own.detach(), "border")
        own_features = weighted_sum(own, attention[:, len(own) :])
        x = person + resize(self.carry(state), size)
        x = self.gather(join(x, warp(fetchable, flows), own_features, attention, flows.garment.detach(), 0.5 * chart))
        x = self.refine(x + self.attention(x, garment))
        return x, estimate + self.head(x).float()
