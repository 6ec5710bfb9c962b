"""The scene generator."""

from dataclasses import replace

import cv2
import numpy as np
import pytest
import torch

from weft_training.labels import Label
from weft_training.network.agnostic import make_agnostic, spread
from weft_training.network.chart import FULL_SLEEVE, NO_SLEEVE, TERMS, pose_chart, settled_cut
from weft_training.network.layers import sample
from weft_training.pose import ELBOWS, HIPS, SHOULDERS, WRISTS
from weft_training.real_fit import TopFitter
from weft_training.render import bank
from weft_training.render.body import load_bodies
from weft_training.render.bulk import slimmed_sleeves
from weft_training.render.fabric import Materials
from weft_training.render.pattern import Cut
from weft_training.render.product import FILL, product_shot
from weft_training.render.raster import NOTHING, rasterise
from weft_training.render.reshape import mirrored


def test_a_seed_gives_the_same_records_and_another_seed_does_not(work):
    bodies = load_bodies(work / "bodies.npz")
    for make, source, key in ((bank.random_person, bodies, "shells"), (bank.random_top, Materials(), "cutout")):
        first, again, other = (make(np.random.default_rng(seed), (64, 48), source)[key] for seed in (5, 5, 6))
        assert np.array_equal(first, again)
        assert not np.array_equal(first, other)


def test_a_seed_gives_the_same_batch(scenes):
    assert torch.equal(scenes.batch(4, 2)[1].photo, scenes.batch(4, 2)[1].photo)


def test_the_flow_lands_on_the_cut_out_wherever_cloth_is_worn(scenes):
    scene, _ = scenes.batch(5, 32)
    for flow, alpha in zip(scene.worn.flow.split(2, 1), scene.worn.alpha.split(1, 1), strict=True):
        assert sample(scene.cutout[:, 3:], flow)[alpha > 0.99].mean() > 0.95


def test_the_torso_is_not_mirrored_and_each_sleeve_comes_from_its_own_side(scenes):
    worn = scenes.batch(6, 32)[0].worn
    torso, left, right = (worn.alpha[:, n] > 0.99 for n in range(3))
    assert (worn.flow[:, 0].diff(dim=2)[torso[..., 1:]] > 0).float().mean() > 0.97
    # The cuff of a sleeve that is folded in may just pass the middle.
    assert worn.flow[:, 2][left].quantile(0.001) > 0 > worn.flow[:, 4][right].quantile(0.999)


def test_slimming_narrows_sleeves_and_bares_no_arm(scenes):
    person = scenes.people.draw(np.random.default_rng(0), 16)
    shell, bare = person["shells"][:, 0], person["body"][:, :1]
    slim = slimmed_sleeves(shell, bare, torch.ones(16, 1, 1, 1))
    assert slim[:, 1:3].sum() < 0.95 * shell[:, 1:3].sum()
    before, after = (bare * (1 - x[:, :3].sum(1, keepdim=True)).clamp(min=0) for x in (shell, slim))
    assert (after - before).sum() < 0.005 * shell[:, 1:3].sum()


def test_classes_share_out_each_pixel_and_everyone_wears_a_lower_garment(scenes):
    scene = scenes.batch(7, 32)[0]
    classes = scene.classes
    torch.testing.assert_close(classes.sum(1), torch.ones_like(classes[:, 0]))
    # A dress may hide it.
    assert (scene.body_cover[:, 1].sum((1, 2)) > 20).all()


@pytest.mark.parametrize("seed", range(12))
def test_a_product_shot_fills_its_frame_with_the_collar_inside_it(seed):
    shot = product_shot(np.random.default_rng(seed), (128, 96))
    rows, columns = np.nonzero(shot.alpha - shot.inner > 0.3)
    assert max(np.ptp(rows) / 128, np.ptp(columns) / 96) == pytest.approx(FILL, abs=0.04)
    assert (shot.inner <= shot.alpha).all()


def test_a_mirrored_person_keeps_each_sleeve_on_its_own_arm(scenes):
    person = scenes.people.draw(np.random.default_rng(0), 8)
    turned = mirrored(person)
    torch.testing.assert_close(mirrored(turned), person)
    assert (turned["landmarks"][:, SHOULDERS[0], 0] > turned["landmarks"][:, SHOULDERS[1], 0]).all()
    left, right = (turned["shells"][:, 0, n].sum(1) for n in (1, 2))
    assert (left @ torch.arange(96.0) / left.sum(1) > right @ torch.arange(96.0) / right.sum(1)).all()


@pytest.mark.parametrize("seed", range(6))
def test_fitting_recovers_the_pattern_of_a_bent_top_and_turns_away_a_blot(scenes, seed):
    top = list(scenes.tops)[seed]
    shear = np.random.default_rng(seed).choice([-0.06, 0.06])
    cutout = cv2.warpAffine(
        top["cutout"].transpose(1, 2, 0) / np.float32(255), np.array([[1, shear, -64 * shear], [0, 1, 0]]), (96, 128)
    )
    fitter = TopFitter(scenes.tops)
    x, y = top["places"][0, :, 14:26, 3:-3]
    found = fitter.fit(cutout, top["cut"])["places"][0, 0, 14:26, 3:-3]
    assert np.abs(found - x - shear * y * 4 / 3).mean() < 0.015
    cutout[:, 40:56] = 0
    assert fitter.fit(cutout, top["cut"]) is None


def test_a_doubtful_cut_is_decided():
    layout = torch.zeros(3, 6 * TERMS + 3, 1, 1)
    layout[:, -3:, 0, 0] = torch.tensor([[-0.03, 0.4, 0.5], [0.1, 0.6, 0.0], [0.85, 0.0, 0.7]])
    torch.testing.assert_close(
        settled_cut(layout).flatten(1), torch.tensor([[NO_SLEEVE, 0, 0], [0.14, 1, 0], [FULL_SLEEVE, 0, 1]])
    )


def test_a_v_neck_bares_what_a_crew_neck_covers():
    breastbone = np.array(0.0), np.array(0.2)
    assert Cut().front(*breastbone)
    assert not replace(Cut(), neck_depth=0.3, neck_shape=1).front(*breastbone)


@pytest.mark.parametrize("seed", range(10))
def test_the_rasteriser_covers_a_triangle_s_area_and_interpolates_exactly(seed):
    corners = np.random.default_rng(seed).uniform(0, 200, (3, 2))
    depth, (x, y) = rasterise(np.column_stack([corners, np.zeros(3)]), np.array([[0, 1, 2]], np.int32), corners, (200, 200))
    rows, columns = np.nonzero(depth > NOTHING)
    assert len(rows) == pytest.approx(abs(np.linalg.det(corners[1:] - corners[0])) / 2, abs=25)
    np.testing.assert_allclose([x[rows, columns], y[rows, columns]], [columns + 0.5, rows + 0.5], atol=0.02)


def test_the_chart_runs_from_shoulder_to_wrist_and_from_neck_to_hips():
    landmarks = torch.zeros(1, 33, 2)
    for pair, (x, y) in {SHOULDERS: (0.2, 0.3), ELBOWS: (0.3, 0.55), WRISTS: (0.28, 0.8), HIPS: (0.12, 0.8)}.items():
        landmarks[0, pair, :] = torch.tensor([[0.5 + x, y], [0.5 - x, y]])
    chart = sample(pose_chart(landmarks, 128, 96), (2 * landmarks - 1).transpose(1, 2)[..., None])[0, ..., 0]
    torch.testing.assert_close(chart[:2, [*SHOULDERS, HIPS[0]]], torch.tensor([[1, -1, 0.6], [0, 0, 1]]), atol=0.03, rtol=0)
    for side in (0, 1):
        arm = chart[2 + 2 * side : 4 + 2 * side, [SHOULDERS[side], ELBOWS[side], WRISTS[side]]]
        torch.testing.assert_close(arm, torch.tensor([[0, 0, 0], [0, 0.53, 1]]), atol=0.03, rtol=0)


def test_spreading_keeps_known_colours_and_invents_no_new_ones():
    colours, known = torch.full((1, 3, 128, 96), 0.7), torch.zeros(1, 1, 128, 96)
    colours[..., :20, :20], known[..., :20, :20] = 0.2, 1
    torch.testing.assert_close(spread(colours, known), torch.full_like(colours, 0.2), atol=1e-3, rtol=0)


def test_the_old_top_s_colour_never_reaches_the_network(scenes):
    scene, _ = scenes.batch(8, 4)
    classes = (scene.classes == scene.classes.amax(1, keepdim=True)).float()
    top, inside = classes[:, Label.TOP : Label.TOP + 1], torch.ones_like(scene.front)
    red, blue = (
        make_agnostic(scene.photo.lerp(torch.tensor(colour).view(1, 3, 1, 1), top), inside, classes, scene.landmarks)
        for colour in ([0.9, 0.1, 0.1], [0.1, 0.1, 0.9])
    )
    torch.testing.assert_close(red, blue, atol=1e-3, rtol=0)
