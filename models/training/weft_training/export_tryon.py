"""Exports the try-on network as three graphs, so that the app can keep a person's and a garment's features."""

from collections.abc import Callable
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor, nn

from weft_training.cut_reader.network import CutReader
from weft_training.finishing.finish import Finishing, Outline, finish, read_finishing, read_garment
from weft_training.finishing.regions import Regions
from weft_training.labels import Label
from weft_training.network.tryon import Garment, Person, TryOnNetwork
from weft_training.onnx_export import count_macs, export

INPUT_SIZE = (256, 192)
OUTPUTS = ["flow", "cover", "body", "light"]


class Part(nn.Module):
    """A function of some networks, as a module that can be traced."""

    def __init__(self, function: Callable[..., tuple[Tensor, ...]], *networks: nn.Module | None) -> None:
        super().__init__()
        self.function, self.networks = function, nn.ModuleList(network.eval() for network in networks if network)

    def forward(self, *inputs: Tensor) -> tuple[Tensor, ...]:
        return self.function(*inputs)


class Graph(NamedTuple):
    module: Part
    inputs: dict[str, Tensor]
    outputs: list[str]


@torch.no_grad()
def graphs(network: TryOnNetwork, reader: CutReader | None = None) -> dict[str, Graph]:
    """person, garment and tryon. The last takes the outputs of the other two."""
    count, used = len(network.preset.channels), sorted(network.flow_levels)
    unused = count - len(used)
    fetched = sorted({0, *used})

    def prepare_person(photo: Tensor, inside: Tensor, landmarks: Tensor, classes: Tensor) -> tuple[Tensor, ...]:
        person = network.read_person(photo, inside, landmarks, classes)
        regions, *rest = read_finishing(person, photo, inside, landmarks, classes)
        return (*person.levels, *person[1:], *regions, *rest)

    def prepare_garment(cutout: Tensor) -> tuple[Tensor, ...]:
        garment, outline = read_garment(network, reader, cutout)
        return (*garment.levels[unused:], *(garment.fetchable[level] for level in fetched), *garment[2:], *outline)

    def try_on(*inputs: Tensor) -> tuple[Tensor, ...]:
        given = iter(inputs)
        person = Person(list(islice(given, count)), *islice(given, 3))
        finishing = Finishing(Regions(*islice(given, len(Regions._fields))), *islice(given, len(Finishing._fields) - 1))
        levels = [torch.empty(0)] * unused + list(islice(given, len(used)))
        fetchable = dict(zip(fetched, given, strict=False))
        garment = Garment(levels, [fetchable.get(n, torch.empty(0)) for n in range(count)], *islice(given, 2))
        return finish(network(person, garment)[0], garment, Outline(*given), finishing)[: len(OUTPUTS)]

    def picture(channels: int) -> Tensor:
        return torch.rand(1, channels, *INPUT_SIZE)

    person = Graph(
        Part(prepare_person, network),
        {"photo": picture(3), "inside": picture(1), "landmarks": torch.rand(1, 33, 2), "classes": picture(len(Label))},
        [*(f"person_{level}" for level in range(count)), *Person._fields[1:], *Regions._fields, *Finishing._fields[1:]],
    )
    garment = Graph(
        Part(prepare_garment, network, reader),
        {"cutout": picture(4)},
        [
            *(f"garment_{level}" for level in used),
            *(f"fetchable_{level}" for level in fetched),
            *Garment._fields[2:],
            *Outline._fields,
        ],
    )
    features = {name: x for g in (person, garment) for name, x in zip(g.outputs, g.module(*g.inputs.values()), strict=True)}
    return {"person": person, "garment": garment, "tryon": Graph(Part(try_on, network), features, OUTPUTS)}


def export_tryon(network: TryOnNetwork, folder: Path, reader: CutReader | None = None) -> dict[str, int]:
    """Writes the three files, and returns each one's multiply-adds."""
    parts = graphs(network, reader)
    for name, graph in parts.items():
        export(*graph, folder / f"{name}.onnx")
    return {name: count_macs(graph.module, graph.inputs) for name, graph in parts.items()}
