"""The rule for flows on real people."""

import numpy as np
import torch

from weft_training.network.chart import pose_chart
from weft_training.real_flows import flow_losses, usual_flows


def test_a_print_may_move_and_swell_a_little_but_not_stretch(scenes):
    scene, _ = scenes.batch(1, 4)
    chart, top = pose_chart(scene.landmarks, 64, 48), scenes.new_tops(np.random.default_rng(1), 4)
    usual = torch.cat(usual_flows(chart, top), 1)
    chest, arms = scene.worn.alpha.split([1, 2], 1)

    def loss(flow):
        return flow_losses(flow, chart, top, chest, arms)["real_print"]

    assert loss(1.08 * usual + 0.1) < 1e-3
    assert min(loss(0.6 * usual), loss(1.4 * usual)) > 0.1
