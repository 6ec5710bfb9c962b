"""The command that trains the cut reader."""

from pathlib import Path

import numpy as np
import torch
import typer
from torchvision.utils import save_image

from weft_training import loop
from weft_training.cut_reader.network import KINDS, CutReader
from weft_training.cut_reader.training import cut_batch, cut_losses
from weft_training.options import READER_WEIGHTS, WORK, Data, Device, Run, Weights, Work
from weft_training.real_tops import load_real_tops
from weft_training.render.bank import Bank
from weft_training.segment.network import Reader

app = typer.Typer()


@app.command()
def train_cut_reader(
    data: Data,
    work: Work = WORK,
    run: Run = "cut-reader",
    reader: Weights = READER_WEIGHTS,
    minutes: float = 6,
    lr: float = 1e-3,
    seed: int = 0,
    device: Device = "cpu",
) -> None:
    """Train the cut reader, or resume its run. It needs `generate` and `label-garments` first."""
    garment_reader, network = loop.loaded(Reader(), reader), CutReader()
    network.start_from(garment_reader.segmenter)
    tops = load_real_tops(data, work, garment_reader), Bank(work / "scenes/web/tops")

    def sheet(path: Path) -> None:
        """A batch, in the order of the sleeves that are read: none first, long last."""
        cutouts = cut_batch(np.random.default_rng(0), *tops)[0].to(device)
        save_image(cutouts[network(cutouts)[:, : len(KINDS)].argmax(1).flatten().argsort()], path)

    loop.train(
        network.to(memory_format=torch.channels_last),  # type: ignore[call-overload]
        lambda index, _: cut_losses(network, cut_batch(np.random.default_rng([seed, index]), *tops), device),
        work / run,
        minutes=minutes,
        lr=lr,
        sheet=sheet,
        device=device,
    )
