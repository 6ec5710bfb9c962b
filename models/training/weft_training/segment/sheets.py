"""Contact sheets of pictures with what a segmenter sees in them."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torchvision.utils import save_image

from weft_training.labels import Label

COLOURS = {
    Label.BACKGROUND: (0, 0, 0),
    Label.TOP: (0, 1, 0),
    Label.SKIN: (1, 0.55, 0),
    Label.FACE: (1, 1, 0),
    Label.HAND: (1, 0, 0),
    Label.HAIR: (1, 0, 1),
    Label.LOWER: (0, 0.3, 1),
    Label.THING: (0, 1, 1),
}


def stacked(pictures: list[np.ndarray]) -> Tensor:
    """[H, W, C] arrays as one [B, C, H, W] tensor."""
    return torch.from_numpy(np.stack(pictures)).permute(0, 3, 1, 2)


def parser_sheet(photos: Tensor, classes: Tensor, path: Path) -> None:
    colours = torch.einsum("bkhw,kc->bchw", classes.float(), photos.new_tensor([COLOURS[label] for label in Label]))
    save_image(0.62 * photos + 0.38 * colours, path, nrow=8)


def reader_sheet(pictures: Tensor, reading: tuple[Tensor, Tensor], path: Path) -> None:
    """Backdrop green, collar's inside magenta. The corner is red for a top, green for another thing, blue for a person."""
    masks, kinds = reading
    green, magenta = pictures.new_tensor([[0, 0.8, 0], [1, 0, 1]]).view(2, 3, 1, 1)
    shown = pictures.lerp(green, 0.5 * (1 - masks[:, :1])).lerp(magenta, 0.45 * masks[:, 1:])
    shown[:, :, :16, :16] = kinds[..., None, None]
    save_image(shown, path, nrow=6)
