"""Paints a batch of scenes: each rendered person in an old top, and the exact answer for a new one. Runs on CPU or CUDA."""

from dataclasses import dataclass, replace

import torch
from torch import Tensor
from torch.nn import functional as F

from weft_training.labels import Label
from weft_training.network.chart import FULL_SLEEVE
from weft_training.network.layers import sample, size_of
from weft_training.network.tryon import sheen_of
from weft_training.pose import ASPECT
from weft_training.render import figure, layout
from weft_training.render.bulk import neck_bulk, slimmed_sleeves
from weft_training.render.chance import Chance

Record = dict[str, Tensor]
MARGIN = 0.14
"""How far the torso's cover passes the cut's edges, in the pattern's units. The warped cut-out then draws those, at any size."""
SOLID_INSET = 0.075
LOWEST_HEM = 1.27
"""A dress is shortened to this, which the window still holds."""
LIFT = 0.027
"""Worn, a top's front rides up by this much: part of what a product shot shows lies on top of the shoulders, out of sight."""
STRAP_LIFT = 0.05
"""Straps ride up further, so that a flow which errs a little still takes them over the shoulder."""
YOKE_DRAW = 0.15
"""Cloth goes round the chest, so more of it shows there than the body is wide."""
STRAP_DRAW = 0.38
"""A sleeveless top's shoulders are only as wide as its chest, so they lie well inside the wearer's."""
NECK_SPREAD = 0.17
"""Shoulders pull a wide neckline wider than it lies in the product shot."""
SLEEVE_SHIFT = 0.12
"""A sleeve's flow keeps to its outer side. Past that edge it finds the same cloth, and past the inner one the chest's print."""
NEW_CONTRAST = 1.3
"""A network that is unsure of the light answers with its flatter average, so it is taught deeper shading than it sees."""
_SKIN_TONES = torch.tensor([[58, 36, 28], [104, 64, 44], [156, 106, 74], [204, 152, 118], [230, 186, 160], [244, 212, 196]]) / 255


@dataclass(frozen=True)
class Worn:
    flow: Tensor  # [B, 6, H, W]
    alpha: Tensor  # [B, 3, H, W], of each panel
    cover: Tensor  # alpha, grown by MARGIN past neckline, armholes and hem, and with sleeves down to the hands
    down_arms: Tensor  # [B, 2, H, W], from 0 at the shoulder to 1 at the wrist
    solid: Tensor  # [B, 1, H, W]: well inside the torso's cut, and clear of any neckline
    gain: Tensor  # [B, 1, H, W]

    @property
    def anywhere(self) -> Tensor:
        return 1 - (1 - self.alpha).prod(1, keepdim=True)


@dataclass(frozen=True)
class Scene:
    photo: Tensor
    classes: Tensor
    landmarks: Tensor
    cutout: Tensor
    cut: Tensor  # [B, 4]: length, sleeve, cropped, hangs
    worn: Worn
    warped: Tensor  # I_wgt of eq. 1: the worn garment's pixels, on black
    body: Tensor  # RGB of background, skin and lower garment
    body_cover: Tensor  # of skin and lower garment
    shadow: Tensor
    front: Tensor
    picture: Tensor  # the person in the new top


def over(under: Tensor, top: Tensor, alpha: Tensor) -> Tensor:
    return torch.lerp(under, top, alpha)


def look_up(table: Tensor, across: Tensor, along: Tensor) -> Tensor:
    x, y = across / layout.ACROSS[-1], (along - layout.ALONG[0]) * (2 / (layout.ALONG[-1] - layout.ALONG[0])) - 1
    return F.grid_sample(table, torch.stack([x[:, 0], y[:, 0]], -1), padding_mode="border", align_corners=True)


def wear(shell: Tensor, top: Record, hem: Tensor, end: Tensor, cuff: Tensor, contrast: Tensor) -> Worn:
    """Cuts a shell to a top's pattern. The pattern's hem lands at `hem`, and a waistband hides what passes `end`."""
    length, sleeve = top["cut"][:, :2, None, None].split(1, 1)
    across, along = shell[:, figure.ACROSS].split(1, 1), shell[:, figure.ALONG].split(1, 1)
    # The neckline and armholes take less of the stretch than the waist does.
    stretch = length / hem
    to_hem = 1 - along[0] / hem
    pattern = [
        along[0] * (stretch + 0.5 * (1 - stretch) * to_hem) + LIFT * (sleeve > 0) * to_hem,
        along[1] / cuff,
        along[2] / cuff,
    ]
    straps = (sleeve == 0) * ((across[0].abs() - 0.22) / 0.15).clamp(0, 1)
    pattern[0] = pattern[0] + STRAP_LIFT * straps * (1 - along[0] / 0.18).clamp(0, 1)
    yoke = ((0.55 - along[0]) / 0.33).clamp(0, 1)
    spread = NECK_SPREAD * (1.2 - 4 * along[0]).clamp(0, 1) * (-(((across[0].abs() - 0.55) / 0.28) ** 2)).exp()
    across = (
        across[0] * (1 + yoke * torch.where(sleeve > 0, YOKE_DRAW - 0.09 * across[0] ** 2 - spread, STRAP_DRAW)),
        *across[1:],
    )
    across = (across[0], *(SLEEVE_SHIFT + 0.92 * x for x in across[1:]))
    flow = torch.cat([look_up(top["places"][:, n], across[n], pattern[n]) for n in range(3)], 1)
    ends = torch.where(sleeve > 0, sleeve, -1)
    distance = torch.cat([look_up(top["distance"], across[0], pattern[0]), ends - pattern[1], ends - pattern[2]], 1)
    pixel = 2 / size_of(shell)[0]
    shown = shell[:, figure.COVER].clone()
    shown[:, :1] *= ((end - along[0]) / pixel + 0.5).clamp(0, 1)
    alpha = shown * (distance / pixel + 0.5).clamp(0, 1)
    cover = torch.cat([shown[:, :1] * ((distance[:, :1] + MARGIN) / pixel + 0.5).clamp(0, 1), shown[:, 1:]], 1)
    gain, left, right = shell[:, figure.SHADE].split(1, 1)
    gain = over(over(gain, left, alpha[:, 1:2]), right, alpha[:, 2:])
    solid = ((distance[:, :1] - SOLID_INSET) / pixel + 0.5).clamp(0, 1) * ((across[0].abs() > 0.55) | (along[0] > 0.5))
    return Worn(flow, alpha, cover, torch.cat(along[1:], 1), solid, 0.95 + (gain - 0.95) * contrast)


def paint(texture: Tensor, worn: Worn) -> Tensor:
    """The lit cloth, premultiplied by `worn.anywhere`. A fourth channel of the texture is its alpha."""
    cloth = torch.zeros_like(worn.alpha)
    for flow, alpha in zip(worn.flow.split(2, 1), worn.alpha.split(1, 1), strict=True):
        fetched = sample(texture, flow)
        cloth = over(cloth, fetched[:, :3] / fetched[:, 3:].clamp(min=0.02) if texture.shape[1] == 4 else fetched, alpha)
    return (cloth * worn.gain + sheen_of(worn.gain) * worn.anywhere).clamp(0, 1)


def cast_shadow(worn: Worn, body: Tensor) -> Tensor:
    """What a top casts on the body just below its hem, cuffs and neckline."""
    reach = size_of(body)[0] // 128
    below = F.avg_pool2d(
        F.pad(worn.anywhere, (reach, reach, 3 * reach, reach), mode="replicate"), (4 * reach + 1, 2 * reach + 1), 1
    )
    return 1 - 0.3 * below * body


def _skin(chance: Chance, shade: Tensor, face: Tensor) -> Tensor:
    place = chance.uniform(0, len(_SKIN_TONES) - 1.001).flatten()
    tones = _SKIN_TONES.to(place.device)
    tone = over(tones[place.long()], tones[place.long() + 1], place.frac()[:, None])[..., None, None]
    size = size_of(shade)
    tone = tone * chance.uniform(0.82, 1.04) * (1 + chance.normal(0.025, 3)) * (1 + 0.025 * chance.field((5, 4), size))
    # Shade on skin is redder than the light.
    lit = tone * shade.clamp(min=0.05) ** (chance.uniform(0.8, 1.25) * shade.new_tensor([0.9, 1.08, 1.18]).view(1, 3, 1, 1))
    features = (chance.field((32, 24), size) - chance.uniform(0.3, 1.6)).clamp(0, 0.8)
    return (lit * (1 + face * (0.04 + chance.normal(0.05) - features))).clamp(0, 1)


def _lengths(chance: Chance, person: Record, old: Record, new: Record) -> tuple[tuple[Tensor, Tensor], tuple[Tensor, Tensor]]:
    """`hem` and `end` for the old top and the new. A new top keeps the wearer's styling, unless it is cropped or hangs."""
    waistband, tucked = person["waist"][..., None, None].split(1, 1)
    across = person["shells"][:, 0, figure.ACROSS][:, :1]
    old_length, _, old_cropped, _ = old["cut"][..., None, None].split(1, 1)
    length, _, cropped, hangs = new["cut"][..., None, None].split(1, 1)
    never = torch.full_like(length, 9)
    old_hem = torch.where(
        old_cropped > 0, old_length, (old_length * chance.uniform(0.9, 1.08)).clamp(max=1.3).clamp(min=waistband + 0.03)
    )
    old_end = torch.where(tucked > 0, waistband, never)
    reach = torch.where(old_cropped > 0, waistband, torch.minimum(old_hem, old_end)) + 0.015
    # An open jacket or a half-tucked shirt shows the waistband in the middle. The new top still goes down to its lowest hem.
    opening = ((across - chance.normal(0.2)).abs() - chance.uniform(0, 0.55)).clamp(min=0) * chance.uniform(0.5, 5)
    old_end = torch.where(chance.event(0.3) > 0, torch.minimum(old_end, waistband + opening), old_end)
    hem = torch.where(cropped > 0, length, (reach + 0.02).clamp(0.94 * length, 1.3 * length))
    hem = torch.where(hangs > 0, torch.maximum(hem.clamp(max=LOWEST_HEM), reach), hem)
    return (old_hem, old_end), (hem, torch.where((cropped + hangs) > 0, never, reach))


def _sleeve_drop(top: Record) -> Tensor:
    """A factor on a sleeve's length. A boxy top's shoulder seam falls down the arm, and a fitted one's sits high."""
    across, along = (
        top["cut"].new_tensor([[-1, 1, 0, 0], [0.5, 0.5, 0, 1]]).view(2, 1, 1, 1, 4).expand(-1, len(top["cut"]), -1, -1, -1)
    )
    x, y = look_up(top["places"][:, 0], across, along).split(1, 1)
    width, sleeve = ASPECT * (x[..., 1:2] - x[..., :1]) / (y[..., 3:] - y[..., 2:3]), top["cut"][:, 1:2, None, None]
    return FULL_SLEEVE * (1 + (sleeve < 0.5) * (1.4 * (width - 0.67)).clamp(-0.15, 0.35))


def dress(chance: Chance, person: Record, old: Record, new: Record, backdrop: Tensor) -> Scene:
    bare, face, hand, hair_behind, hair_over, thing, lower, shade = person["body"].split(1, 1)
    size = size_of(bare)
    cuff, contrast = chance.uniform(0.97, 1.07), chance.uniform(0.8, 1.15)
    old_lengths, new_lengths = _lengths(chance, person, old, new)
    old_shell, new_shell = person["shells"].unbind(1)
    was = wear(old_shell, old, *old_lengths, cuff, contrast * chance.normal(0.25).exp())
    was = replace(was, alpha=torch.maximum(was.alpha, F.pad(neck_bulk(chance, person["landmarks"], size), (0, 0, 0, 0, 0, 2))))
    drop, (old_sleeve, sleeve) = _sleeve_drop(new), (top["cut"][:, 1:2, None, None] for top in (old, new))
    hugs = ((old_sleeve == 0) | (old_sleeve < sleeve - 0.15)).float()
    worn = wear(slimmed_sleeves(new_shell, bare, hugs), new, *new_lengths, drop, NEW_CONTRAST * contrast)

    skin, skin_cover = _skin(chance, shade, face), (bare - lower).clamp(min=0)
    weave = 1 + chance.uniform(0, 0.2) * chance.field((12, 24), size)
    trousers = (
        over(chance.uniform(0.05, 0.95), chance.uniform(0, 1, 3), chance.uniform(0, 0.7) ** 2) * weave * (0.5 + 0.5 * shade)
    ).clamp(0, 1)
    hair = chance.uniform(0.05, 0.9) ** 2 * (0.6 + 0.4 * chance.uniform(0, 1, 3)) * weave
    undressed = over(over(over(backdrop, hair, hair_behind), trousers, lower), skin, skin_cover)
    in_front = over(over(skin, hair, hair_over), chance.uniform(0, 1, 3), thing).clamp(0, 1)
    front = 1 - (1 - face) * (1 - hand) * (1 - hair_over) * (1 - thing)

    def finish(top: Worn, cloth: Tensor, shadow: Tensor) -> Tensor:
        return over(undressed * shadow * (1 - top.anywhere) + cloth, in_front, front)

    body = torch.maximum(bare, lower)
    warped, shadow = paint(new["cutout"], worn), cast_shadow(worn, body)
    # Some old tops keep their product shot's folds, which the new top does not share: seams and creases to be ignored.
    old_texture = over(old["albedo"], old["cutout"][:, :3] + old["albedo"] * (1 - old["cutout"][:, 3:]), chance.event(0.4))
    photo = finish(was, paint(old_texture, was), cast_shadow(was, body))

    classes: dict[Label, Tensor] = {}
    left = torch.ones_like(bare)
    nearest_first = [
        (Label.THING, thing),
        (Label.HAIR, hair_over),
        (Label.HAND, hand),
        (Label.FACE, face),
        (Label.TOP, was.anywhere),
    ]
    for label, mask in [
        *nearest_first,
        (Label.SKIN, skin_cover),
        (Label.LOWER, lower / (1 - skin_cover).clamp(min=1e-2)),
        (Label.HAIR, hair_behind),
    ]:
        classes[label] = classes.get(label, 0) + left * mask.clamp(max=1)
        left = left * (1 - mask.clamp(max=1))
    classes[Label.BACKGROUND] = left
    return Scene(
        photo=photo,
        classes=torch.cat([classes[label] for label in Label], 1),
        landmarks=person["landmarks"],
        cutout=new["cutout"],
        cut=torch.cat([new["cut"][:, :1], (sleeve * drop).clamp(max=1).flatten(1), new["cut"][:, 2:]], 1),
        worn=worn,
        warped=warped,
        body=torch.cat([backdrop, skin, trousers], 1),
        body_cover=torch.cat([skin_cover, lower], 1),
        shadow=shadow,
        front=front,
        picture=finish(worn, warped, shadow),
    )
