"""What the exported graphs do to the network's layers."""

import pytest
import torch
from torch.nn import functional as F

from weft_training.export_tryon import INPUT_SIZE
from weft_training.finishing.anatomy import arm_bones, arms_at_sides
from weft_training.finishing.armholes import close_armholes, read_wrap
from weft_training.finishing.cuffs import fit_cuffs
from weft_training.finishing.finish import finish, read_finishing, read_garment
from weft_training.finishing.hands import stock_hands
from weft_training.finishing.neck import CLEARANCE, clear_chin, read_neck, read_throat
from weft_training.finishing.shoulders import square_shoulders
from weft_training.finishing.skin_light import read_complexion, shape_skin
from weft_training.finishing.sleeve_edges import INSET, keep_sleeves_on, read_edges
from weft_training.finishing.straps import FURTHEST_OUT, LOWEST_NECKLINE, hang_straps, read_hang
from weft_training.labels import Label
from weft_training.network.chart import pose_chart
from weft_training.network.layers import identity_flow, resize
from weft_training.network.tryon import Layers
from weft_training.pose import ELBOWS, HIPS, INDEX_FINGERS, SHOULDERS, WRISTS

X, Y = identity_flow((128, 96), torch.device("cpu"))[0] / 2 + 0.5
STANDING = {SHOULDERS: (0.21, 0.3), ELBOWS: (0.27, 0.56), WRISTS: (0.29, 0.8), INDEX_FINGERS: (0.29, 0.88), HIPS: (0.12, 0.78)}


def box(left, right, top, bottom):
    return (left < X) & (right > X) & (top < Y) & (bottom > Y)


def standing():
    landmarks = torch.full((1, 33, 2), 0.5)
    for (left, right), (aside, y) in STANDING.items():
        landmarks[0, [left, right]] = torch.tensor([[0.5 + aside, y], [0.5 - aside, y]])
    return landmarks


@pytest.fixture
def finished(shipped):
    """The finished covers of a person whom the old top wholly hides, from a torso's cover and sleeves down to the hands."""

    @torch.no_grad()
    def covers(torso, sleeve=0.3, raised=False, cropped=0.0, bare=False):
        landmarks = standing()
        if raised:
            landmarks[0, [WRISTS[0], INDEX_FINGERS[0]]] = torch.tensor([[0.5, 0.38], [0.45, 0.33]])
        labels = torch.where(box(0.4, 0.52, 0.28, 0.39) & raised, Label.HAND, Label.TOP)
        if bare:
            landmarks[0, [WRISTS[0], INDEX_FINGERS[0]]] = torch.tensor([[0.68, 0.22], [0.66, 0.16]])
            labels[((X - 0.68 - 0.26 * (Y - 0.22)).abs() < 0.04) & box(0, 1, 0.22, 0.58)] = Label.SKIN
        labels[Y > 0.9] = Label.LOWER
        classes = F.interpolate(F.one_hot(labels, len(Label)).permute(2, 0, 1)[None].float(), INPUT_SIZE)
        seen = torch.full((1, 3, *INPUT_SIZE), 0.5), torch.ones(1, 1, *INPUT_SIZE), landmarks, classes
        person = shipped.read_person(*seen)
        garment, outline = read_garment(shipped, None, torch.ones(1, 4, *INPUT_SIZE))
        garment = garment._replace(cut=torch.tensor([sleeve, cropped, 0]).view(1, 3, 1, 1))
        layers = shipped(person, garment)[0]
        layers.cover[0, :3] = torch.where(torch.stack([torso, box(0.68, 0.85, 0.28, 0.8), box(0.15, 0.32, 0.28, 0.8)]), 8, -12)
        layers = layers._replace(down_arms=((Y - 0.3) / 0.5).expand(1, 2, -1, -1))
        return finish(layers, garment, outline, read_finishing(person, *seen)).cover[0] > 0

    return covers


def test_an_island_below_the_hem_goes_and_the_top_stays(finished):
    torso = finished(box(0.3, 0.7, 0.25, 0.65) | box(0.4, 0.6, 0.82, 0.88))[0]
    assert torso[box(0.4, 0.6, 0.35, 0.62)].all()
    assert not torso[Y > 0.72].any()


def test_a_gap_above_the_hem_is_closed(finished):
    torso = finished(box(0.3, 0.7, 0.25, 0.85) & ~box(0.38, 0.62, 0.64, 0.68))[0]
    assert torso[box(0.42, 0.58, 0.35, 0.8)].all()


def test_a_wavy_hem_comes_out_smooth(finished):
    torso = finished(box(0.3, 0.7, 0.25, 1) & (0.75 + 0.025 * (60 * X).sin() > Y))[0]
    ends = torso[64:, 38:58].sum(0) + 64
    assert ends.max() - ends.min() <= 1
    assert abs(ends.float().mean() - 0.75 * 128) < 1.5


def test_a_cropped_top_over_a_long_coat_bares_the_waist_and_not_the_hips(finished):
    _, _, _, skin, lower, _ = finished(box(0.3, 0.7, 0.25, 0.55), cropped=1.0)
    assert skin[box(0.42, 0.58, 0.5, 0.55)].all()
    assert (lower & ~skin)[box(0.4, 0.6, 0.75, 0.88)].all()


@pytest.mark.parametrize("edge", [0.3, 0.37, 0.46])
def test_the_worn_sleeve_ends_where_the_product_does(edge):
    cover = torch.where(box(0.3, 0.7, 0, 1), 8.0, -8.0).expand(1, 6, -1, -1)
    flow = identity_flow((64, 48), X.device).repeat(1, 3, 1, 1)
    layers = Layers(flow, cover, cover, cover, Y.expand(1, 2, -1, -1))
    alpha = ((edge - Y) * 128 + 0.5).clamp(0, 1)[None, None]
    fitted = resize(fit_cuffs(layers, torch.tensor([0.4, 0, 0]).view(1, 3, 1, 1), alpha).flow, (128, 96))
    assert fitted[0, 3, round(0.4 * 128 - 0.5), 48] / 2 + 0.5 == pytest.approx(edge, abs=0.02)


@pytest.mark.parametrize(("edge", "reached"), [(0.82, 0.64 - INSET), (0.95, 0.7)])
def test_a_sleeve_that_runs_off_the_cloth_is_pulled_back_to_its_edge(edge, reached):
    cover = torch.cat([100 * (0.85 - X).expand(1, 2, -1, -1), torch.full((1, 4, 128, 96), -20.0)], 1)
    flow = identity_flow((64, 48), X.device).repeat(1, 3, 1, 1)
    layers = Layers(flow, cover, cover, cover, Y.expand(1, 2, -1, -1))
    edges = read_edges(box(0.1, edge, 0, 1).float().expand(1, 4, -1, -1))
    kept = keep_sleeves_on(layers, edges, torch.tensor([1.05, 0, 0]).view(1, 3, 1, 1)).flow
    assert kept[0, 2, 32, 40:42].mean() == pytest.approx(reached, abs=0.02)
    assert torch.equal(kept[:, [0, 1, 3]], flow[:, [0, 1, 3]])


def test_the_neck_points_are_found_between_sloping_shoulders_and_raised_sleeves():
    aside = (X - 0.5).abs()
    torso = (aside < 0.25) & (0.15 + 0.6 * (aside - 0.1).abs() < Y) & (Y < 0.9)
    sleeves = box(0.04, 0.96, 0.1, 0.4) & ((aside > 0.35) | (Y > 0.25))
    cutout = F.interpolate((torso | sleeves).float().expand(1, 4, -1, -1), INPUT_SIZE)
    points, _ = read_neck(cutout, torch.full((1, 3, 1, 1), 0.3))
    assert points.flatten().tolist() == pytest.approx([0.2, -0.2, -0.7, -0.7], abs=0.03)


@pytest.mark.parametrize(("neckline", "gap"), [(-0.48, CLEARANCE), (-0.3, 0.185)])
def test_a_neckline_at_the_chin_is_let_down_and_a_lower_one_stays(neckline, gap):
    flow = identity_flow((64, 48), X.device)
    chart = torch.cat([2.4 * flow[:, :1], flow[:, 1:] + 0.4], 1)
    throat = read_throat(box(0.38, 0.62, 0.05, 0.25).float()[None, None], chart)
    layers = Layers(flow.repeat(1, 3, 1, 1), *[torch.empty(0)] * 4)
    cleared = clear_chin(layers, throat, torch.tensor(neckline)).flow
    assert neckline - cleared[0, 1, 16, 24] == pytest.approx(gap, abs=0.005)
    assert torch.equal(cleared[..., 40:, :], layers.flow[..., 40:, :])


@pytest.mark.parametrize(("sleeve", "left"), [(0.4, 0), (-0.15, 1)])
def test_a_print_runs_on_across_an_armhole_and_its_middle_stays(sleeve, left):
    flow, skip = identity_flow((64, 48), X.device), torch.tensor([0.14, 0.05]).view(1, 2, 1, 1)
    pieces = [box(0.25, 0.75, 0.24, 0.8), box(0.69, 0.85, 0.24, 0.8), box(0.15, 0.31, 0.24, 0.8), *[X < 0] * 3]
    cover = torch.where(torch.stack(pieces), 6.0, -6.0)[None]
    layers = Layers(torch.cat([flow, flow + skip, flow], 1), cover, cover, cover, ((Y - 0.3) / 0.5).expand(1, 2, -1, -1))
    closed = close_armholes(layers, read_wrap(pose_chart(standing(), 64, 48)), torch.tensor([sleeve, 0, 0]).view(1, 3, 1, 1)).flow
    assert torch.allclose((closed[:, 2:4] - closed[:, :2])[..., 18:24, 33:34], left * skip, atol=0.02)
    assert torch.allclose(closed[:, :2, :, 23:25], flow[..., 23:25], atol=0.004)


@pytest.mark.parametrize(("sleeve", "moved"), [(-0.15, True), (0.4, False)])
def test_straps_are_drawn_in_from_the_shoulders_tips_and_a_low_neckline_is_lifted(sleeve, moved):
    flow, chart = identity_flow((64, 48), X.device), pose_chart(standing(), 64, 48)
    cover = (60 * (Y - 0.25)).expand(1, 6, -1, -1)
    layers, cut = Layers(flow.repeat(1, 3, 1, 1), *[cover] * 4), torch.tensor([sleeve, 0, 0]).view(1, 3, 1, 1)
    # The straps hang at 0.9 of the way out to the shoulders, and the neckline 0.1 of the frame too low.
    neckline = 2 * (0.3 + 0.48 * LOWEST_NECKLINE) - 0.9
    straps = torch.tensor([0.378, -0.378, -0.55, -0.55]).view(1, 4, 1, 1)
    x, y = hang_straps(layers, read_hang(chart), cut, straps, torch.tensor(neckline)).flow[0, :2]
    out, down = chart[0, 0, 16, (x[16] - 0.378).abs().argmin()], chart[0, 1, (y[:, 24] - neckline).abs().argmin(), 24]
    assert out == pytest.approx(FURTHEST_OUT if moved else 0.9, abs=0.06)
    assert down == pytest.approx(LOWEST_NECKLINE + (0 if moved else 0.1), abs=0.03)


@pytest.mark.parametrize("sleeve", [0.2, 0.45, 0.7])
def test_a_sleeve_ends_square_at_its_length(finished, sleeve):
    left, cuff = finished(box(0.3, 0.7, 0.25, 0.8), sleeve)[1], 0.3 + 0.5 * sleeve
    assert left[box(0.69, 0.84, 0.33, cuff)].all()
    assert not left[cuff < Y].any()


def test_a_sleeveless_top_has_no_sleeves_and_bares_the_arms(finished):
    _, left, right, skin, _, _ = finished(box(0.3, 0.7, 0.25, 0.8), -0.15)
    assert not (left | right).any()
    assert skin[box(0.76, 0.79, 0.55, 0.7)].all()


def test_a_raised_forearm_comes_before_the_chest(finished):
    chest, forearm = box(0.3, 0.7, 0.25, 0.8), box(0.58, 0.61, 0.43, 0.455)
    assert finished(chest)[0][forearm].all()
    torso, left, _, skin, _, _ = finished(chest, raised=True)
    assert (skin & ~torso & ~left)[forearm].all()


def test_a_bare_forearm_raised_to_the_cheek_stays_before_the_shoulder(finished):
    torso, left, *_ = finished(box(0.3, 0.7, 0.25, 0.8), bare=True)
    assert not (torso | left)[box(0.69, 0.71, 0.27, 0.36)].any()


def test_a_hand_that_the_old_top_hid_is_drawn_before_the_new_one(finished):
    torso, _, _, skin, _, _ = finished(box(0.1, 0.9, 0.25, 0.9))
    assert (skin & ~torso)[box(0.775, 0.805, 0.82, 0.87)].all()
    assert not torso[box(0.84, 0.9, 0.75, 0.9)].any()


@pytest.mark.parametrize(("in_view", "drawn"), [(0, True), (1, False)])
def test_only_a_hidden_hand_is_drawn(in_view, drawn):
    landmarks = standing()
    hands = in_view * box(0, 1, 0.8, 0.95).float()[None, None]
    assert (stock_hands(landmarks, hands, 1 - hands).outline > 0).any() == drawn


def test_a_hood_lends_the_new_top_no_hump(finished):
    torso = finished(box(0.3, 0.7, 0.1, 0.8))[0]
    assert not torso[box(0.3, 0.35, 0.1, 0.18)].any()
    assert torso[box(0.33, 0.38, 0.26, 0.35)].all()


@pytest.mark.parametrize("side", [1, -1])
def test_a_new_arm_is_lit_from_the_side_that_the_face_is(side):
    tone = torch.tensor([0.5, 0.33, 0.25]).view(1, 3, 1, 1)
    complexion = read_complexion(tone * (1 + 3 * side * (X - 0.5)), box(0.4, 0.6, 0.1, 0.3).float()[None, None])
    cover = torch.where(box(0.44, 0.56, 0, 1), 8.0, -8.0)[None, None]
    arm = shape_skin(tone.expand(-1, -1, 128, 96), cover, 0 * cover, complexion, torch.ones_like(cover))[0, 0, 64]
    assert side * (arm[51] - arm[44]) > 0.02


@pytest.mark.parametrize(("sleeve", "ridge_stays"), [(0.3, False), (-0.15, True)])
@torch.no_grad()
def test_new_skin_fills_a_neckline_and_leaves_no_ridge_over_a_sleeved_top(shipped, sleeve, ridge_stays):
    classes = F.one_hot(torch.full(INPUT_SIZE, Label.TOP), len(Label)).permute(2, 0, 1)[None].float()
    seen = torch.full((1, 3, *INPUT_SIZE), 0.5), torch.ones(1, 1, *INPUT_SIZE), standing(), classes
    person, cutout = shipped.read_person(*seen), torch.ones(1, 4, *INPUT_SIZE)
    layers = shipped(person, shipped.read_garment(cutout))[0]
    flow = identity_flow(layers.flow.shape[2:], torch.device("cpu")).repeat(1, 3, 1, 1)
    layers = layers._replace(flow=flow, cover=torch.full_like(layers.cover, 8))
    cut, neck_points = torch.tensor([sleeve, 0, 0]).view(1, 3, 1, 1), torch.tensor([0.3, -0.3, -0.6, -0.6]).view(1, 4, 1, 1)
    skin = square_shoulders(layers, read_finishing(person, *seen).regions, cut, neck_points).cover[0, 3] > 0
    assert skin[box(0.37, 0.63, 0.21, 0.3)].all()
    assert (skin[box(0.67, 0.7, 0.15, 0.2)] == ridge_stays).all()


@pytest.mark.parametrize(("cuff", "upper_arm", "forearm"), [(0.3, False, False), (0.58, True, False), (0.85, True, True)])
def test_an_arm_is_kept_clear_of_the_torso_as_far_as_the_old_sleeve_went(cuff, upper_arm, forearm):
    landmarks, size = standing(), X.shape
    skin = (cuff < Y).float()[None, None]
    clear = arms_at_sides(landmarks, arm_bones(landmarks, *size), pose_chart(landmarks, *size), skin)[0, 0] > 0
    assert [clear[box(0.75, 0.77, 0.49, 0.52)].all(), clear[box(0.77, 0.79, 0.66, 0.7)].all()] == [upper_arm, forearm]
