"""Meshes and glTF files for the benchmarks."""
import json
import math
import struct
from pathlib import Path
from typing import Any

Geometry = tuple[list[float], list[int]]  # Flat coordinates, and flat triangle indices.


def boulder(triangles: int) -> Geometry:
    side = math.isqrt(triangles // 2)
    points = []
    for i in range(side + 1):
        for j in range(side + 1):
            a, b = math.pi * i / side, 2 * math.pi * j / side
            radius = 0.5 + 0.02 * math.sin(7 * a) * math.cos(5 * b)
            points += [radius * math.sin(a) * math.cos(b), radius * math.cos(a), radius * math.sin(a) * math.sin(b)]
    corners = (i * (side + 1) + j for i in range(side) for j in range(side))
    return points, [n for k in corners for n in (k, k + 1, k + side + 1, k + 1, k + side + 2, k + side + 1)]


def cube() -> Geometry:
    quads = ((0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3))
    sides = (-0.5, 0.5)
    return [v for x in sides for y in sides for z in sides for v in (x, y, z)], [n for a, b, c, d in quads for n in (a, b, c, a, c, d)]


def write_nodes(path: Path, meshes: list[Geometry], nodes: list[dict[str, Any]]) -> Path:
    """Writes a .glb whose scene holds the nodes."""
    data = b""
    views: list[dict] = []
    accessors: list[dict] = []
    for points, indices in meshes:
        arrays: list[tuple[list, str, int, int]] = [(points, "f", 5126, 3), (indices, "I", 5125, 1)]
        for numbers, code, kind, width in arrays:
            accessors.append({"bufferView": len(accessors), "componentType": kind, "count": len(numbers) // width,
                              "type": "VEC3" if width == 3 else "SCALAR"})
            views.append({"buffer": 0, "byteOffset": len(data), "byteLength": 4 * len(numbers)})
            data += struct.pack(f"<{len(numbers)}{code}", *numbers)
    text = json.dumps({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": list(range(len(nodes)))}], "nodes": nodes,
                       "meshes": [{"primitives": [{"attributes": {"POSITION": 2 * i}, "indices": 2 * i + 1}]} for i in range(len(meshes))],
                       "accessors": accessors, "bufferViews": views, "buffers": [{"byteLength": len(data)}]}).encode()
    text += b" " * (-len(text) % 4)
    path.write_bytes(struct.pack("<4sIII4s", b"glTF", 2, 28 + len(text) + len(data), len(text), b"JSON") + text
                     + struct.pack("<I4s", len(data), b"BIN\0") + data)
    return path


def write_glb(path: Path, art: Geometry, bodies: int = 1) -> Path:
    """Writes `bodies` copies of the art, each with a box collider, on a grid where the boxes touch."""
    side = math.isqrt(bodies)
    return write_nodes(path, [art, cube()], [{"name": name, "mesh": mesh, "translation": [i % side, 0, i // side]}
                                             for i in range(bodies) for mesh, name in enumerate((f"Rock{i}x", f"UCX_Rock{i}x_00"))])
