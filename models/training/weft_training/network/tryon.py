"""The whole network, in the three parts that the app runs: once a person, once a garment, and once a try-on."""

from itertools import accumulate
from typing import NamedTuple

import torch
from torch import Tensor, nn

from weft_training.network.agnostic import AGNOSTIC_CHANNELS, FOLDS, GUIDE_CHANNELS, make_agnostic
from weft_training.network.chart import CUT_CHANNELS, Layout, draw_cut, pose_chart, settled_cut
from weft_training.network.laf import Flows, LinearAttentionFlow, flows_of, warp
from weft_training.network.layers import convolution, join, resize, sample, size_of
from weft_training.network.presets import ROLES, Preset
from weft_training.network.pyramid import FeaturePyramid
from weft_training.network.scfa import Decoder, SemanticContextualFusion, SummedFeatures

_DECODED = {"cover": 5, "gain": 1, "trust": 1, "shadow": 1, "skin": 3, "lower": 1, "solid": 1, "down_arms": 2}
CUFF_SLOPE = 150
"""Logits to an arm's length."""


class Person(NamedTuple):
    levels: list[Tensor]
    guide: Tensor
    sources: Tensor
    chart: Tensor


class Garment(NamedTuple):
    levels: list[Tensor]
    fetchable: list[Tensor]  # for each level, a few channels of its features and then the cut-out's alpha
    layout: Tensor
    cut: Tensor


class Layers(NamedTuple):
    """What a picture is composed from. docs/network.md gives the recipe."""

    flow: Tensor  # x, y for torso, left sleeve, right sleeve
    cover: Tensor  # logits for those three, skin, lower garment, and where the torso is cloth whatever the cut-out says
    body: Tensor  # RGB of background, skin, lower garment
    light: Tensor  # gain, sheen, shadow
    down_arms: Tensor  # each pixel's place along either arm. The sleeves' covers run to the hands, and are cut by this


def with_cuffs(layers: Layers, cut: Tensor) -> Layers:
    """Ends the sleeves. Drawn apart from their outline, a cuff is straight and has corners, however unsure either is."""
    torso, sleeves, rest = layers.cover.split([1, 2, 3], 1)
    cuffs = CUFF_SLOPE * (cut[:, :1] - layers.down_arms - (cut[:, :1] < 0).float())
    return layers._replace(cover=torch.cat([torso, torch.minimum(sleeves, cuffs.clamp(min=-20)), rest], 1))


def sheen_of(gain: Tensor) -> Tensor:
    """Dark cloth shows its folds by the light that it reflects, which a gain alone cannot give."""
    return 0.1 * (gain - 0.95)


def fetch_sources(sources: Tensor, own: Tensor) -> list[Tensor]:
    """Background, skin and lower garment, each through its self flow."""
    return [sample(source, flow, "border") for source, flow in zip(sources.split(3, 1), own.split(2, 1), strict=True)]


class TryOnNetwork(nn.Module):
    def __init__(self, preset: Preset) -> None:
        super().__init__()
        self.preset = preset
        channels, finest = preset.channels, preset.channels[0]
        self.person_pyramid = FeaturePyramid(AGNOSTIC_CHANNELS, channels)
        self.garment_pyramid = FeaturePyramid(4, channels)
        self.narrow = nn.ModuleList(nn.Conv2d(width, preset.warp_channels, 1) for width in channels)
        self.layout = Layout(channels[-1])
        self.flow_levels = list(reversed(range(len(channels))))[: preset.flow_levels]
        self.cascade = nn.ModuleList(
            LinearAttentionFlow(channels[level], channels[min(level + 1, len(channels) - 1)], preset)
            for level in self.flow_levels
        )
        self.carry = convolution(channels[self.flow_levels[-1]], finest, 1)
        self.garment_features = convolution(preset.warp_channels + 1 + 3 * preset.flows + 2 * ROLES + CUT_CHANNELS, finest, 1)
        self.fusion = SemanticContextualFusion(finest) if preset.fusion else SummedFeatures(finest)
        self.decoder = Decoder(2 * finest, GUIDE_CHANNELS, preset.decoder_channels, sum(_DECODED.values()))

    def read_person(self, photo: Tensor, inside: Tensor, landmarks: Tensor, classes: Tensor) -> Person:
        height, width = size = self.preset.size
        with torch.no_grad(), torch.autocast(photo.device.type, enabled=False):
            agnostic = make_agnostic(resize(photo, size), resize(inside, size), resize(classes, size), landmarks)
            chart = pose_chart(landmarks, height // 2, width // 2)
        return Person(self.person_pyramid(agnostic.stack), agnostic.guide, agnostic.sources, chart)

    def read_garment(self, cutout: Tensor) -> Garment:
        cutout = resize(cutout, self.preset.size)
        levels = self.garment_pyramid(cutout)
        fetchable = [
            torch.cat([narrow(level).float(), resize(cutout[:, 3:], size_of(level))], 1)
            for narrow, level in zip(self.narrow, levels, strict=True)
        ]
        layout = self.layout(levels[-1])
        return Garment(levels, fetchable, layout, settled_cut(layout.detach()))

    def forward(self, person: Person, garment: Garment) -> tuple[Layers, list[Tensor]]:
        """The layers, and the estimate of each level of the cascade, coarsest first."""
        state = garment.levels[-1]
        estimate = torch.zeros(int(state.shape[0]), 8 * self.preset.flows, *size_of(state), device=state.device)
        estimates = []
        for level, block in zip(self.flow_levels, self.cascade, strict=True):
            pair = person.levels[level], garment.levels[level], garment.fetchable[level]
            state, estimate = block(state, estimate, *pair, person.chart, garment.layout)
            estimates.append(estimate)

        flows = flows_of(estimate, person.chart, garment.layout)
        cut = draw_cut(person.chart, garment.cut)
        warped = self.garment_features(join(warp(garment.fetchable[0], flows), flows.logits.softmax(1), 0.5 * person.chart, cut))
        wearer = person.levels[0] + resize(self.carry(state), size_of(warped))
        decoded = self.decoder(self.fusion(warped, wearer), person.guide).float().contiguous()
        return self._layers(decoded, flows.by_role(), person), estimates

    def _layers(self, decoded: Tensor, flows: Flows, person: Person) -> Layers:
        ends = accumulate(_DECODED.values())
        out = {name: decoded[:, end - width : end] for (name, width), end in zip(_DECODED.items(), ends, strict=True)}
        background, skin, lower = fetch_sources(person.sources, resize(flows.own, size_of(decoded)))
        body = torch.cat([background, skin * (1 + 0.1 * out["skin"]), lower * (1 + 0.1 * out["lower"])], 1)
        gain = 0.92 + 0.1 * out["gain"] + 0.3 * out["trust"].sigmoid() * person.guide[:, FOLDS : FOLDS + 1]
        shadow = 1 - 0.4 * (out["shadow"] - 3).sigmoid()
        cover = 2 * torch.cat([out["cover"], out["solid"]], 1)
        down_arms = resize(person.chart[:, 3::2], size_of(decoded)) + 0.1 * out["down_arms"]
        return Layers(flows.garment, cover, body, torch.cat([gain, sheen_of(gain), shadow], 1), down_arms)
