"""Makes examples in other processes, so that a GPU does not wait for them."""

from collections.abc import Callable, Iterable, Iterator
from itertools import count

from torch.utils.data import DataLoader, Dataset

from weft_training.processes import process_count


class _Making[Made](Dataset):
    def __init__(self, make: Callable[[int], Made]) -> None:
        self.make = make

    def __getitem__(self, index: int) -> Made:
        return self.make(index)


def in_workers[Made](make: Callable[[int], Made], indices: Iterable[int], workers: int) -> Iterator[Made]:
    """`map(make, indices)`, with that many processes working ahead. They are forked, so they share what is already loaded."""
    context = "fork" if workers else None
    yield from DataLoader(
        _Making(make), None, sampler=indices, num_workers=workers, collate_fn=lambda made: made, multiprocessing_context=context
    )


def ahead[Made](make: Callable[[int], Made], workers: int) -> Callable[[int], Made]:
    """`make`, for the indices of a training loop's steps in their order. A resumed run's first may be any."""
    coming: Iterator[Made] | None = None

    def take(index: int) -> Made:
        nonlocal coming
        coming = coming or in_workers(make, count(index, process_count()), workers)
        return next(coming)

    return take
