"""The standard metrics, from TorchMetrics. Pictures are [B, 3, H, W], from 0 to 1."""

import sys
from collections.abc import Callable
from contextlib import redirect_stdout

from torch import Tensor
from torchmetrics.functional.image import peak_signal_noise_ratio, structural_similarity_index_measure
from torchmetrics.image.fid import FrechetInceptionDistance
from torchmetrics.image.lpip import LearnedPerceptualImagePatchSimilarity

FEWEST_FOR_FID = 2000
"""FID fits a Gaussian to 2,048 features, and on fewer pictures than about that it mostly measures how few they are."""


class NotMeasuredError(Exception):
    pass


def ssim(made: Tensor, true: Tensor) -> Tensor:
    return structural_similarity_index_measure(made, true, data_range=1.0, reduction="none").view(-1)  # type: ignore[union-attr]


def psnr(made: Tensor, true: Tensor) -> Tensor:
    return peak_signal_noise_ratio(made, true, data_range=1.0, reduction="none", dim=(1, 2, 3)).view(-1)


def _with_weights[Metric](make: Callable[[], Metric], weights: str) -> Metric:
    try:
        # PyTorch announces its downloads on standard output, which is for the figures.
        with redirect_stdout(sys.stderr):
            return make()
    except OSError as error:
        raise NotMeasuredError(
            f"its standard weights ({weights}) are not in PyTorch's cache, and could not be fetched"
        ) from error


def lpips_metric() -> LearnedPerceptualImagePatchSimilarity:
    return _with_weights(lambda: LearnedPerceptualImagePatchSimilarity("alex", normalize=True), "AlexNet")


def fid_metric(count: int) -> FrechetInceptionDistance:
    if count < FEWEST_FOR_FID:
        raise NotMeasuredError(f"{count} pairs are too few; it needs {FEWEST_FOR_FID}")
    return _with_weights(lambda: FrechetInceptionDistance(normalize=True), "Inception v3")
