"""A rendered person's landmarks, as MediaPipe would place them, and the camera that frames them."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from weft_training.pose import ASPECT, EARS, ELBOWS, HIPS, INDEX_FINGERS, MOUTH, NOSE, SHOULDERS, WRISTS
from weft_training.render.body import BONE, Body
from weft_training.render.posing import Pose


def landmarks_3d(body: Body, pose: Pose) -> np.ndarray:
    """[33, 3]. Only those that the networks read are set. MediaPipe's hips are lower and closer together than the joints."""
    points = np.zeros((33, 3), np.float32)
    eyes = body.eyes.mean(0)
    points[NOSE] = pose.carry("head", eyes + np.array([0, -0.03, 0.035]))
    for n, (side, sign) in enumerate((("L", 1), ("R", -1))):
        points[MOUTH[n]] = pose.carry("head", eyes + np.array([sign * 0.025, -0.065, 0.02]))
        shoulder, elbow, wrist, hip = body.joints[[BONE[f"{name}.{side}"] for name in ("arm", "forearm", "hand", "thigh")]]
        points[EARS[n]] = pose.carry("head", eyes + np.array([sign * 0.07, -0.01, -0.07]))
        points[SHOULDERS[n]] = pose.carry(f"collar.{side}", shoulder + np.array([-sign * 0.006, 0.008, 0]))
        points[ELBOWS[n]] = pose.carry(f"arm.{side}", elbow)
        points[WRISTS[n]] = pose.carry(f"forearm.{side}", wrist)
        points[INDEX_FINGERS[n]] = pose.carry(f"hand.{side}", wrist + 0.35 * (wrist - elbow))
        points[HIPS[n]] = pose.carry("hips", hip * [0.88, 1, 1] + [0, -0.025, 0])
    return points


@dataclass(frozen=True)
class Camera:
    eye: np.ndarray
    corner: np.ndarray  # the picture's top left, in the plane z = 0, y down
    pixels_per_metre: float
    shape: tuple[int, int]

    def project(self, points: np.ndarray) -> np.ndarray:
        """[N, 3]: x and y in pixels, then depth in metres."""
        flat = self.eye[:2] + (points[:, :2] - self.eye[:2]) * self.eye[2] / (self.eye[2] - points[:, 2:])
        return np.column_stack([(flat * [1, -1] - self.corner) * self.pixels_per_metre, points[:, 2]])


def window_camera(rng: Generator, landmarks: np.ndarray, shape: tuple[int, int]) -> Camera:
    """Frames the person loosely as the app's window does, with enough spread to cover its errors."""
    eye = np.array([0, rng.uniform(0.1, 0.7), np.exp(rng.uniform(np.log(0.9), np.log(5)))])
    seen = Camera(eye, np.zeros(2), 1, shape).project(landmarks)[:, :2]
    shoulders, hips = seen[list(SHOULDERS)].mean(0), seen[list(HIPS)].mean(0)
    torso = np.linalg.norm(shoulders - hips) * np.exp(rng.normal(0, 0.06))
    low = np.array([(shoulders[0] + hips[0]) / 2 - 1.025 * ASPECT * torso, shoulders[1] - 0.65 * torso])
    high = low + 2.05 * torso * np.array([ASPECT, 1])
    if rng.random() < 0.85:  # otherwise the arms are taken to be outside the photo
        arms = seen[[*SHOULDERS, *ELBOWS, *WRISTS]]
        low, high = np.minimum(low, arms.min(0) - 0.2 * torso), np.maximum(high, arms.max(0) + 0.2 * torso)
    height = max((high - low) / [ASPECT, 1])
    centre = (low + high) / 2 + rng.normal(0, 0.025 * torso, 2)
    return Camera(eye, centre - height / 2 * np.array([ASPECT, 1]), shape[0] / height, shape)
