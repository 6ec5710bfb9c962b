"""A pretrained backbone sees a sleeve that lies against the body, where the try-on network sees only an outline."""

import torch
from torch import Tensor, nn

from weft_training.network.chart import FULL_SLEEVE, NO_SLEEVE, past
from weft_training.segment.network import Segmenter, backbone_parts, conv, planes_of

KINDS = {"none": (NO_SLEEVE, NO_SLEEVE), "short": (0.14, 0.55), "three-quarter": (0.5, 0.78), "long": (FULL_SLEEVE, FULL_SLEEVE)}
"""Each with the least and the most of the arm that it covers."""
MOST_OBJECTION = 1.5
"""In logits: how far the try-on network's own estimate can count against a kind."""


def kind_of(sleeve: Tensor) -> Tensor:
    """The index in `KINDS` of a recorded sleeve length."""
    return torch.bucketize(sleeve.contiguous(), sleeve.new_tensor([0, 0.55, 0.85]))


class CutReader(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.stem, self.stages = backbone_parts(pretrained=False)
        self.head = nn.Sequential(
            conv(Segmenter.DEEP_WIDTH, 256), nn.AdaptiveAvgPool2d(1), nn.Dropout(0.3), nn.Conv2d(256, len(KINDS) + 1, 1)
        )

    def start_from(self, segmenter: Segmenter) -> None:
        """Takes the backbone of the garment reader, which knows what tops look like, and fixes its first layers."""
        self.stem.load_state_dict(segmenter.stem.state_dict())
        self.stages.load_state_dict(segmenter.stages.state_dict())
        for part in (self.stem, self.stages[0]):
            part.requires_grad_(False)

    def forward(self, cutout: Tensor) -> Tensor:
        """For a premultiplied cut-out in the garment frame: logits for `KINDS`, then for hanging untucked."""
        backdrop = cutout.new_tensor([0.5, 0.75, 0.5]).view(1, 3, 1, 1)
        features = self.stem(planes_of(cutout[:, :3] + backdrop * (1 - cutout[:, 3:])))
        for stage in self.stages:
            features = stage(features)
        return self.head(features)

    def settle(self, cutout: Tensor, estimate: Tensor) -> Tensor:
        """The cut, from this reading and the try-on network's estimate, which gives a sleeve's length within its kind."""
        kinds, hangs = self(cutout).split([len(KINDS), 1], 1)
        sleeve, cropped, hanging = estimate.split(1, 1)
        least, most = cutout.new_tensor(list(KINDS.values())).T.reshape(2, 1, -1, 1, 1)
        lengths = torch.minimum(torch.maximum(sleeve, least), most)
        scores = kinds - (5 * (lengths - sleeve).abs()).clamp(max=MOST_OBJECTION)
        hem = past(torch.cat([cropped, 0.4 * hangs.sigmoid() + 0.45 * hanging], 1), 0.5)
        return torch.cat([((1000 * scores).softmax(1) * lengths).sum(1, keepdim=True), hem], 1)
