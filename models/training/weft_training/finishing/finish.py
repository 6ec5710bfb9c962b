"""The steps of finishing, in order, and what they need of a person and of a garment."""

from typing import NamedTuple

from torch import Tensor

from weft_training.cut_reader.network import CutReader
from weft_training.finishing.armholes import close_armholes, read_wrap
from weft_training.finishing.covers import fill_hole, hold_to_cut, keep_arms_in_front, order_arms, smooth_doubts
from weft_training.finishing.cuffs import fit_cuffs
from weft_training.finishing.hem import with_hem
from weft_training.finishing.neck import clear_chin, read_neck, read_throat
from weft_training.finishing.regions import Regions, read_regions
from weft_training.finishing.relief import add_relief, read_relief
from weft_training.finishing.shoulders import set_in_sleeves, square_shoulders
from weft_training.finishing.skin_light import read_complexion
from weft_training.finishing.sleeve_edges import keep_sleeves_on, read_edges
from weft_training.finishing.straps import hang_straps, read_hang
from weft_training.labels import Label
from weft_training.network.chart import cut_of
from weft_training.network.tryon import Garment, Layers, Person, TryOnNetwork, with_cuffs


class Finishing(NamedTuple):
    """All that `finish` needs of a person. It is worked out once a photo."""

    regions: Regions
    relief: Tensor
    complexion: Tensor
    throat: Tensor
    wrap: Tensor
    hang: Tensor


class Outline(NamedTuple):
    """All that `finish` needs of a garment's shape, in the garment frame."""

    neck_points: Tensor
    neckline: Tensor
    edges: Tensor


def read_finishing(person: Person, photo: Tensor, inside: Tensor, landmarks: Tensor, classes: Tensor) -> Finishing:
    face = classes[:, Label.FACE : Label.FACE + 1] ** 4 * inside
    return Finishing(
        read_regions(person, landmarks),
        read_relief(photo, inside, landmarks, classes),
        read_complexion(photo, face),
        read_throat(face, person.chart),
        read_wrap(person.chart),
        read_hang(person.chart),
    )


def read_garment(network: TryOnNetwork, reader: CutReader | None, cutout: Tensor) -> tuple[Garment, Outline]:
    """The garment as `finish` wants it. It is worked out once a garment."""
    garment = network.read_garment(cutout)
    if reader:
        garment = garment._replace(cut=reader.settle(cutout, cut_of(garment.layout)))
    return garment, Outline(*read_neck(cutout, garment.cut), read_edges(cutout))


def finish(layers: Layers, garment: Garment, outline: Outline, finishing: Finishing) -> Layers:
    at, cut, (neck_points, neckline, edges) = finishing.regions, garment.cut, outline
    layers = order_arms(fit_cuffs(layers, cut, garment.fetchable[0][:, -1:]), at)
    cover = fill_hole(layers, at, cut)
    for step in (hold_to_cut, with_hem, set_in_sleeves):
        cover = step(cover, at, cut)
    layers = with_cuffs(layers._replace(cover=smooth_doubts(keep_arms_in_front(cover, at))), cut)
    layers = close_armholes(keep_sleeves_on(layers, edges, cut), finishing.wrap, cut)
    layers = square_shoulders(hang_straps(layers, finishing.hang, cut, neck_points, neckline), at, cut, neck_points)
    layers = clear_chin(layers, finishing.throat, neckline)
    return add_relief(layers, finishing.relief, finishing.complexion, at.far_from_skin)
