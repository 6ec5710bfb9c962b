"""The shipped try-on weights and their ONNX files."""

import numpy as np
import onnxruntime
import pytest
import torch
from torch.nn import functional as F

from weft_training.export_tryon import INPUT_SIZE, graphs
from weft_training.network.agnostic import HOLE
from weft_training.network.finish import finish
from weft_training.network.relief import read_relief
from weft_training.network.tryon import Layers
from weft_training.onnx_export import count_macs

BLOCKS = [
    *(f"{side}_pyramid.up.{level}.0" for side in ("person", "garment") for level in range(3)),
    *(f"cascade.{level}.{part}" for level in range(3) for part in ("attention.e", "attention.f", "head")),
    *(f"fusion.{part}_{side}" for part in ("embed", "out") for side in ("garment", "person")),
    "decoder.coarse.2",
    "decoder.fine.1",
]


def run_onnx(path, inputs):
    session = onnxruntime.InferenceSession(path)
    outputs = session.run(None, {name: np.asarray(value) for name, value in inputs.items()})
    return {output.name: value for output, value in zip(session.get_outputs(), outputs, strict=True)}


@torch.no_grad()
def test_onnx_matches_pytorch(shipped, scenes, models):
    scene, seen = scenes.batch(1, 1)
    person = {
        name: x if name == "landmarks" else F.interpolate(x, INPUT_SIZE, mode="bilinear") for name, x in seen._asdict().items()
    }
    cutout = F.interpolate(scene.cutout, INPUT_SIZE, mode="bilinear")
    wearer, garment = shipped.read_person(**person), shipped.read_garment(cutout)
    expected = finish(shipped(wearer, garment)[0], wearer, garment.cut, read_relief(**person))
    features = run_onnx(models / "person.onnx", person) | run_onnx(models / "garment.onnx", {"cutout": cutout})
    found = run_onnx(models / "tryon.onnx", features)
    # The files store most weights in 8 bits.
    for name, tolerance in zip(Layers._fields, (0.012, 0.6, 0.03, 0.03), strict=True):
        np.testing.assert_allclose(found[name], getattr(expected, name), atol=tolerance, err_msg=name)


def test_size_and_cost_stay_within_their_limits(shipped, models):
    assert sum(count_macs(graph.module, graph.inputs) for graph in graphs(shipped).values()) <= 2e9
    sizes = [path.stat().st_size for path in models.glob("*.onnx")]
    assert len(sizes) == 5
    assert sum(sizes) <= 12e6


@pytest.mark.parametrize("block", BLOCKS)
@torch.no_grad()
def test_every_block_shapes_the_picture(shipped, scenes, block, dress):
    batch = scenes.batch(2, 2)
    before = dress(shipped, *batch).picture
    for parameter in shipped.get_submodule(block).parameters():
        parameter.zero_()
    assert (dress(shipped, *batch).picture - before).abs().max() > 2 / 255


@torch.no_grad()
def test_the_self_flows_move_pixels(shipped, scenes, dress):
    batch = scenes.batch(2, 2)
    before = dress(shipped, *batch).picture
    for level in shipped.cascade:
        for parameter in level.head.parameters():
            parameter[12:18] = 0
    assert (dress(shipped, *batch).picture - before).abs().max() > 2 / 255


@torch.no_grad()
def test_unseen_people_end_up_in_the_new_top(shipped, scenes, dress):
    scene, seen = scenes.batch(3, 16)
    made = dress(shipped, scene, seen)
    found, true = ((alpha > 0.5) & (seen.inside > 0.5) for alpha in (made.alpha, scene.worn.anywhere))
    assert (found & true).sum() / (found | true).sum() > 0.9
    error, untouched = (((picture - scene.picture).abs() * seen.inside).mean() for picture in (made.picture, scene.photo))
    assert error < 0.3 * untouched


@torch.no_grad()
def test_finishing_drops_an_island_of_top_below_the_hem_and_keeps_the_top(shipped, scenes):
    scene, seen = scenes.batch(3, 1)
    person, garment = shipped.read_person(*seen), shipped.read_garment(scene.cutout)
    layers, relief = shipped(person, garment)[0], read_relief(*(F.interpolate(x, INPUT_SIZE) if x.ndim == 4 else x for x in seen))
    across, along = F.interpolate(person.chart, (128, 96), mode="bilinear")[0, :2]
    top, island = ((across.abs() < 0.5) & (along > low) & (along < high) for low, high in ((0.2, 0.5), (1, 1.2)))
    layers.cover[0, 0] = torch.where(island | (along < 0.6), 8, -8)
    person.guide[:, HOLE] = 1
    torso = finish(layers, person, garment.cut, relief).cover[0, 0]
    assert torso[top].min() > 0 > torso[island].max()
