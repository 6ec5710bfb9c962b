import numpy as np
import pytest

from weft_training.labels import Label
from weft_training.pose import MIRRORED
from weft_training.segment.reader_data import collar_inside
from weft_training.segment.street_labels import NAMES, Vague, settle


@pytest.fixture
def points():
    """Someone standing with their arms down: shoulders at y = 100, hips at y = 200, wrists a little lower."""
    points = np.full((33, 2), [100.0, 58.0])
    pairs = {(2, 5): (7, 50), (7, 8): (15, 54), (9, 10): (5, 66), (11, 12): (33, 100), (13, 14): (55, 165)}
    pairs |= {(15, 16): (65, 230), (17, 18): (68, 245), (19, 20): (64, 247), (23, 24): (19, 200)}
    for (left, right), (aside, y) in pairs.items():
        points[left], points[right] = (100 + aside, y), (100 - aside, y)
    return points


def dressed(label, hem):
    labels = np.zeros((360, 200), np.uint8)
    labels[95:hem, 65:135] = labels[100:228, 150:170] = label
    return labels


def test_each_street_class_has_one_meaning():
    names = " ".join(NAMES.values()).split()
    assert len(names) == len(set(names)) == 59


def test_skin_is_split_into_face_neck_arm_and_hand(points):
    labels = settle(np.full((360, 200), Label.SKIN, np.uint8), points)
    assert [labels[60, 100], labels[92, 100], labels[200, 160], labels[245, 166]] == [
        Label.FACE,
        Label.SKIN,
        Label.SKIN,
        Label.HAND,
    ]


def test_a_long_coat_is_a_top_down_to_the_hips_and_along_its_sleeves(points):
    labels = settle(dressed(Vague.OUTER, hem=320), points)
    assert [labels[205, 100], labels[222, 100], labels[222, 163]] == [Label.TOP, Label.LOWER, Label.TOP]


@pytest.mark.parametrize(("label", "hem"), [(Vague.OUTER, 230), (Label.TOP, 280)])
def test_a_short_coat_and_a_long_tee_are_tops_wholly(points, label, hem):
    assert settle(dressed(label, hem), points)[hem - 2, 100] == Label.TOP


def test_a_scarf_is_a_top_unless_it_covers_the_head(points):
    labels = dressed(Label.TOP, hem=200)
    labels[78:100, 80:120] = Vague.SCARF
    assert settle(labels, points)[85, 100] == Label.TOP
    labels[30:78, 80:120] = Vague.SCARF
    assert settle(labels, points)[85, 100] == Label.HAIR


@pytest.mark.parametrize(("garment", "belt"), [(Vague.OUTER, Label.TOP), (Label.TOP, Label.LOWER)])
def test_a_belt_goes_with_a_dress_but_not_with_a_tee(points, garment, belt):
    labels = dressed(garment, hem=180)
    labels[175:180, 65:135] = Vague.BELT
    labels[180:300, 65:135] = Vague.OUTER if garment == Vague.OUTER else Label.LOWER
    assert settle(labels, points)[177, 100] == belt


def test_a_necklace_takes_the_label_of_what_it_lies_on(points):
    labels = dressed(Label.TOP, hem=200)
    labels[120:124, 90:110] = Vague.TRINKET
    assert (settle(labels, points)[120:124, 90:110] == Label.TOP).all()


def test_mirroring_swaps_left_and_right(points):
    np.testing.assert_array_equal(points[MIRRORED] * [-1, 1] + [200, 0], points)


def test_the_inside_of_the_collar_is_the_garment_above_its_neckline():
    garment = np.zeros((100, 100), bool)
    garment[10:] = True
    inside = collar_inside(garment, [[30, 10], [50, 40], [70, 10]])
    assert inside[20, 50] and not (inside[5, 50] or inside[45, 50] or inside[30, 32])
    assert not collar_inside(garment, []).any()
