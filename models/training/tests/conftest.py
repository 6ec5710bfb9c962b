from pathlib import Path

import pytest

from weft_training.cli import generate
from weft_training.loop import load_weights
from weft_training.network.presets import PRESETS
from weft_training.network.tryon import TryOnNetwork
from weft_training.render.body import load_bodies
from weft_training.render.scenes import Scenes


@pytest.fixture(scope="session")
def models():
    return Path(__file__).parents[2]


@pytest.fixture
def shipped(models):
    network = TryOnNetwork(PRESETS["web"])
    load_weights(network, models / "weights/tryon.safetensors")
    return network.eval()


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
