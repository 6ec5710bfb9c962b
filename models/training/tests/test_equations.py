"""Each of the paper's equations against a plain reference, written with loops."""

import math

import pytest
import torch
from torch.nn import functional as F

from weft_training.network.laf import Flows, LinearAttention, warp
from weft_training.network.layers import identity_flow
from weft_training.network.presets import PRESETS
from weft_training.network.scfa import SemanticContextualFusion
from weft_training.paper_losses import Features, Scale, feature_losses, gram, paper_losses, warped_cloth_loss


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(0)


def rows(picture):
    """[1, C, H, W] as one row a pixel."""
    return picture[0].flatten(1).T


def linear(convolution, x):
    return x @ convolution.weight[:, :, 0, 0].T + convolution.bias


def softmax(scores):
    powers = [math.exp(score) for score in scores]
    return [power / sum(powers) for power in powers]


def close_to(value, rel=1e-5):
    return pytest.approx(float(value), rel=rel)


def random_scale(size):
    return Scale(*torch.rand(4, 2, 3, size, size))


def test_eq_1_is_the_mean_absolute_difference():
    warped, worn = torch.rand(2, 1, 3, 4, 3)
    expected = sum(abs(a - b) for a, b in zip(warped.flatten(), worn.flatten(), strict=True)) / 36
    assert warped_cloth_loss(warped, worn) == close_to(expected)


@torch.no_grad()
def test_eq_2_attends_to_k_projected_tokens():
    block = LinearAttention(channels=8, tokens=5, grid=(4, 3), heads=2)
    queries, source = torch.randn(1, 8, 6, 5), torch.randn(1, 8, 8, 6)
    pooled = rows(F.adaptive_avg_pool2d(source, (4, 3)))
    q, k, v = linear(block.query, rows(queries)), linear(block.key, pooled), linear(block.value, pooled)
    expected = torch.zeros(30, 8)
    for head in (slice(0, 4), slice(4, 8)):
        keys, values = block.e.weight @ k[:, head], block.f.weight @ v[:, head]
        assert keys.shape == (5, 4)
        for n in range(30):
            weights = softmax([q[n, head] @ key / math.sqrt(4) for key in keys])
            expected[n, head] = sum(weight * value for weight, value in zip(weights, values, strict=True))
    torch.testing.assert_close(rows(block(queries, source)), linear(block.out, expected))


@torch.no_grad()
def test_eq_3_to_6_attend_both_ways():
    block = SemanticContextualFusion(channels=6)
    garment, person = torch.randn(2, 1, 6, 4, 3)
    e_garment, e_person = linear(block.embed_garment, rows(garment)), linear(block.embed_person, rows(person))

    def attended(asking, answering, features):
        weights = [softmax([a @ b / math.sqrt(6) for b in answering]) for a in asking]
        return torch.stack([sum(w * f for w, f in zip(row, rows(features), strict=True)) for row in weights])

    a_garment, a_person = block.attend(garment, person)
    torch.testing.assert_close(rows(a_person), attended(e_garment, e_person, person))
    torch.testing.assert_close(rows(a_garment), attended(e_person, e_garment, garment))


@torch.no_grad()
def test_eq_7_decodes_the_concatenation_of_both_attended_features():
    block = SemanticContextualFusion(channels=6, grid=(4, 3))
    garment, person = torch.randn(2, 1, 6, 4, 3)
    torch.testing.assert_close(block(garment, person), torch.cat([garment, person], 1))
    for out in (block.out_garment, block.out_person):
        out.weight.copy_(torch.eye(6)[..., None, None])
    a_garment, a_person = block.attend(garment, person)
    torch.testing.assert_close(block(garment, person), torch.cat([garment + a_garment, person + a_person], 1))


def test_garment_flows_share_one_softmax_with_the_self_flows():
    source, logits = torch.rand(1, 2, 4, 6), torch.randn(1, 6, 4, 6)
    still = identity_flow((4, 6), "cpu")
    flows = torch.cat([still + torch.tensor([shift / 3, 0]).view(1, 2, 1, 1) for shift in range(3)], 1)
    warped = warp(source, Flows(flows, flows, logits))
    for y in range(4):
        for x in range(4):
            weights = softmax(logits[0, :, y, x])
            torch.testing.assert_close(warped[0, :2, y, x], sum(weights[k] * source[0, :, y, x + k] for k in range(3)))


def test_six_flows_merge_into_three_roles_under_their_attention():
    flows = Flows(*torch.randn(3, 1, 12, 1, 1))
    merged, attention = flows.by_role(), softmax(flows.logits.flatten())
    left_sleeve = (attention[1] * flows.garment[0, 2:4] + attention[4] * flows.garment[0, 8:10]) / (attention[1] + attention[4])
    torch.testing.assert_close(merged.garment[0, 2:4], left_sleeve)
    assert merged.logits.softmax(1)[0, 4].item() == close_to(attention[7] + attention[10], rel=1e-5)


def test_the_gram_matrix_holds_channel_correlations():
    features = torch.rand(1, 3, 4, 5)
    expected = [[(a * b).sum() / 60 for b in features[0]] for a in features[0]]
    torch.testing.assert_close(gram(features)[0], torch.tensor(expected))


@pytest.mark.parametrize(("preset", "stages"), [("paper", 5), ("web", 2)])
def test_eq_9_and_10_sum_over_the_feature_stages(preset, stages):
    features, scale = Features(PRESETS[preset], pretrained=False), random_scale(32)
    tryon, person, warped, worn = (features(picture) for picture in scale)
    assert len(tryon) == stages
    perceptual, style = feature_losses(features, scale)
    assert perceptual == close_to(
        sum(F.l1_loss(tryon[i], person[i]) + F.l1_loss(warped[i], worn[i]) for i in range(stages)), rel=1e-3
    )
    assert style == close_to(sum(F.l1_loss(gram(tryon[i]), gram(person[i])) for i in range(stages)), rel=1e-3)


def test_eq_8_and_11_weigh_scale_n_by_n_plus_1():
    features, scales = Features(PRESETS["web"], pretrained=False), [random_scale(size) for size in (3, 8, 16)]
    expected = 0
    for weight, scale in zip((2, 3, 4), scales, strict=True):
        perceptual, style = feature_losses(features, scale)
        expected += weight * (
            F.l1_loss(scale.tryon, scale.person) + F.l1_loss(scale.warped, scale.worn) + perceptual + 100 * style
        )
    assert sum(paper_losses(scales, features).values()) == close_to(expected, rel=1e-5)
