"""The `weft-train` command."""

import json
from functools import partial
from pathlib import Path
from typing import Annotated

import cv2
import torch
import typer

from weft_training.cut_reader import commands as cut_reader
from weft_training.cut_reader.network import CutReader
from weft_training.demo.models import write_models
from weft_training.demo.tops import write_tops
from weft_training.export_tryon import export_tryon
from weft_training.loop import loaded, save_weights
from weft_training.measure import commands as measure
from weft_training.network.presets import PRESETS
from weft_training.network.tryon import TryOnNetwork
from weft_training.options import (
    CUT_WEIGHTS,
    PARSER_WEIGHTS,
    READER_WEIGHTS,
    TRYON_WEIGHTS,
    WORK,
    Batch,
    Data,
    Device,
    FeaturesFrom,
    Minutes,
    PresetName,
    Run,
    Start,
    Weights,
    Work,
    Workers,
)
from weft_training.pairs import commands as pairs
from weft_training.real_fit import TopFitter
from weft_training.real_photos import RealPhotos, parsed_view
from weft_training.real_tops import load_real_tops, real_top
from weft_training.recipes import RECIPES
from weft_training.render import bank
from weft_training.render.body import load_bodies
from weft_training.render.fabric import Materials, load_materials
from weft_training.render.scenes import Scenes
from weft_training.segment import commands as segment
from weft_training.segment.network import Parser, Reader
from weft_training.segment.parser_data import ParserData
from weft_training.train_tryon import Sources, train_tryon

app = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False)
for commands in (pairs, measure, segment, cut_reader):
    app.add_typer(commands.app)


@app.callback()
def set_up() -> None:
    """Makes and measures Weft's weights."""
    # OpenCV's threads only get in the way on pictures this small.
    cv2.setNumThreads(0)


@app.command()
def generate(
    data: Annotated[Path | None, typer.Option(exists=True, help="The folder that holds fabrics/ and scenes/.")] = None,
    count: Annotated[int, typer.Option(min=1, help="How many people, and how many tops.")] = 4000,
    seed: Annotated[int, typer.Option(min=0, help="Each seed adds its own shard.")] = 0,
    preset: PresetName = "web",
    workers: Workers = 0,
    work: Work = WORK,
) -> None:
    """Render people, tops and backdrops. Training combines and paints them afresh at each step."""
    materials = load_materials(data) if data else Materials()
    bank.write_scenes(work / "scenes" / preset, count, seed, PRESETS[preset].size, materials, work / "bodies.npz", workers)


@app.command()
def add_photos(
    data: Data,
    count: Annotated[int, typer.Option(min=1)] = 3000,
    seed: Annotated[int, typer.Option(min=0, help="Each seed adds its own shard.")] = 0,
    parser: Weights = PARSER_WEIGHTS,
    reader: Weights = READER_WEIGHTS,
    preset: PresetName = "web",
    workers: Workers = 0,
    work: Work = WORK,
) -> None:
    """Add real people and real tops to the scenes. It needs the same preparation as train-parser and train-reader."""
    shape, folder = PRESETS[preset].size, work / "scenes" / preset
    fitter = TopFitter(bank.Bank(folder / "tops"))
    tops = load_real_tops(data, work, loaded(Reader(), reader))
    bank.write_bank(folder / "fitted-tops", count, seed, partial(real_top, shape=shape, tops=tops, fitter=fitter), workers)
    people, reading = ParserData(data, work, workers), loaded(Parser(), parser)
    bank.write_bank(folder / "photos", count, seed, lambda rng: parsed_view(people.example(rng), shape, reading), workers)


@app.command()
def train(
    minutes: Minutes = 120,
    run: Run = "tryon",
    start: Start = None,
    preset: PresetName = "web",
    lr: float | None = None,
    batch: Batch = None,
    features_from: FeaturesFrom = None,
    seed: int = 0,
    device: Device = "cpu",
    threads: int = 1,
    work: Work = WORK,
) -> None:
    """Train the try-on network on the rendered scenes, and on the real people and tops too if `add-photos` has been run."""
    folder = work / "scenes" / preset
    scenes = Scenes(folder, device)
    photos = RealPhotos(folder, scenes) if (folder / "photos").exists() else None
    sources = Sources(scenes=scenes, photos=photos)
    recipe = RECIPES[preset].but(minutes=minutes, lr=lr, batch=batch, features_from=features_from)
    train_tryon(PRESETS[preset], recipe, sources, work / "runs" / run, seed=seed, start=start, device=device, threads=threads)


@app.command()
def export(
    weights: Weights = TRYON_WEIGHTS,
    cut_weights: Weights = CUT_WEIGHTS,
    out: Path = Path(".."),
    preset: PresetName = "web",
    random: Annotated[bool, typer.Option(help="Use untrained weights, for timing. Needs --out.")] = False,
) -> None:
    """Write person.onnx, garment.onnx and tryon.onnx, and beside them the weights that they came from."""
    network = TryOnNetwork(PRESETS[preset])
    if not random:
        save_weights(loaded(network, weights), out / "weights/tryon.safetensors")
    elif out.resolve() == Path("..").resolve():
        raise typer.BadParameter("Untrained weights must not replace the shipped ones. Give --out.")
    else:
        # The exporter would drop the layers that start at zero.
        for parameter in network.parameters():
            parameter.data += 0.001 * torch.randn_like(parameter)
    costs = export_tryon(network, out, None if preset == "paper" and random else loaded(CutReader(), cut_weights))
    typer.echo(json.dumps({name: round(macs / 1e9, 3) for name, macs in costs.items()}))


@app.command()
def demo(out: Path = Path("../../public/demo"), work: Work = WORK) -> None:
    """Render the app's built-in tops and models."""
    write_tops(out / "tops")
    write_models(load_bodies(work / "bodies.npz"), out / "models")


def main() -> None:
    try:
        app()
    except OSError as error:
        raise SystemExit(f"error: {error}") from error
