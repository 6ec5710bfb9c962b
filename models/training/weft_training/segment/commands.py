"""Commands that label data for the parser and the reader, and train, measure and export them."""

import json
from pathlib import Path
from typing import Annotated

import numpy as np
import torch
import typer
from tqdm import tqdm

from weft_training import loop
from weft_training.onnx_export import export
from weft_training.options import PARSER_WEIGHTS, READER_WEIGHTS, WORK, Data, Device, Run, Start, Weights, Work, Workers
from weft_training.segment import sheets, sources
from weft_training.segment.garment_masks import label_garments
from weft_training.segment.network import Parser, Reader
from weft_training.segment.parser_data import ParserData
from weft_training.segment.parser_training import as_batch, measure_parser, parser_batch, parser_losses
from weft_training.segment.people import load_people, plain_view
from weft_training.segment.person_masks import fit_person_probe, label_person
from weft_training.segment.reader_data import ReaderData
from weft_training.segment.reader_training import measure_reader, reader_batch, reader_losses, squared
from weft_training.segment.street_labels import read_annotation
from weft_training.workers import ahead

app = typer.Typer()


def _ready[Model: torch.nn.Module](model: Model, device: str) -> Model:
    """The depthwise layers, which a CPU leaves fixed, cost a GPU little to train."""
    if device == "cuda":
        model.requires_grad_()
    return model.to(memory_format=torch.channels_last)  # type: ignore[call-overload]


@app.command("label-garments")
def label_garments_command(data: Data, work: Work = WORK) -> None:
    """Make masks for the training garments with DINOv2 and SAM 2.1."""
    for photo, mask in label_garments([garment.path for garment in sources.garments(data)], work / "teachers").items():
        sources.write_picture(work / f"labelled/garments/{photo.stem}.png", mask.astype(np.uint8) * 255)


@app.command()
def label_people(data: Data, work: Work = WORK) -> None:
    """Label the training portraits, and the street photos that come without labels, with DINOv2."""
    street = sources.street_photos(data)
    probe = fit_person_probe(street, work / "teachers")
    for photo in tqdm(sources.portraits(data) + [photo for photo in street if read_annotation(photo) is None], disable=None):
        sources.write_picture(work / f"labelled/people/{photo.stem}.png", label_person(probe, photo, work / "teachers"))


@app.command()
def train_parser(
    data: Data,
    work: Work = WORK,
    run: Run = "parser",
    minutes: float = 60,
    lr: float = 2e-3,
    start: Start = None,
    batch: Annotated[int, typer.Option(min=2)] = 12,
    seed: int = 0,
    device: Device = "cpu",
    threads: int = 1,
    workers: Workers = 0,
) -> None:
    """Train the person parser, or resume its run."""
    parser = _ready(Parser(pretrained=start is None), device)
    examples = ParserData(data, work, workers)
    batches = ahead(lambda index: parser_batch(examples, (seed, index), batch), workers)
    held_out = load_people(sources.street_photos(data, test=True)[:16] + sources.portraits(data, test=True)[::3], work)
    shown, _ = as_batch([plain_view(person) for person in held_out], device)
    loop.train(
        parser,
        lambda index, _: parser_losses(parser, batches(index), device),
        work / run,
        minutes=minutes,
        lr=lr,
        sheet=lambda path: sheets.parser_sheet(shown[0], parser(*shown), path),
        start=start,
        device=device,
        threads=threads,
    )


@app.command("measure-parser")
def measure_parser_command(data: Data, work: Work = WORK, weights: Weights = PARSER_WEIGHTS) -> None:
    """Print each class's IoU on the test-only street photos."""
    people = load_people(sources.street_photos(data, test=True), work)
    print(json.dumps(measure_parser(loop.loaded(Parser(), weights), people), indent=2))


@app.command()
def train_reader(
    data: Data,
    work: Work = WORK,
    run: Run = "reader",
    minutes: float = 30,
    lr: float = 2e-3,
    start: Start = None,
    batch: Annotated[int, typer.Option(min=2)] = 12,
    seed: int = 0,
    device: Device = "cpu",
    threads: int = 1,
    workers: Workers = 0,
) -> None:
    """Train the garment reader, or resume its run."""
    reader = _ready(Reader(pretrained=start is None), device)
    examples = ReaderData(data, work / "labelled", workers)
    batches = ahead(lambda index: reader_batch(examples, (seed, index), batch), workers)
    shown = squared([garment.path for garment in sources.garments(data, test=True)[:24]]).to(device)
    loop.train(
        reader,
        lambda index, _: reader_losses(reader, batches(index), device),
        work / run,
        minutes=minutes,
        lr=lr,
        sheet=lambda path: sheets.reader_sheet(shown, reader(shown), path),
        start=start,
        device=device,
        threads=threads,
    )


@app.command("measure-reader")
def measure_reader_command(data: Data, weights: Weights = READER_WEIGHTS) -> None:
    """Count the test-only pictures whose kind the reader gets right."""
    print(json.dumps(measure_reader(loop.loaded(Reader(), weights), data), indent=2))


@app.command()
def export_reader(weights: Weights = READER_WEIGHTS, out: Path = Path("../reader.onnx")) -> None:
    """Write the reader's ONNX file."""
    export(loop.loaded(Reader(), weights), Reader.example_inputs(), ["masks", "kind"], out)


@app.command()
def export_parser(weights: Weights = PARSER_WEIGHTS, out: Path = Path("../parser.onnx")) -> None:
    """Write the parser's ONNX file."""
    export(loop.loaded(Parser(), weights), Parser.example_inputs(), ["classes"], out)
