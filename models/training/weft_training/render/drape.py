"""Uncut shells of cloth round a posed body. Each vertex carries its pattern coordinates, so any cut can be painted on later."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator
from scipy.ndimage import gaussian_filter, gaussian_filter1d
from scipy.spatial import cKDTree

from weft_training.render.body import BONE, Bodies, Body
from weft_training.render.pattern import NECK, armhole, shoulder_drop
from weft_training.render.posing import Pose
from weft_training.render.raster import grid_faces, noise, smoothstep, vertex_normals

_ANGLES = np.linspace(-np.pi, np.pi, 49)  # 0 faces the camera
_ALONG = np.concatenate([np.arange(-0.18, 0.2, 0.02), np.arange(0.2, 1.56, 0.04)])
_FACES = grid_faces(len(_ALONG), len(_ANGLES))
_DIRECTIONS = np.stack([np.sin(_ANGLES), np.cos(_ANGLES)])


@dataclass(frozen=True)
class Fit:
    """How a top sits. Distances are in metres."""

    ease: float
    hang: float  # 0 follows the waist, 1 falls straight from the chest
    sleeve_ease: float
    cuff_ease: float
    gather: float | None  # the torso's `along` at which a waistband draws it in
    seed: int  # of its ripples


@dataclass(frozen=True)
class Shell:
    points: np.ndarray
    faces: np.ndarray
    pattern: np.ndarray  # [V, 3]: across, along, and how wholly the vertex belongs to this panel


def random_fit(rng: Generator, gather: float | None) -> Fit:
    u = rng.uniform
    loose = rng.beta(1.1, 2.2) if rng.random() < 0.88 else u(0.8, 1.4)  # or a coat
    return Fit(
        0.002 + 0.034 * loose**1.5,
        min(1, u(0, 0.5) + 2 * loose),
        0.001 + 0.036 * loose**1.3 * u(0.6, 1.6),
        u(0.2, 1),
        gather,
        int(rng.integers(2**31)),
    )


def next_fit(rng: Generator, old: Fit) -> Fit:
    """The fit of the new top. Mostly it fills the old one's outline, short of a coat's bulk: then there is least to paint in."""
    fit = old if rng.random() < 0.85 else random_fit(rng, old.gather)
    ease, sleeve_ease = (min(x, 0.011 + 0.5 * x) + 0.0015 for x in (fit.ease, fit.sleeve_ease))
    return replace(fit, ease=ease, sleeve_ease=sleeve_ease)


def _at_least(floor: np.ndarray, x: np.ndarray) -> np.ndarray:
    return floor + 0.015 * np.logaddexp(0, (x - floor) / 0.015)


class Tailor:
    """Measures one body once, then makes shells for it."""

    def __init__(self, bodies: Bodies, body: Body, pose: Pose) -> None:
        self.bodies, self.body, self.pose = bodies, body, pose
        self.neck_height = float(body.joints[BONE["neck"], 1]) - 0.002
        arms = bodies.arm_weight("L") + bodies.arm_weight("R")
        # A set-in sleeve starts at the shoulder joint, well past where the arm's bones begin to move the skin.
        self.past_seam = np.abs(body.vertices[:, 0]) - body.joints[BONE["arm.L"], 0]
        trunk = np.flatnonzero(
            ((arms < 0.4) | (self.past_seam < 0.008)) & (bodies.weight("head") < 0.35) & (body.vertices[:, 1] > -0.35)
        )
        points = body.vertices[trunk]
        self.heights = self.neck_height * (1 - _ALONG)
        self.reach = np.zeros((len(_ALONG), len(_ANGLES)))
        for row, height in enumerate(np.minimum(self.heights, self.neck_height + 0.03)):
            distance = np.abs(points[:, 1] - height)
            ring = points[distance < max(0.006 if _ALONG[row] < 0.2 else 0.014, np.partition(distance, 24)[24])][:, ::2]
            self.reach[row] = (np.vstack([ring, ring * [-1, 1]]) @ _DIRECTIONS).max(0)
        nearest = cKDTree(points).query(self._loft(self.reach).reshape(-1, 3))[1]
        weights = bodies.weights[trunk[nearest]].copy()
        for side in "LR":  # cloth on the trunk follows neither arms nor legs far
            for limb, holder in ((f"arm.{side}", f"collar.{side}"), (f"thigh.{side}", "hips")):
                weights[:, BONE[holder]] += 0.6 * weights[:, BONE[limb]]
                weights[:, BONE[limb]] *= 0.4
        self.weights = gaussian_filter(weights.reshape(len(_ALONG), len(_ANGLES), -1), (1, 1.5, 0)).reshape(weights.shape)
        self.skin = pose.skin(body.vertices, bodies.weights)

    def _loft(self, reach: np.ndarray) -> np.ndarray:
        """Rings through the convex outlines that reach this far in each direction."""
        middle = (reach[:, len(_ANGLES) // 2] - reach[:, 0])[:, None] / 2
        facing = np.cos(_ANGLES[:, None] - _ANGLES)
        radius = np.where(facing > 0.2, (reach - middle * _DIRECTIONS[1])[:, None] / np.maximum(facing, 0.2), 9).min(2)
        return np.stack(
            [radius * _DIRECTIONS[0], np.broadcast_to(self.heights[:, None], radius.shape), middle + radius * _DIRECTIONS[1]], -1
        )

    def torso(self, fit: Fit) -> Shell:
        chest = np.searchsorted(_ALONG, 0.3)
        hung = self.reach.copy()
        hung[chest:] = np.maximum.accumulate(hung[chest:], 0)
        slack = fit.hang * (hung - self.reach) + fit.ease * np.interp(_ALONG, [0, 0.12, 0.35], [0.1, 0.4, 1])[:, None]
        slack += (
            (0.0005 + 0.17 * fit.ease)
            * noise(np.random.default_rng(fit.seed), slack.shape, 11, 9)
            * smoothstep(0.1, 0.5, _ALONG)[:, None]
        )
        if fit.gather:
            slack *= 1 - 0.85 * smoothstep(fit.gather - 0.14, fit.gather, _ALONG)[:, None]
        rest = self._loft(gaussian_filter1d(self.reach + np.maximum(slack, 0) + 0.003, 0.8, axis=0))
        rest[..., 1] += (0.001 + 0.15 * fit.ease) * (1 - smoothstep(0.1, 0.4, _ALONG))[:, None]
        points = self.pose.skin(rest.reshape(-1, 3), self.weights).reshape(rest.shape)

        # `across` is measured as the camera sees it, so the outline is always at -1 and 1 however the body turns.
        chest_axis = self.pose.transforms[BONE["chest"], :2, 0]
        seen = points[..., :2] @ (chest_axis / np.linalg.norm(chest_axis))
        low, high, widths = seen.min(1, keepdims=True), seen.max(1, keepdims=True), rest[..., 0].max(1)
        shoulder = int(np.searchsorted(_ALONG, 0.19))
        for edge in (low, high):  # or a print would follow every bulge of the outline
            edge[shoulder:] = gaussian_filter1d(edge[shoulder:], 3, axis=0, mode="nearest")
        share = np.where(_ALONG < 0.19, np.minimum(widths / widths[shoulder], 1), 1)
        share = np.interp(share, [0, share[np.searchsorted(_ALONG, -0.07)], 1], [0, NECK + 0.06, 1])
        across = np.clip((2 * seen - low - high) / (high - low), -1.02, 1.02)
        across -= np.clip(across[:, [len(_ANGLES) // 2]], -0.48, 0.48) * (1 - across**2)
        across = 0.95 * across * share[:, None]
        # The shoulder's ridge is the panel's top edge: along = 0.
        ridge = np.interp(np.abs(across), np.maximum.accumulate(0.95 * share[: shoulder + 1]), _ALONG[: shoulder + 1])
        along = np.broadcast_to(_ALONG[:, None], across.shape)
        slope = shoulder_drop(across, along - ridge) / np.maximum(shoulder_drop(across, 0 * along), 1e-3)
        along = along - (np.minimum(ridge, 0.15) - 0.025) * slope * smoothstep(NECK, NECK + 0.2, np.abs(across))
        # Whatever shows of the shoulder's back must still fall on the cloth.
        along = along + 0.02 * smoothstep(NECK, 0.8, np.abs(across)) * smoothstep(0.3, 0, along)
        along = _at_least(0.005 - 0.35 * (1 - smoothstep(NECK - 0.04, NECK + 0.2, np.abs(across))), along)
        return Shell(points.reshape(-1, 3), _FACES, np.stack([across, along, np.ones_like(along)], -1).reshape(-1, 3))

    def arm_axis(self, side: str, vertices: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """For vertices at rest, their `along` on this arm and the nearest point of its bones."""
        shoulder, elbow, wrist = self.body.joints[[BONE[f"{name}.{side}"] for name in ("arm", "forearm", "hand")]]
        upper, lower = elbow - shoulder, wrist - elbow
        first, second = (vertices - shoulder) @ upper / (upper @ upper), (vertices - elbow) @ lower / (lower @ lower)
        past = smoothstep(-0.2, 0.2, first - 1 + second)
        along = 0.53 * first * (1 - past) + (0.53 + 0.47 * second) * past
        return along, (shoulder + first[:, None] * upper) * (1 - past[:, None]) + (elbow + second[:, None] * lower) * past[
            :, None
        ]

    def sleeve(self, side: str, fit: Fit) -> Shell:
        rng = np.random.default_rng(fit.seed + (side == "R"))
        belonging = self.bodies.arm_weight(side)
        kept = belonging > 0.08
        along, axis = self.arm_axis(side, self.body.vertices)
        kept &= along < 1.14
        index = np.flatnonzero(kept)
        faces = (np.cumsum(kept, dtype=np.int32) - 1)[self.bodies.faces[kept[self.bodies.faces].all(1)]]
        rest, along, axis, weights = self.body.vertices[index], along[index], axis[index], self.bodies.weights[index]
        radius = np.linalg.norm(rest - axis, axis=1)
        outward = (rest - axis) / (radius[:, None] + 1e-5)
        outward += (vertex_normals(rest, faces) - outward) * (1 - smoothstep(0, 0.25, along))[:, None]
        # Loose cloth hides the arm's own bulges and makes a plain cone.
        cone = np.interp(along, [0.3, 1], [np.median(radius[np.abs(along - t) < 0.08]) + 0.002 for t in (0.3, 0.9)])
        ease = fit.sleeve_ease * np.interp(along, [-0.1, 0.35, 0.6, 1], [0.15, 1, 1, fit.cuff_ease])
        ease *= 1 + 0.16 * np.interp(along, np.linspace(0, 1.1, 12), rng.standard_normal(12))
        ease += 0.002 + np.maximum(cone - radius, 0) * smoothstep(0.2, 0.4, along) * min(1, fit.sleeve_ease / 0.012)
        points, centre = self.pose.skin(rest + outward * ease[:, None], weights), self.pose.skin(axis, weights)

        joints = np.array(
            [self.pose.carry(f"{name}.{side}", self.body.joints[BONE[f"{name}.{side}"]]) for name in ("arm", "forearm", "hand")]
        )
        upper, lower = (bone[:2] / (np.linalg.norm(bone[:2]) + 1e-4) for bone in np.diff(joints, axis=0))
        tangent = upper + (lower - upper) * smoothstep(0.43, 0.63, along)[:, None]
        outer = np.column_stack([-tangent[:, 1], tangent[:, 0]]) * (1 if side == "L" else -1)
        outer /= np.linalg.norm(outer, axis=1, keepdims=True) + 1e-4
        spoke = points - centre
        reach = np.maximum(np.linalg.norm(spoke, axis=1), (cone + ease) * (1 - smoothstep(0, 0.2, along)))
        across = 0.85 * (spoke[:, :2] * outer).sum(1) / (reach + 1e-4)
        # The cap has to stretch over the top of the shoulder. Past the armhole, the cloth is the torso's.
        along = along + 0.085 * np.exp(-np.maximum(along + 0.12, 0) / 0.22)
        belonging = np.minimum.reduce([belonging[index], 0.55 + 4 * (along - armhole(across)), 0.6 + 12 * self.past_seam[index]])
        return Shell(points, faces, np.column_stack([across, _at_least(armhole(across) - 0.02, along), belonging]))
