"""Trains the try-on network on any mix of rendered scenes, real people and real pairs."""

from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor
from torchvision.utils import save_image

from weft_training.forward import Example, forward, scales_of
from weft_training.loop import mixed_precision, train
from weft_training.network.presets import Preset
from weft_training.network.tryon import TryOnNetwork
from weft_training.pairs.examples import Pairs
from weft_training.paper_losses import Features, Scale, paper_losses
from weft_training.processes import process_count
from weft_training.real_photos import RealPhotos, real_losses
from weft_training.recipes import Recipe
from weft_training.render.scenes import Scenes
from weft_training.scene_losses import cut_loss, layer_losses, level_losses


@dataclass(frozen=True)
class Sources:
    """A batch holds pairs, scenes, or half of each. Real people come on top of it, one to every four scenes."""

    pairs: Pairs | None = None
    scenes: Scenes | None = None
    photos: RealPhotos | None = None
    scene_labels: bool = True  # without them, scenes get the paper's supervision alone


def batch_losses(network: TryOnNetwork, sources: Sources, seed: list[int], count: int) -> tuple[list[Scale], dict[str, Tensor]]:
    """Draws a batch. Returns the paper's scales, with any real pairs first, and our own losses."""
    count = max(1, count // 2) if sources.pairs and sources.scenes else count
    scene = sources.scenes.batch(seed, count) if sources.scenes else None
    real = sources.photos.batch([*seed, 1], max(1, count // 4)) if sources.photos else None
    examples = [sources.pairs.batch([*seed, 2], count)] if sources.pairs else []
    examples += [Example.of_scene(*scene)] if scene else []
    batches = [(x.seen, x.cutout) for x in examples] + ([(real.seen, real.top["cutout"])] if real else [])
    cuts = ([scene[0].cut] if scene and sources.scene_labels else []) + ([real.top["cut"]] if real else [])
    outputs = forward(network, batches, torch.cat(cuts) if cuts else None)

    scales, losses = [], {}
    for example, output in zip(examples, outputs, strict=False):
        final, levels = output.composed(example), output.levels()
        scales.append(scales_of(final, levels, output.sources, example))
        if scene and sources.scene_labels and example is examples[-1]:
            truth, inside = scene[0], example.seen.inside
            losses = level_losses(levels, truth, inside) | layer_losses(output.layers, final.alpha, truth, inside, output.hole)
            losses["cut"] = 1.5 * cut_loss(output.layout, truth.cut)
    if real:
        losses |= real_losses(outputs[-1].layers, outputs[-1].chart, real)
    return [Scale(*map(torch.cat, zip(*parts, strict=True))) for parts in zip(*scales, strict=True)], losses


def _write_sheet(network: TryOnNetwork, sources: Sources, path: Path) -> None:
    examples = [sources.pairs.batch([0], 12)] if sources.pairs else []
    examples += [Example.of_scene(*sources.scenes.batch(0, 12))] if sources.scenes else []
    rows = []
    for example, output in zip(examples, forward(network, [(x.seen, x.cutout) for x in examples]), strict=True):
        garment = example.cutout[:, :3] + 0.8 * (1 - example.cutout[:, 3:])
        rows += [example.seen.photo, garment, output.composed(example).picture * example.seen.inside, example.picture]
    save_image(torch.cat(rows), path, nrow=12)


def train_tryon(
    preset: Preset,
    recipe: Recipe,
    sources: Sources,
    folder: Path,
    *,
    steps: int | None = None,
    seed: int = 0,
    start: Path | None = None,
    device: str = "cpu",
    threads: int = 1,
) -> TryOnNetwork:
    torch.manual_seed(seed)
    network = TryOnNetwork(preset).to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    features = Features(preset).to(device) if recipe.features_from < 1 else None
    count = max(2, recipe.batch // process_count())
    if sources.pairs and recipe.epochs:
        steps = -(-recipe.epochs * len(sources.pairs) * (2 if sources.scenes else 1) // (count * process_count()))

    def step(index: int, progress: float) -> dict[str, Tensor]:
        scales, losses = batch_losses(network, sources, [seed, index], count)
        with mixed_precision(device):
            joined = features if progress >= recipe.features_from else None
            paper = paper_losses(scales, joined, recipe.feature_samples, recipe.warp_loss)
        return losses | {name: recipe.weights[name] * loss for name, loss in paper.items()}

    train(
        network,
        step,
        folder,
        minutes=recipe.minutes,
        steps=steps,
        lr=recipe.lr,
        decay=recipe.decay,
        sheet=lambda path: _write_sheet(network, sources, path),
        start=start,
        device=device,
        threads=threads,
        make_optimiser=recipe.optimiser,
    )
    return network
