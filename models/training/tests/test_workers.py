import numpy as np
import pytest

from weft_training.render.bank import Bank, write_bank
from weft_training.workers import ahead


def record(rng):
    return {"picture": rng.integers(256, size=(3, 4, 4), dtype=np.uint8)}


def test_workers_write_the_same_bank_as_one_process(tmp_path):
    for workers in (0, 2):
        write_bank(tmp_path / str(workers), 7, 5, record, workers)
    alone, shared = (np.stack([x["picture"] for x in Bank(tmp_path / name)]) for name in "02")
    assert len(np.unique(alone, axis=0)) == 7
    assert np.array_equal(alone, shared)


def test_batches_come_from_every_shard_by_its_size(tmp_path):
    for seed, count in ((0, 1), (1, 3)):
        write_bank(tmp_path, count, seed, lambda _, seed=seed: {"seed": np.array([255 * seed], np.uint8)})
    bank, rng = Bank(tmp_path), np.random.default_rng(0)
    assert np.mean([bank.draw(rng, 2)["seed"].mean() for _ in range(400)]) == pytest.approx(0.75, abs=0.06)


@pytest.mark.parametrize("workers", [0, 2])
def test_a_resumed_run_gets_the_batches_of_its_own_steps(workers):
    batches = ahead(lambda index: index**2, workers)
    assert [batches(index) for index in range(20, 25)] == [400, 441, 484, 529, 576]
