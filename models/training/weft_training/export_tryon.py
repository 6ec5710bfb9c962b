"""Exports the try-on network as three graphs, so that the app can keep a person's and a garment's features."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor, nn

from weft_training.labels import Label
from weft_training.network.finish import finish
from weft_training.network.relief import read_relief
from weft_training.network.tryon import Garment, Layers, Person, TryOnNetwork
from weft_training.onnx_export import count_macs, export

INPUT_SIZE = (256, 192)


class Part(nn.Module):
    """A function of the network, as a module that can be traced."""

    def __init__(self, network: TryOnNetwork, function: Callable[..., tuple[Tensor, ...]]) -> None:
        super().__init__()
        self.network, self.function = network, function

    def forward(self, *inputs: Tensor) -> tuple[Tensor, ...]:
        return self.function(*inputs)


class Graph(NamedTuple):
    module: Part
    inputs: dict[str, Tensor]
    outputs: list[str]


@torch.no_grad()
def graphs(network: TryOnNetwork) -> dict[str, Graph]:
    """person, garment and tryon. The last takes the outputs of the other two."""
    count, used = len(network.preset.channels), sorted(network.flow_levels)
    unused = count - len(used)
    fetched = sorted({0, *used})

    def read_person(*inputs: Tensor) -> tuple[Tensor, ...]:
        person = network.read_person(*inputs)
        return (*person.levels, *person[1:], read_relief(*inputs))

    def read_garment(cutout: Tensor) -> tuple[Tensor, ...]:
        garment = network.read_garment(cutout)
        return (*garment.levels[unused:], *(garment.fetchable[level] for level in fetched), *garment[2:])

    def try_on(*inputs: Tensor) -> tuple[Tensor, ...]:
        person, (relief, *rest) = Person(list(inputs[:count]), *inputs[count : count + 3]), inputs[count + 3 :]
        levels = [torch.empty(0)] * unused + list(rest[: len(used)])
        fetchable = dict(zip(fetched, rest[len(used) : -2], strict=True))
        garment = Garment(levels, [fetchable.get(n, torch.empty(0)) for n in range(count)], *rest[-2:])
        return tuple(finish(network(person, garment)[0], person, garment.cut, relief))

    def picture(channels: int) -> Tensor:
        return torch.rand(1, channels, *INPUT_SIZE)

    network.eval()
    person = Graph(
        Part(network, read_person),
        {"photo": picture(3), "inside": picture(1), "landmarks": torch.rand(1, 33, 2), "classes": picture(len(Label))},
        [*(f"person_{level}" for level in range(count)), *Person._fields[1:], "relief"],
    )
    garment = Graph(
        Part(network, read_garment),
        {"cutout": picture(4)},
        [*(f"garment_{level}" for level in used), *(f"fetchable_{level}" for level in fetched), *Garment._fields[2:]],
    )
    features = {name: x for g in (person, garment) for name, x in zip(g.outputs, g.module(*g.inputs.values()), strict=True)}
    return {"person": person, "garment": garment, "tryon": Graph(Part(network, try_on), features, list(Layers._fields))}


def export_tryon(network: TryOnNetwork, folder: Path) -> dict[str, int]:
    """Writes the three files, and returns each one's multiply-adds."""
    parts = graphs(network)
    for name, graph in parts.items():
        export(*graph, folder / f"{name}.onnx")
    return {name: count_macs(graph.module, graph.inputs) for name, graph in parts.items()}
