"""Random poses, as people stand for photos, and the skinning that applies them."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from scipy.spatial.transform import Rotation

from weft_training.render.body import BONE, RIG, Body

# Directions of the left upper arm and forearm (outward, up, forward), their spread, and how often each is drawn.
ARM_POSES = {
    "hanging": ((0.17, -1, -0.03), (0.08, -1, 0.2), 0.07, 0.27),
    "loose": ((0.3, -1, 0), (0.05, -1, 0.35), 0.17, 0.12),
    "pocket": ((0.33, -1, -0.25), (-0.35, -1, 0.5), 0.1, 0.12),
    "hip": ((0.8, -1, -0.3), (-0.85, -0.8, 0.45), 0.13, 0.08),
    "clasped": ((0.14, -1, 0.12), (-0.65, -0.7, 0.6), 0.12, 0.06),
    "crossed": ((0.12, -1, 0.3), (-1, 0.12, 0.42), 0.1, 0.05),
    "phone": ((0.22, -1, 0.3), (-0.45, 0.8, 0.6), 0.17, 0.1),
    "cheek": ((0.15, -1, 0.5), (-0.15, 1, 0.25), 0.17, 0.07),
    "behind": ((0.2, -1, -0.3), (-0.45, -1, -0.4), 0.1, 0.03),
    "wave": ((0.8, -0.7, 0.15), (0.25, 0.9, 0.3), 0.33, 0.05),
    "reach": ((0.7, -0.6, 0.5), (0.6, -0.4, 0.6), 0.22, 0.02),
    "head": ((1, 0.35, 0.25), (-0.8, 0.7, 0), 0.2, 0.03),
}


@dataclass(frozen=True)
class Pose:
    transforms: np.ndarray  # [bones, 3, 4], rest to posed
    arms: tuple[str, str]

    def skin(self, points: np.ndarray, weights: np.ndarray) -> np.ndarray:
        blended = (weights @ self.transforms.reshape(-1, 12)).reshape(-1, 3, 4)
        return np.einsum("vij,vj->vi", blended[..., :3], points) + blended[..., 3]

    def carry(self, bone: str, points: np.ndarray) -> np.ndarray:
        """Points that move rigidly with one bone."""
        return points @ self.transforms[BONE[bone], :, :3].T + self.transforms[BONE[bone], :, 3]


def _turn(pitch: float, yaw: float, roll: float) -> np.ndarray:
    return Rotation.from_euler("xyz", [pitch, yaw, roll]).as_matrix()


def _swing(start: np.ndarray, end: np.ndarray) -> np.ndarray:
    return Rotation.align_vectors(end[None], start[None])[0].as_matrix()


def random_pose(rng: Generator, body: Body, arms: tuple[str, str] | None = None, liveliness: float = 1.0) -> Pose:
    def wobble(*spreads: float) -> np.ndarray:
        return _turn(*rng.normal(0, spreads) * liveliness)

    if arms is None:
        left, right = rng.choice(list(ARM_POSES), 2, p=[pose[3] for pose in ARM_POSES.values()])
        arms = (left, left if rng.random() < (0.3 if left in ("phone", "cheek", "head", "wave", "reach") else 0.5) else right)
    turned = {"hips": wobble(0.05, float(rng.choice([0.15, 0.45, 0.75], p=[0.55, 0.3, 0.15])), 0.05)}
    turned["waist"] = turned["hips"] @ wobble(0.03, 0.06, 0.05)
    turned["chest"] = turned["waist"] @ wobble(0.05, 0.07, 0.04)
    turned["neck"] = turned["chest"] @ wobble(0.1, 0.1, 0.07)
    turned["head"] = turned["neck"] @ wobble(0.1, 0.2, 0.07)
    joint = dict(zip(RIG, body.joints, strict=True))
    girth = max(0.0, float(joint["arm.L"][0]) - 0.16)
    shrug = rng.normal(-0.07, 0.09) * liveliness
    for side, sign, name in zip("LR", (1, -1), arms, strict=True):
        upper, lower = (
            (d + rng.normal(0, ARM_POSES[name][2], 3) * liveliness) * [sign, 1, 1] for d in np.array(ARM_POSES[name][:2])
        )
        upper[0] = sign * max(sign * upper[0], 0.06 + 2 * girth)
        lift = shrug + 0.25 * max(0, upper[1] / np.linalg.norm(upper) + 0.6)
        turned[f"collar.{side}"] = turned["chest"] @ _turn(0, 0, sign * lift)
        parent = turned["chest"]
        for bone, child, direction in ((f"arm.{side}", f"forearm.{side}", upper), (f"forearm.{side}", f"hand.{side}", lower)):
            parent = turned[bone] = _swing(parent @ (joint[child] - joint[bone]), turned["chest"] @ direction) @ parent
        turned[f"hand.{side}"] = parent @ wobble(0.15, 0.15, 0.15)
        turned[f"thigh.{side}"] = turned["hips"] @ _turn(rng.normal(0, 0.1) * liveliness, 0, -sign * rng.uniform(0, 0.11))

    transforms = np.zeros((len(RIG), 3, 4), np.float32)
    for index, (bone, (_, parent_bone)) in enumerate(RIG.items()):
        place = joint[bone] if parent_bone is None else transforms[BONE[parent_bone]] @ np.append(joint[bone], 1)
        transforms[index] = np.column_stack([turned[bone], place - turned[bone] @ joint[bone]])
    return Pose(transforms, arms)
