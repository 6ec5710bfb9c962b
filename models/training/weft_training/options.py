"""Options that several commands take."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from weft_training.processes import own_device

WORK = Path("work")
PARSER_WEIGHTS, READER_WEIGHTS, CUT_WEIGHTS, TRYON_WEIGHTS = (
    Path(f"../weights/{name}.safetensors") for name in ("parser", "reader", "cut-reader", "tryon")
)

Data = Annotated[Path, typer.Option(exists=True, file_okay=False, help="The folder that holds street/, garments/ and the rest.")]
Work = Annotated[Path, typer.Option(help="The folder for scenes, prepared photos, model-made labels and runs.")]
Weights = Annotated[Path, typer.Option(exists=True, dir_okay=False)]
PresetName = Annotated[Literal["web", "paper"], typer.Option()]
Run = Annotated[str, typer.Option(help="The run's name. Naming one that exists resumes it.")]
Start = Annotated[Path | None, typer.Option(exists=True, dir_okay=False, help="Weights to begin a new run from.")]
Minutes = Annotated[float | None, typer.Option(min=1e-6, help="Training time of the whole run, earlier sittings included.")]
Batch = Annotated[int | None, typer.Option(min=2, help="Over all processes.")]
FeaturesFrom = Annotated[float | None, typer.Option(help="The share of the run after which the perceptual and style terms join.")]
Workers = Annotated[int, typer.Option(min=0, help="Further processes, to make examples on other cores.")]
Device = Annotated[Literal["cpu", "cuda"], typer.Option(callback=own_device)]
