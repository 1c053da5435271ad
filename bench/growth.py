"""How the cost grows with ten times the work, in the arrangements that invite every body to be compared with every other."""
import math
import random
from pathlib import Path
from typing import Any, Callable, Sequence

from measuring import hullcheck, measure, show
from meshes import cube, write_nodes

Nodes = list[dict[str, Any]]
TV, PLATE = (1.2, 0.7, 0.08), (1.2, 0.7, 0.02)


def box(name: str, centre: Sequence[float], size: Sequence[float]) -> dict[str, Any]:
    return {"name": name, "mesh": 0, "translation": list(centre), "scale": list(size)}


def prop(name: str, centre: Sequence[float], art: Sequence[float], collider: Sequence[float]) -> Nodes:
    return [box(name, centre, art), box(f"UCX_{name}_00", centre, collider)]


def thin_tvs(count: int) -> Nodes:
    side = math.isqrt(count) + 1
    return [node for i in range(count) for node in prop(f"TV{i}x", (2 * (i % side), 0.35, 2 * (i // side)), TV, PLATE)]


def tvs_on_a_floor(count: int) -> Nodes:
    side = math.isqrt(count) + 1
    floor = (2 * side + 4, 0.5, 2 * side + 4)
    return prop("Floor", (side, -0.25, side), floor, floor) + thin_tvs(count)


def pile(count: int) -> Nodes:
    """Each cube's collider is a little too large, and runs into those of its neighbours."""
    side = math.ceil(count ** (1 / 3))
    return [node for i in range(count)
            for node in prop(f"Cube{i}x", (0.5 * (i % side), 0.25 + 0.5 * (i // side ** 2), 0.5 * (i // side % side)), (0.5,) * 3, (0.56,) * 3)]


def heap(count: int) -> Nodes:
    """Every cube overlaps every other, art and all."""
    chance = random.Random(1)
    return [node for i in range(count) for node in prop(f"Cube{i}x", [chance.uniform(0, 0.9) for _ in range(3)], (1,) * 3, (1.06,) * 3)]


def kit(count: int) -> Nodes:
    chance = random.Random(1)
    sizes = [[chance.uniform(0.2, 3) for _ in range(3)] for _ in range(count)]
    return [node for i, size in enumerate(sizes) for node in prop(f"Piece{i}x", (0, size[1] / 2, 0), size, size)]


def identical_cubes(count: int) -> Nodes:
    return [node for i in range(count) for node in prop(f"Cube{i}x", (0, 0.5, 0), (1,) * 3, (1,) * 3)]


def orphans(count: int) -> Nodes:
    return [box(name, (2 * i, 0.5, 0), (1,) * 3) for i in range(count) for name in (f"Crate{i}x", f"UCX_Craet{i}x_00")]


CASES: list[tuple[str, Callable[[int], Nodes], int, list[str]]] = [
    ("fix, thin TVs on one floor", tvs_on_a_floor, 40, ["fix"]),
    ("fix, a pile of cubes", pile, 27, ["fix"]),
    ("fix, a heap of cubes that all overlap", heap, 10, ["fix"]),
    ("fix --no-sim, thin TVs", thin_tvs, 200, ["fix", "--no-sim"]),
    ("audit, a kit stacked at the origin", kit, 100, ["audit"]),
    ("audit, identical cubes", identical_cubes, 100, ["audit"]),
    ("audit, orphans", orphans, 200, ["audit"]),
]


def growth_part(scratch: Path) -> None:
    for what, nodes_of, count, (command, *flags) in CASES:
        files = (write_nodes(scratch / f"{nodes_of.__name__}{n}.glb", [cube()], nodes_of(n)) for n in (10 * count, count))
        many, few = (measure(hullcheck(command, file, "--no-cache", *flags), repeats=3) for file in files)
        show(f"{what}: {10 * count} against {count}, CPU", many.cpu_seconds, few.cpu_seconds, "at most 12")
        show("  and memory", many.megabytes, few.megabytes, "at most 12", "MB")
