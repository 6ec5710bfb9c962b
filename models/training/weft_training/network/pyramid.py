"""The feature pyramid of section 3.1. The garment and the person each get their own."""

from itertools import pairwise

from torch import Tensor, nn

from weft_training.network.layers import Residual, convolution, identity_flow, join, resize, size_of


class FeaturePyramid(nn.Module):
    def __init__(self, inputs: int, channels: tuple[int, ...]) -> None:
        super().__init__()
        self.down = nn.ModuleList(
            nn.Sequential(convolution(finer, coarser, stride=2), Residual(coarser) if level else nn.Identity())
            for level, (finer, coarser) in enumerate(pairwise((inputs + 2, *channels)))
        )
        self.up = nn.ModuleList(convolution(coarser, finer, 1) for finer, coarser in pairwise(channels))

    def forward(self, picture: Tensor) -> list[Tensor]:
        """Finest level first."""
        x = join(picture, identity_flow(size_of(picture), picture.device).expand(int(picture.shape[0]), -1, -1, -1))
        levels = []
        for stage in self.down:
            x = stage(x)
            levels.append(x)
        for level in reversed(range(len(self.up))):
            levels[level] = levels[level] + resize(self.up[level](levels[level + 1]), size_of(levels[level]))
        return levels
