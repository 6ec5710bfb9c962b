"""Adult bodies from MakeHuman, by way of `anny`, on a rig cut down to what a try-on sees.

Axes, in metres: x to the picture's right (the person's left), y up, z towards the camera.
"""

import json
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

import numpy as np
from numpy.random import Generator

# Each bone: the MakeHuman bone at whose head it turns, and its parent. Parents come first.
RIG = {
    "hips": ("root", None),
    "waist": ("spine04", "hips"),
    "chest": ("spine02", "waist"),
    "neck": ("neck01", "chest"),
    "head": ("head", "neck"),
    **{
        f"{name}.{side}": (f"{source}.{side}", parent if parent in ("chest", "hips") else f"{parent}.{side}")
        for side in "LR"
        for name, source, parent in (
            ("collar", "clavicle", "chest"),
            ("arm", "upperarm01", "collar"),
            ("forearm", "lowerarm01", "arm"),
            ("hand", "wrist", "forearm"),
            ("thigh", "upperleg01", "hips"),
        )
    },
}
BONE = {name: index for index, name in enumerate(RIG)}
_SKIN_VERTICES = 13380


@dataclass(frozen=True)
class Bodies:
    shapes: np.ndarray  # [N, V, 3] at rest
    joints: np.ndarray  # [N, bones, 3]
    weights: np.ndarray  # [V, bones]
    faces: np.ndarray  # [F, 3]
    eyes: np.ndarray  # [N, 2, 3] centres, left then right

    def weight(self, *bones: str) -> np.ndarray:
        return self.weights[:, [BONE[name] for name in bones]].sum(1)

    def arm_weight(self, side: str) -> np.ndarray:
        return self.weight(f"arm.{side}", f"forearm.{side}", f"hand.{side}")


@dataclass(frozen=True)
class Body:
    vertices: np.ndarray
    joints: np.ndarray
    eyes: np.ndarray


def _build(count: int) -> Bodies:
    import anny  # slow to import, and needed only to fill the cache
    import torch

    local = ["stomach-pregnant-incr", "torso-scale-horiz-incr", "hip-scale-horiz-incr"]
    local += [f"{side}-{part}-fat-incr" for part in ("upperarm", "lowerarm") for side in "lr"]
    model = anny.Anny(
        topology="anny-full", phenotypes="all", local_changes=local, extrapolate_phenotypes=True, skinning_method="lbs"
    )
    rng = np.random.default_rng(0)
    limits = {"gender": (0, 1), "age": (0.67, 0.95), "muscle": (0.1, 0.8), "weight": (0.1, 1.5), "height": (0.3, 0.6)}
    traits = {name: rng.uniform(*limits.get(name, (0.2, 0.9)), count) for name in model.phenotype_labels}
    traits["gender"] = np.clip(traits["gender"] * 3 - 0.8, 0, 1)
    large = np.clip(traits["weight"] - 0.7, -0.1, 1) * rng.uniform(0.2, 1.3, count)
    with torch.no_grad():
        made = model(
            phenotype_kwargs={name: torch.from_numpy(values) for name, values in traits.items()},
            local_changes_kwargs={name: torch.from_numpy(large * (0.4 if "stomach" in name else 0.9)) for name in local},
        )
    labels = list(model.bone_labels)
    kept = {source: index for index, (source, _) in enumerate(RIG.values())}

    def owner(bone: int) -> int:
        return kept[labels[bone]] if labels[bone] in kept else owner(int(model.bone_parents[bone]))

    owners = np.array([owner(bone) for bone in range(len(labels))])[model.vertex_bone_indices[:_SKIN_VERTICES].numpy()]
    weights = np.zeros((_SKIN_VERTICES, len(RIG)), np.float32)
    np.add.at(weights, (np.arange(_SKIN_VERTICES)[:, None], owners), model.vertex_bone_weights[:_SKIN_VERTICES].numpy())

    vertices, heads = (made[key].numpy()[..., [0, 2, 1]] * [1, 1, -1] for key in ("rest_vertices", "rest_bone_heads"))
    joints = heads[:, [labels.index(source) for source in kept]]
    # Every body gets the same torso length, with its hip joints at height 0; the camera supplies the scale.
    origin = joints[:, [BONE["thigh.L"], BONE["thigh.R"]]].mean(1, keepdims=True)
    scale = 0.44 / (joints[:, [BONE["arm.L"]], 1:2] - origin[..., 1:2])
    groups = json.loads((files("anny") / "data/mpfb2/mesh_metadata/basemesh_vertex_groups.json").read_text())
    eyes = np.stack([vertices[:, slice(*groups[f"helper-{side}-eye"][0])].mean(1) for side in "lr"], 1)
    shapes, joints, eyes = (((x - origin) * scale).astype(np.float32) for x in (vertices[:, :_SKIN_VERTICES], joints, eyes))
    faces = model.faces.numpy().astype(np.int32)
    faces = faces[(faces < _SKIN_VERTICES).all(1)]
    return Bodies(shapes, joints, weights, faces[shapes[0, faces, 1].max(1) > -0.6], eyes)


def load_bodies(cache: Path, count: int = 96) -> Bodies:
    """The pack of bodies, built on first use."""
    if not cache.exists():
        cache.parent.mkdir(parents=True, exist_ok=True)
        np.savez(cache, **vars(_build(count)))
    return Bodies(**np.load(cache))


def random_body(rng: Generator, bodies: Bodies) -> Body:
    first, second = rng.integers(len(bodies.shapes), size=2)
    share, stretch = rng.uniform(0, 0.35), np.array([rng.uniform(0.92, 1.06), 1, 1], np.float32)
    vertices, joints, eyes = (
        (x[first] + (x[second] - x[first]) * share) * stretch for x in (bodies.shapes, bodies.joints, bodies.eyes)
    )
    # In a close selfie the head is large and the chin hides much of the neck.
    growth, crown = rng.uniform(-0.04, 0.22), eyes.mean(0) + np.array([0, 0.02, -0.07], np.float32)
    vertices += bodies.weight("head")[:, None] * growth * (vertices - crown)
    return Body(vertices, joints, eyes + growth * (eyes - crown))
