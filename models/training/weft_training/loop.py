"""The training loop of every network: timed, resumable, with a log and sample sheets."""

import math
import signal
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from tqdm import tqdm

from weft_training import processes

Step = Callable[[int, float], dict[str, Tensor]]
Sheet = Callable[[Path], None]
MakeOptimiser = Callable[[list[nn.Parameter], float], torch.optim.Optimizer]

WARM_UP_STEPS = 60
SECONDS_BETWEEN_SAVES = 90


def save_weights(model: nn.Module, path: Path) -> None:
    """Writes the model's state as fp16 safetensors."""
    state = {name: value.half() if value.is_floating_point() else value for name, value in model.state_dict().items()}
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(".part")
    save_file({name: value.cpu().contiguous() for name, value in state.items()}, draft)
    draft.replace(path)


def load_weights(model: nn.Module, path: Path) -> None:
    try:
        model.load_state_dict(load_file(path))
    except (RuntimeError, SafetensorError) as error:
        raise OSError(f"{path} does not hold weights for this network and preset: {str(error)[:300]}") from error


def loaded[Model: nn.Module](model: Model, weights: Path) -> Model:
    load_weights(model, weights)
    return model.eval()


def mixed_precision(device: str, enabled: bool = True) -> torch.autocast:
    """bfloat16 where there is hardware for it. Elsewhere it is far slower than float32."""
    supported = torch.cuda.is_bf16_supported() if device == "cuda" else torch.cpu._is_avx512_bf16_supported()
    return torch.autocast(device, torch.bfloat16, enabled=enabled and supported)


def adamw(parameters: list[nn.Parameter], lr: float) -> torch.optim.Optimizer:
    return torch.optim.AdamW(parameters, lr, betas=(0.9, 0.99), weight_decay=0.01, fused=True)


def train(
    model: nn.Module,
    step: Step,
    run: Path,
    *,
    minutes: float,
    lr: float,
    sheet: Sheet,
    steps: int | None = None,
    decay: bool = True,
    start: Path | None = None,
    device: str = "cpu",
    threads: int = 1,
    make_optimiser: MakeOptimiser = adamw,
) -> None:
    """Trains until the run has had `minutes` of training time or `steps` steps in all, or until SIGTERM.

    `step(index, progress)` draws its own batch and returns weighted losses, which are summed. Under torchrun, no two processes
    get the same index. `sheet(path)` is called in eval mode, without gradients. A run folder that holds a checkpoint is resumed;
    a new one begins from the weights in `start`, if given. The first process alone reads and writes that folder:
    checkpoint.pt, weights.safetensors, sheet.png and log.txt.
    """
    torch.set_num_threads(threads)
    torch.backends.cudnn.benchmark = True
    model.to(device).train()
    parameters = [parameter for parameter in model.parameters() if parameter.requires_grad]
    optimiser = make_optimiser(parameters, lr)
    checkpoint, first, index, elapsed = run / "checkpoint.pt", processes.rank() == 0, 0, 0.0
    history: dict[str, list[float]] = defaultdict(list)

    def state() -> dict[str, Any]:
        return {"model": model.state_dict(), "optimiser": optimiser.state_dict(), "step": index, "elapsed": elapsed}

    def progress() -> float:
        return max(elapsed / (minutes * 60), index / (steps or math.inf))

    def save() -> None:
        draft = checkpoint.with_suffix(".part")
        run.mkdir(parents=True, exist_ok=True)
        torch.save(state(), draft)
        draft.replace(checkpoint)
        save_weights(model, run / "weights.safetensors")
        means = "  ".join(f"{name} {sum(values) / len(values):.4f}" for name, values in history.items())
        history.clear()
        with (run / "log.txt").open("a") as log:
            print(f"step {index}  minute {elapsed / 60:.1f}  {means}", file=log)
        model.eval()
        with torch.no_grad():
            sheet(run / "sheet.png")
        model.train()

    if first and start and not checkpoint.exists():
        load_weights(model, start)
    with processes.joined(device), _stop_signal() as stop, tqdm(total=100, unit="%", disable=None if first else True) as bar:
        found = torch.load(checkpoint, map_location="cpu") if first and checkpoint.exists() else None
        saved = processes.from_first(found or state() | {"model": {name: x.cpu() for name, x in model.state_dict().items()}})
        model.load_state_dict(saved["model"])
        optimiser.load_state_dict(saved["optimiser"])
        index, elapsed = saved["step"], saved["elapsed"]
        saved_at, stopped = elapsed, False
        while progress() < 1 and not stopped:
            began = time.monotonic()
            for group in optimiser.param_groups:
                group["lr"] = lr * min(1, (index + 1) / WARM_UP_STEPS) * (1 - decay * progress())
            losses = step(index * processes.process_count() + processes.rank(), progress())
            optimiser.zero_grad()
            terms = torch.stack([loss.float() for loss in losses.values()])
            terms.sum().backward()
            processes.average_gradients(parameters)
            # One overflowing batch must not end a long run.
            if nn.utils.clip_grad_norm_(parameters, 1.0, foreach=True).isfinite():
                optimiser.step()
            for name, loss in zip(losses, terms.tolist(), strict=True) if first else ():
                history[name].append(loss)
            index += 1
            # One clock for all, or they would disagree on the learning rate and on when to stop.
            elapsed, stopped = processes.from_first((elapsed + time.monotonic() - began, stop.is_set()))
            bar.update(min(100, int(100 * progress())) - bar.n)
            if first and elapsed - saved_at > SECONDS_BETWEEN_SAVES:
                save()
                saved_at = elapsed
        if first:
            save()


@contextmanager
def _stop_signal() -> Iterator[threading.Event]:
    stop = threading.Event()
    previous = signal.signal(signal.SIGTERM, lambda *_: stop.set())
    try:
        yield stop
    finally:
        signal.signal(signal.SIGTERM, previous)
