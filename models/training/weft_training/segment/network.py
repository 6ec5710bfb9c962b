"""One small segmenter, and the two networks made of it."""

import timm
import torch
import torch.nn.functional as F
from timm.data import IMAGENET_DEFAULT_MEAN, IMAGENET_DEFAULT_STD
from torch import Tensor, nn

from weft_training.labels import Label
from weft_training.pose import POSE_CHANNELS, draw_pose

BACKBONE = "mobilenetv4_conv_small.e2400_r224_in1k"
PARSER_HEIGHT, PARSER_WIDTH = 256, 192
READER_SIZE = 256
HEM_BIAS = 0.7
TOP, OTHER, PERSON = KINDS = range(3)


def normalise(rgb: Tensor) -> Tensor:
    mean, std = (rgb.new_tensor(values).view(1, 3, 1, 1) for values in (IMAGENET_DEFAULT_MEAN, IMAGENET_DEFAULT_STD))
    return (rgb - mean) / std


def faint_detail(rgb: Tensor) -> Tensor:
    """Local contrast, amplified and clipped: the outline of white on white, or of black on black, is a few levels deep."""
    light = rgb[:, 0:1] + rgb[:, 1:2] + rgb[:, 2:3]
    return 3 * ((light - double(double(F.avg_pool2d(light, 4)))) * 12).clamp(-1, 1)


def planes_of(rgb: Tensor) -> Tensor:
    return torch.cat([normalise(rgb), faint_detail(rgb)], 1).contiguous(memory_format=torch.channels_last)


def conv(inputs: int, outputs: int, kernel: int = 1) -> nn.Sequential:
    layer = nn.Conv2d(inputs, outputs, kernel, padding=kernel // 2, bias=False)
    return nn.Sequential(layer, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


def double(features: Tensor) -> Tensor:
    return F.interpolate(features, scale_factor=2, mode="bilinear")


class FrozenDepthwise(nn.Module):
    """A depthwise convolution that trains quickly on a CPU, where its weights' gradient costs as much as the rest of a step."""

    def __init__(self, layer: nn.Conv2d) -> None:
        super().__init__()
        self.weight = layer.weight.requires_grad_(False)
        self.stride, self.padding, self.groups = layer.stride[0], layer.kernel_size[0] // 2, layer.groups

    def forward(self, features: Tensor) -> Tensor:
        if self.stride == 1:
            return F.conv2d(features, self.weight, None, self.stride, self.padding, 1, self.groups)
        # With a stride, the CPU's backward pass is ten times as slow in bfloat16 as in float32.
        with torch.autocast("cpu", enabled=False):
            return F.conv2d(features.float(), self.weight, None, self.stride, self.padding, 1, self.groups).to(features.dtype)


class Attention(nn.Module):
    """Lets each place see all others, so that a sleeve can tell that it is of one cloth with the torso."""

    def __init__(self, width: int, heads: int = 4) -> None:
        super().__init__()
        self.heads = heads
        self.project = nn.Sequential(nn.BatchNorm2d(width), nn.Conv2d(width, 3 * width, 1))
        self.merge = nn.Conv2d(width, width, 1)
        nn.init.zeros_(self.merge.weight)

    def forward(self, features: Tensor) -> Tensor:
        batch, width, rows, columns = features.shape
        query, key, value = (part.reshape(batch, self.heads, -1, rows * columns) for part in self.project(features).chunk(3, 1))
        weights = (key.transpose(2, 3) @ (query * (width // self.heads) ** -0.5)).transpose(2, 3).softmax(-1)
        return features + self.merge((value @ weights.transpose(2, 3)).reshape(features.shape))


class Rise(nn.Module):
    """One level of the decoder: doubles the coarse features and joins them with the backbone's."""

    def __init__(self, coarse: int, skip: int, width: int) -> None:
        super().__init__()
        self.coarse, self.skip, self.mix = nn.Conv2d(coarse, width, 1), nn.Conv2d(skip, width, 1), conv(width, width, 3)

    def forward(self, coarse: Tensor, skip: Tensor) -> Tensor:
        return self.mix((double(self.coarse(coarse)) + self.skip(skip)).relu())


def backbone_parts(pretrained: bool) -> tuple[nn.Sequential, nn.ModuleList]:
    """MobileNetV4's stem, which takes `planes_of` a picture, and its four stages."""
    backbone = timm.create_model(BACKBONE, pretrained=pretrained)
    # A fourth channel, for `faint_detail`. It starts at zero, so that the pretrained layers first see what they were trained on.
    first = nn.Conv2d(4, 32, 3, stride=2, padding=1, bias=False)
    first.weight.data = F.pad(backbone.get_parameter("conv_stem.weight").data, (0, 0, 0, 0, 0, 1))
    stages = nn.ModuleList(list(backbone.get_submodule("blocks").children())[:4])
    for name, layer in list(stages.named_modules()):
        if isinstance(layer, nn.Conv2d) and layer.groups > 1:
            stages.set_submodule(name, FrozenDepthwise(layer))
    return nn.Sequential(first, backbone.get_submodule("bn1")), stages


class Segmenter(nn.Module):
    """MobileNetV4 without its head, and a light decoder. `hints` are extra maps at 1/8 of the picture's size."""

    DEEP_WIDTH = 128

    def __init__(self, classes: int, hints: int, pretrained: bool) -> None:
        super().__init__()
        self.stem, self.stages = backbone_parts(pretrained)
        self.hint = nn.Conv2d(hints, 64, 3, padding=1, bias=False)
        nn.init.zeros_(self.hint.weight)
        self.rise16, self.attention, self.mix16 = Rise(self.DEEP_WIDTH, 96, 96), Attention(96), conv(96, 96, 3)
        self.rise8, self.rise4 = Rise(96, 64 + hints, 64), Rise(64, 32, 32)
        self.coarse, self.fine = nn.Conv2d(32, 16, 1), nn.Conv2d(32, 16, 1)
        self.head = nn.Conv2d(16, classes, 3, padding=1)

    def forward(self, rgb: Tensor, hints: Tensor) -> tuple[Tensor, Tensor]:
        """Logits at half the picture's size, and the deepest features."""
        half = self.stem(planes_of(rgb))  # [B, 32, H/2, W/2]
        hints = hints.to(half.dtype).contiguous(memory_format=torch.channels_last)
        quarter = self.stages[0](half)  # [B, 32, H/4, W/4]
        eighth = self.stages[1](quarter) + self.hint(hints)  # [B, 64, H/8, W/8]
        sixteenth = self.stages[2](eighth)  # [B, 96, H/16, W/16]
        deep = self.stages[3](sixteenth)  # [B, 128, H/32, W/32]
        features = self.mix16(self.attention(self.rise16(deep, sixteenth)))
        features = self.rise4(self.rise8(features, torch.cat([eighth, hints], 1)), quarter)
        return self.head((double(self.coarse(features)) + self.fine(half)).relu()), deep


def settle_hem(logits: Tensor) -> Tensor:
    """Decides between top and lower garment a row at a time, and leans to the lower garment.

    A top and trousers of one colour might be a dress. Left in doubt, the hips come out in patches; and a dress kept as a skirt
    looks better than trousers painted over.
    """
    parts = list(logits.split(1, 1))
    odds, classes = parts[Label.TOP] - parts[Label.LOWER], logits.softmax(1).split(1, 1)
    cloth = classes[Label.TOP] + classes[Label.LOWER]
    near = F.avg_pool2d(torch.cat([odds.clamp(-4, 4) * cloth, cloth], 1), (5, 21), 1, (2, 10))
    # The row has little say, or it would carry off a sleeve that hangs beside the trousers.
    settled = 1.8 * (odds + 0.15 * near[:, :1] / (near[:, 1:] + 1e-3) - HEM_BIAS)
    both = torch.maximum(parts[Label.TOP], parts[Label.LOWER])
    parts[Label.TOP], parts[Label.LOWER] = both - (-settled).relu(), both - settled.relu()
    return torch.cat(parts, 1)


class Parser(nn.Module):
    """What each pixel of the window shows, as probabilities in the order of `Label`."""

    def __init__(self, pretrained: bool = False) -> None:
        super().__init__()
        self.segmenter = Segmenter(len(Label), POSE_CHANNELS + 2, pretrained)

    @staticmethod
    def example_inputs() -> dict[str, Tensor]:
        photo, inside, silhouette = torch.rand(1, 5, PARSER_HEIGHT, PARSER_WIDTH).split([3, 1, 1], 1)
        return {"photo": photo, "inside": inside, "silhouette": silhouette, "landmarks": torch.rand(1, 33, 2)}

    def logits(self, photo: Tensor, inside: Tensor, silhouette: Tensor, landmarks: Tensor) -> Tensor:
        masks = F.avg_pool2d(torch.cat([inside, silhouette], 1), 8)
        hints = torch.cat([masks, draw_pose(landmarks, PARSER_HEIGHT // 8, PARSER_WIDTH // 8)], 1)
        return self.segmenter(photo, hints)[0]

    def forward(self, photo: Tensor, inside: Tensor, silhouette: Tensor, landmarks: Tensor) -> Tensor:
        return double(settle_hem(self.logits(photo, inside, silhouette, landmarks))).softmax(1)


class Reader(nn.Module):
    """The garment's mask, the mask of the inside back of its collar, and which of `KINDS` the picture shows."""

    def __init__(self, pretrained: bool = False) -> None:
        super().__init__()
        self.segmenter = Segmenter(2, 2, pretrained)
        self.kind = nn.Sequential(
            conv(Segmenter.DEEP_WIDTH, 256), nn.AdaptiveAvgPool2d(1), nn.Dropout(0.2), nn.Conv2d(256, len(KINDS), 1), nn.Flatten()
        )

    @staticmethod
    def example_inputs() -> dict[str, Tensor]:
        return {"picture": torch.rand(1, 3, READER_SIZE, READER_SIZE)}

    def logits(self, picture: Tensor) -> tuple[Tensor, Tensor]:
        steps = torch.linspace(-1, 1, READER_SIZE // 8, device=picture.device)
        coordinates = torch.stack(torch.meshgrid(steps, steps, indexing="xy")).repeat(len(picture), 1, 1, 1)
        masks, deep = self.segmenter(picture, coordinates)
        return masks, self.kind(deep)

    def forward(self, picture: Tensor) -> tuple[Tensor, Tensor]:
        masks, kind = self.logits(picture)
        return double(masks).sigmoid(), kind.softmax(1)
