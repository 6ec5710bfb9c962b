"""Training in several processes, as `torchrun` starts them. With one process, all of this does nothing."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

import torch
from torch import Tensor, distributed, nn
from torch.nn.utils import parameters_to_vector


def process_count() -> int:
    return int(os.environ.get("WORLD_SIZE", 1))


def rank() -> int:
    return int(os.environ.get("RANK", 0))


def own_device(device: str) -> str:
    """Makes "cuda" mean this process's GPU."""
    if device == "cuda":
        if not torch.cuda.is_available():
            raise OSError("PyTorch finds no CUDA GPU. Leave out --device cuda.")
        torch.cuda.set_device(int(os.environ.get("LOCAL_RANK", 0)))
    return device


@contextmanager
def joined(device: str) -> Iterator[None]:
    if process_count() > 1:
        distributed.init_process_group("cpu:gloo,cuda:nccl" if device == "cuda" else "gloo")
    try:
        yield
    finally:
        if process_count() > 1:
            distributed.destroy_process_group()


def from_first[Value](value: Value) -> Value:
    """The first process's value, in every process."""
    shared = [value]
    if process_count() > 1:
        distributed.broadcast_object_list(shared, device=torch.device("cpu"))
    return shared[0]


def average_gradients(parameters: list[nn.Parameter]) -> None:
    if process_count() == 1:
        return
    gradients: list[Tensor] = [torch.zeros_like(x) if x.grad is None else x.grad for x in parameters]
    total = parameters_to_vector(x.contiguous() for x in gradients)
    distributed.all_reduce(total)
    for parameter, gradient, part in zip(parameters, gradients, total.split([x.numel() for x in gradients]), strict=True):
        parameter.grad = gradient.copy_(part.view(gradient.shape) / process_count())
