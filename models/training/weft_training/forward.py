"""One pass of the try-on network over several kinds of example, and the pictures that the paper's losses compare."""

from typing import NamedTuple, Self

import torch
from torch import Tensor

from weft_training.loop import mixed_precision
from weft_training.network.agnostic import HOLE
from weft_training.network.chart import recorded_cut
from weft_training.network.compose import Composed, compose, compose_level
from weft_training.network.laf import Flows, flows_of
from weft_training.network.layers import resize, size_of
from weft_training.network.tryon import Layers, TryOnNetwork, with_cuffs
from weft_training.paper_losses import Scale
from weft_training.render.dress import Scene
from weft_training.render.mishaps import Observed


class Example(NamedTuple):
    """A batch with its right answer, which is all that the paper's supervision needs."""

    seen: Observed
    cutout: Tensor
    photo: Tensor  # to be painted on
    front: Tensor
    picture: Tensor  # I_p
    worn: Tensor  # I_wgt
    worn_known: Tensor

    @classmethod
    def of_scene(cls, scene: Scene, seen: Observed) -> Self:
        return cls(seen, scene.cutout, scene.photo, scene.front, scene.picture, scene.warped, seen.inside)


class Output(NamedTuple):
    layers: Layers
    estimates: list[Tensor]
    chart: Tensor
    layout: Tensor
    cut: Tensor
    hole: Tensor
    sources: Tensor

    def levels(self) -> list[Flows]:
        """Each level of the cascade's flows, coarsest first."""
        return [flows_of(x, resize(self.chart, size_of(x)), self.layout).by_role() for x in self.estimates]

    def composed(self, example: Example) -> Composed:
        return compose(with_cuffs(self.layers, self.cut), example.cutout, example.photo, self.hole, example.front)


def forward(network: TryOnNetwork, batches: list[tuple[Observed, Tensor]], cuts: Tensor | None = None) -> list[Output]:
    """For each batch of people and cut-outs. They go through together, so that batch norm treats them alike.

    `cuts` are the recorded ones of the last tops. Taught on those, the decoder learns to obey a cut, not to hedge against it.
    """
    *seen, cutouts = (torch.cat(parts) for parts in zip(*((*people, tops) for people, tops in batches), strict=True))
    with mixed_precision(cutouts.device.type, network.training):
        person, garment = network.read_person(*seen), network.read_garment(cutouts)
        if cuts is not None:
            garment = garment._replace(cut=torch.cat([garment.cut[: -len(cuts)], recorded_cut(cuts)]))
        layers, estimates = network(person, garment)
    rest = person.chart, garment.layout, garment.cut, person.guide[:, HOLE : HOLE + 1], person.sources
    outputs, start = [], 0
    for _, tops in batches:
        own = slice(start, start := start + len(tops))
        outputs.append(Output(Layers(*(x[own] for x in layers)), [x[own] for x in estimates], *(x[own] for x in rest)))
    return outputs


def scales_of(final: Composed, levels: list[Flows], sources: Tensor, example: Example) -> list[Scale]:
    """The paper's scales, from coarse to fine."""

    def scale(made: Composed, picture: Tensor, worn: Tensor, inside: Tensor, known: Tensor) -> Scale:
        return Scale(made.picture * inside, picture * inside, made.warped * known, worn * known)

    truth = [example.picture, example.worn, example.seen.inside, example.worn_known]
    parts = [example.cutout, sources, example.photo, example.front, *truth]
    shared, scales = torch.cat(parts, 1), [scale(final, *truth)]
    for flows in reversed(levels):
        shared = resize(shared, size_of(flows.logits))
        cutout, fills, photo, front, *smaller = shared.split([x.shape[1] for x in parts], 1)
        scales.insert(0, scale(compose_level(flows, cutout, fills, photo, front), *smaller))
    return scales
