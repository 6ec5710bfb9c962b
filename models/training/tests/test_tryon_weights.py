"""The shipped try-on weights and their ONNX files."""

import numpy as np
import onnx
import onnxruntime
import pytest
import torch
from torch.nn import functional as F

from weft_training.cut_reader.network import kind_of
from weft_training.export_tryon import INPUT_SIZE, OUTPUTS, graphs
from weft_training.finishing.finish import finish, read_finishing, read_garment
from weft_training.network.chart import cut_of
from weft_training.onnx_export import count_macs
from weft_training.render.bank import top_record
from weft_training.render.product import product_shot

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
def test_onnx_matches_pytorch(shipped, cut_reader, scenes, models):
    scene, seen = scenes.batch(1, 1)
    person = {
        name: x if name == "landmarks" else F.interpolate(x, INPUT_SIZE, mode="bilinear") for name, x in seen._asdict().items()
    }
    cutout = F.interpolate(scene.cutout, INPUT_SIZE, mode="bilinear")
    wearer, (garment, neck) = shipped.read_person(**person), read_garment(shipped, cut_reader, cutout)
    expected = finish(shipped(wearer, garment)[0], garment, neck, read_finishing(wearer, **person))
    features = run_onnx(models / "person.onnx", person) | run_onnx(models / "garment.onnx", {"cutout": cutout})
    found = run_onnx(models / "tryon.onnx", features)
    # The files store most weights in 8 bits. That moves a cuff by part of a pixel, so the few values on it miss by more.
    for name, tolerance in zip(OUTPUTS, (0.012, 0.6, 0.03, 0.03), strict=True):
        miss = np.abs(found[name] - getattr(expected, name).numpy())
        assert np.quantile(miss, 0.998) < tolerance, name
        assert miss.max() < 4 * tolerance, name


def test_size_and_cost_stay_within_their_limits(shipped, cut_reader, models):
    assert sum(count_macs(graph.module, graph.inputs) for graph in graphs(shipped, cut_reader).values()) <= 2e9
    sizes = [path.stat().st_size for path in models.glob("*.onnx")]
    assert len(sizes) == 5
    assert sum(sizes) <= 12e6


@pytest.mark.parametrize("name", ["person", "garment", "tryon"])
def test_no_node_is_of_a_kind_that_stops_webgpu(models, name):
    nodes = onnx.load(models / f"{name}.onnx").graph.node
    assert max(len(node.output) for node in nodes) <= 7  # WebGPU promises eight buffers
    assert "Gemm" not in {node.op_type for node in nodes}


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
def test_the_cut_reader_gives_unseen_tops_their_sleeves(shipped, cut_reader):
    tops = [top_record(product_shot(np.random.default_rng([9002, n]), INPUT_SIZE)) for n in range(30)]
    cutouts, cuts = (torch.from_numpy(np.stack([top[name] for top in tops])) for name in ("cutout", "cut"))
    sleeves = cut_reader.settle(cutouts / 255, cut_of(shipped.read_garment(cutouts / 255).layout))[:, 0, 0, 0]
    assert (kind_of(sleeves) == kind_of(cuts[:, 1])).sum() >= 27
