import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from weft_training.cli import app, generate
from weft_training.cut_reader.network import CutReader
from weft_training.forward import Example, forward
from weft_training.loop import loaded
from weft_training.network.presets import PRESETS
from weft_training.network.tryon import TryOnNetwork
from weft_training.render.body import load_bodies
from weft_training.render.scenes import Scenes


@pytest.fixture(scope="session")
def models():
    return Path(__file__).parents[2]


@pytest.fixture
def shipped(models):
    return loaded(TryOnNetwork(PRESETS["web"]), models / "weights/tryon.safetensors")


@pytest.fixture
def cut_reader(models):
    return loaded(CutReader(), models / "weights/cut-reader.safetensors")


@pytest.fixture(scope="session")
def work(tmp_path_factory):
    """A work folder with a few scenes, from a seed that the shipped weights never saw."""
    folder = tmp_path_factory.mktemp("work")
    load_bodies(folder / "bodies.npz", count=6)
    generate(count=16, seed=9001, work=folder)
    return folder


@pytest.fixture(scope="session")
def scenes(work):
    return Scenes(work / "scenes/web")


@pytest.fixture
def dress():
    """The network's picture of a batch of scenes."""

    def composed(network, scene, seen):
        return forward(network, [(seen, scene.cutout)])[0].composed(Example.of_scene(scene, seen))

    return composed


@pytest.fixture(scope="session")
def weft_train():
    def invoke(*arguments):
        result = CliRunner().invoke(app, [str(argument) for argument in arguments], catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.stdout

    return invoke


@pytest.fixture(scope="session")
def torchrun():
    """Runs a script or a module in two processes."""

    def run(*arguments):
        options = ["--nproc-per-node", "2", "--standalone", "--local-addr", "127.0.0.1"]
        subprocess.run([sys.executable, "-m", "torch.distributed.run", *options, *arguments], check=True)

    return run
