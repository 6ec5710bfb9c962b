"""Large pretrained networks that help to label training pictures. Neither ships. Both are under Apache-2.0."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn

from weft_training.loop import mixed_precision
from weft_training.segment.network import normalise

DINO, DINO_PATCH, DINO_WIDTH = "facebook/dinov2-small", 14, 384
SAM = "facebook/sam2.1-hiera-tiny"
# Half of what SAM was trained at: four times as fast, and still above the size of the photos.
SAM_SIZE = 512


def remembered[T](path: Path, compute: Callable[[], T]) -> T:
    """`compute()`, kept in a file so that a second labelling run is quick."""
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        torch.save(compute(), path.with_suffix(".part"))
        path.with_suffix(".part").replace(path)
    return torch.load(path)


def as_input(rgb: np.ndarray, width: int, height: int) -> Tensor:
    resized = cv2.resize(rgb, (width, height), interpolation=cv2.INTER_AREA if width < rgb.shape[1] else cv2.INTER_CUBIC)
    return normalise(torch.from_numpy(resized).permute(2, 0, 1)[None] / 255)


@cache
def dino() -> nn.Module:
    from transformers import AutoModel  # takes seconds to import, and only labelling needs it

    return AutoModel.from_pretrained(DINO).eval().requires_grad_(False)


@cache
def sam() -> nn.Module:
    from transformers import Sam2Config, Sam2Model

    config = Sam2Config.from_pretrained(SAM).to_dict()
    config["prompt_encoder_config"]["image_size"] = SAM_SIZE
    config["vision_config"]["backbone_feature_sizes"] = [[SAM_SIZE // stride] * 2 for stride in (4, 8, 16)]
    config["vision_config"]["backbone_config"]["image_size"] = [SAM_SIZE] * 2
    return Sam2Model.from_pretrained(SAM, config=Sam2Config(**config)).eval().requires_grad_(False)


@mixed_precision("cpu")
def patch_features(rgb: np.ndarray, columns: int, rows: int) -> Tensor:
    """DINOv2's features of the whole picture, [DINO_WIDTH, rows, columns]."""
    tokens = dino()(as_input(rgb, columns * DINO_PATCH, rows * DINO_PATCH)).last_hidden_state
    return tokens[0, 1:].T.reshape(DINO_WIDTH, rows, columns).bfloat16()


@mixed_precision("cpu")
def sam_embedding(rgb: np.ndarray) -> list[Tensor]:
    return [level.bfloat16() for level in sam().get_image_embeddings(as_input(rgb, SAM_SIZE, SAM_SIZE))]  # type: ignore[operator]


@mixed_precision("cpu")
def sam_masks(embedding: list[Tensor], box: np.ndarray, points: np.ndarray) -> np.ndarray:
    """Logits of SAM's three readings of the thing in `box` that holds `points`, both in shares of the picture's sides."""
    prompts = {
        "input_boxes": torch.tensor(box * SAM_SIZE).float().view(1, 1, 4),
        "input_points": torch.tensor(points * SAM_SIZE).float().view(1, 1, -1, 2),
        "input_labels": torch.ones(1, 1, len(points), dtype=torch.long),
    }
    return sam()(image_embeddings=[level.float() for level in embedding], **prompts).pred_masks[0, 0].float().numpy()


def fit_probe(features: Tensor, targets: Tensor, *, steps: int, hidden: int = 0) -> nn.Module:
    """A small classifier from [N, C] patch features to [N, classes] shares. A row of zeros teaches nothing."""
    torch.manual_seed(0)
    width, classes = features.shape[1], targets.shape[1]
    layers = [nn.Linear(width, hidden), nn.GELU(), nn.Linear(hidden, classes)] if hidden else [nn.Linear(width, classes)]
    probe = nn.Sequential(nn.Dropout(0.15), *layers)
    optimiser = torch.optim.AdamW(probe.parameters(), 2e-3, weight_decay=0.1)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0, steps)
    for rows in torch.randint(len(features), (steps, 512)):
        optimiser.zero_grad()
        nn.functional.cross_entropy(probe(features[rows].float()), targets[rows].float()).backward()
        optimiser.step()
        schedule.step()
    return probe.eval().requires_grad_(False)


def as_rows(maps: Tensor) -> Tensor:
    """[..., C, H, W] maps as one row a patch."""
    return maps.movedim(-3, -1).flatten(0, -2)


def apply_probe(probe: nn.Module, features: Tensor) -> np.ndarray:
    """Probabilities, [H, W, classes], for [C, H, W] features."""
    return probe(features.movedim(0, -1).float()).softmax(-1).numpy()
