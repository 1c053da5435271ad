"""Gives static meshes the collision that `hullcheck fix` verified for them, and saves them.

Run it in the Unreal editor, with the Python Editor Script Plugin on: Tools > Execute Python Script.
The Output Log gives the result for each mesh. A mesh is skipped if its shapes have changed since the audit,
or if it is already fixed. Afterwards, run `hullcheck audit` again.

hullcheck's tests run this script against a stand-in for the editor, not a real one. Keep your assets under version control.
"""
from __future__ import annotations

import json
import math
import re
from collections import Counter
from typing import Any, Dict, List, Sequence

import unreal

# A shape has a "kind", and values named after Unreal's properties. A hull has "vertices". A rotation is pitch, yaw and roll.
Shape = Dict[str, Any]
Vector = List[float]

KINDS = ("sphere", "box", "sphyl", "convex", "tapered_capsule")  # In the order in which an entry lists its shapes.
PRIMITIVES = {"sphere": "KSphereElem", "box": "KBoxElem", "sphyl": "KSphylElem"}
SETTINGS = ("name", "rest_offset", "contribute_to_mass", "collision_enabled")
SAME_LENGTH = 0.01  # cm; far below any fix, and above the rounding of a float or of its text
SAME_DIRECTION = 0.002  # Radians; the editor rounds a rotation by up to this when it converts an old package.


class Refusal(Exception):
    """Raised when a mesh must be left unchanged. The message completes "... was not fixed:"."""


def is_near(found: float, wanted: float | None, tolerance: float = SAME_LENGTH) -> bool:
    if wanted is None:  # JSON stores a number that is not finite as null.
        return not math.isfinite(found)
    return math.isclose(found, wanted, rel_tol=1e-6, abs_tol=tolerance)


def are_near(found: Sequence[float], wanted: Sequence[float | None], tolerance: float = SAME_LENGTH) -> bool:
    return len(found) == len(wanted) and all(is_near(a, b, tolerance) for a, b in zip(found, wanted))


def axes_of(pitch: float, yaw: float, roll: float) -> Vector:
    """Returns the rotated X and Y axes as six numbers. Axes are compared because many rotators give the same rotation."""
    sp, sy, sr = (math.sin(math.radians(angle)) for angle in (pitch, yaw, roll))
    cp, cy, cr = (math.cos(math.radians(angle)) for angle in (pitch, yaw, roll))
    return [cp * cy, cp * sy, sp, sr * sp * cy - cr * sy, sr * sp * sy + cr * cy, -sr * cp]


def cross(a: Sequence[float], b: Sequence[float]) -> Vector:
    return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]


def turned(point: Vector, quaternion: Vector) -> Vector:
    twice = [2 * part for part in cross(quaternion, point)]
    return [start + quaternion[3] * first + second for start, first, second in zip(point, twice, cross(quaternion, twice))]


def number_in(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        return math.nan  # Each platform has its own spelling, such as -nan(ind).


def vector_in(text: str, fallback: Sequence[float] = (0, 0, 0)) -> Vector:
    """Parses "X=1,Y=2,Z=3". Unreal may leave out a member that has its default."""
    members = dict(re.findall(r"([XYZW])=([^,)]+)", text))
    return [number_in(members[key]) if key in members else default for key, default in zip("XYZW", fallback)]


def vertices_of(hull: Any) -> list[Vector]:
    """Returns a hull's vertices in the mesh's space. Python can read them only from the hull's exported text."""
    text = re.sub(r'"(\\.|[^"\\])*"|\((ind|snan)\)', "", hull.export_text())

    def part(pattern: str) -> str:
        found = re.search(pattern, text)
        return found.group(1) if found else ""

    scale = vector_in(part(r"Scale3D=\((.*?)\)"), (1, 1, 1))
    turn = vector_in(part(r"Rotation=\((.*?)\)"), (0, 0, 0, 1))
    move = vector_in(part(r"Translation=\((.*?)\)"))
    points = [vector_in(point) for point in re.findall(r"\((.*?)\)", part(r"VertexData=\((\(.*?\))\)"))]
    return [[a + b for a, b in zip(move, turned([a * b for a, b in zip(point, scale)], turn))] for point in points]


def can_reach_hulls() -> bool:
    return hasattr(unreal.KConvexElem, "import_text")


def has_value(element: Any, key: str, wanted: Any) -> bool:
    if key == "vertices":
        if not can_reach_hulls():
            return True  # An older editor cannot read vertices, so only the number of hulls is compared.
        vertices = vertices_of(element)
        return len(vertices) == len(wanted) and all(map(are_near, vertices, wanted))
    found = element.get_editor_property(key)
    if key == "center":
        return are_near([found.x, found.y, found.z], wanted)
    if key == "rotation":
        return None in wanted or are_near(axes_of(found.pitch, found.yaw, found.roll), axes_of(*wanted), SAME_DIRECTION)
    return is_near(found, wanted)


def elements_of(setup: Any) -> list[tuple[str, Any]]:
    """Returns each element with its kind. The elements are copied, because the originals change when their arrays are set."""
    geometry = setup.get_editor_property("agg_geom")
    return [(kind, element.copy()) for kind in KINDS for element in geometry.get_editor_property(f"{kind}_elems")]


def has_shapes(setup: Any, shapes: list[Shape]) -> bool:
    elements = elements_of(setup)
    return [kind for kind, _ in elements] == [shape["kind"] for shape in shapes] and all(
        has_value(element, key, wanted) for (_, element), shape in zip(elements, shapes) for key, wanted in shape.items() if key != "kind")


def new_hull(vertices: list[Vector]) -> Any:
    def text(point: Sequence[float]) -> str:
        return "(X={:.6f},Y={:.6f},Z={:.6f})".format(*point)

    low, high = ([pick(values) for values in zip(*vertices)] for pick in (min, max))
    hull = unreal.KConvexElem()
    hull.import_text(f"(VertexData=({','.join(map(text, vertices))}),ElemBox=(Min={text(low)},Max={text(high)},IsValid=True))")
    return hull


def new_primitive(shape: Shape) -> Any:
    element = getattr(unreal, PRIMITIVES[shape["kind"]])()
    for key, value in shape.items():
        if key == "center":
            element.set_editor_property(key, unreal.Vector(x=value[0], y=value[1], z=value[2]))
        elif key == "rotation":
            element.set_editor_property(key, unreal.Rotator(pitch=value[0], yaw=value[1], roll=value[2]))
        elif key != "kind":
            element.set_editor_property(key, value)
    return element


def copy_settings(origin: Any, element: Any) -> None:
    for key in SETTINGS:
        try:
            value = origin.get_editor_property(key)
        except Exception:  # Unreal raises a plain Exception for a property that an older editor lacks.
            continue
        element.set_editor_property(key, value)


def element_for(step: dict[str, Any], old: list[tuple[str, Any]]) -> tuple[str, Any]:
    """A step either keeps the old element at index "origin", or has a new "shape" that copies the settings of its origin, if any."""
    if "shape" not in step:
        return old[step["origin"]]
    shape = step["shape"]
    element = new_hull(shape["vertices"]) if shape["kind"] == "convex" else new_primitive(shape)
    if "origin" in step:
        copy_settings(old[step["origin"]][1], element)
    return shape["kind"], element


def set_elements(setup: Any, elements: list[tuple[str, Any]]) -> None:
    geometry = setup.get_editor_property("agg_geom").copy()
    for kind in KINDS:
        geometry.set_editor_property(f"{kind}_elems", [element for its_kind, element in elements if its_kind == kind])
    setup.set_editor_property("agg_geom", geometry)


def refresh(mesh: Any) -> bool:
    """Makes the editor cook the collision again and update the components that use it. Returns False if Python cannot request that."""
    library: Any = getattr(unreal, "GeometryScript_Collision", None)
    if not hasattr(library, "set_simple_collision_of_static_mesh") or not hasattr(unreal, "GeometryScriptSetStaticMeshCollisionOptions"):
        return False
    library.set_simple_collision_of_static_mesh(
        library.get_simple_collision_from_static_mesh(mesh), mesh, unreal.GeometryScriptSetSimpleCollisionOptions(),
        unreal.GeometryScriptSetStaticMeshCollisionOptions(mark_as_customized=True))
    return True


def load_mesh(entry: dict[str, Any]) -> Any:
    name = entry["name"]
    paths = [f"{entry['package']}.{name}"]
    if not entry["package"]:  # Its file lay outside any Content folder.
        paths = [str(path) for path in unreal.EditorAssetLibrary.list_assets("/Game") if str(path).endswith(f".{name}")]
    if len(paths) > 1:
        raise Refusal("several assets have that name. Run `hullcheck fix` on the project's Content folder")
    mesh = unreal.load_asset(paths[0]) if paths else None
    if not isinstance(mesh, unreal.StaticMesh):
        raise Refusal("this project has no such static mesh")
    return mesh


def fix_mesh(entry: dict[str, Any], label: str) -> str:
    mesh = load_mesh(entry)
    setup = mesh.get_editor_property("body_setup")
    if not can_reach_hulls() and any(step["shape"]["kind"] == "convex" for step in entry["after"] if "shape" in step):
        raise Refusal("it needs new hulls, which Python can make only from Unreal 5.1 on. Try `hullcheck fix --rewrite-packages`")
    if setup.get_editor_property("collision_trace_flag") == unreal.CollisionTraceFlag.CTF_USE_COMPLEX_AS_SIMPLE:
        raise Refusal("it now uses its triangles as collision, so new shapes would have no effect")
    wanted = [step.get("shape") or entry["before"][step["origin"]] for step in entry["after"]]
    if has_shapes(setup, wanted):
        return "already fixed"
    if not has_shapes(setup, entry["before"]):
        raise Refusal("its shapes are not those that were audited. Save it, and run `hullcheck fix` again")

    old = elements_of(setup)
    new = [element_for(step, old) for step in entry["after"]]
    was_customized = mesh.get_editor_property("customized_collision")
    mesh.modify()
    setup.modify()
    try:
        set_elements(setup, new)
        mesh.set_editor_property("customized_collision", True)  # A reimport then keeps the shapes.
        is_refreshed = refresh(mesh)
        if not has_shapes(setup, wanted):
            raise Refusal("the editor did not accept the new shapes")
        if not unreal.EditorAssetLibrary.save_loaded_asset(mesh, False):
            raise Refusal("it could not be saved. Check it out of source control, and run this script again")
    except Exception:
        # Restore the old shapes. Otherwise the next run would see the mesh as fixed, and never save it.
        set_elements(setup, old)
        mesh.set_editor_property("customized_collision", was_customized)
        refresh(mesh)
        raise
    if not is_refreshed and any(kind == "convex" for kind, _ in new):
        unreal.log_warning(f"hullcheck: {label} may keep its old cooked hulls, since refreshing them needs the Geometry Script plugin "
                           "of Unreal 5.4 or later. Restart the editor, and test the mesh's collision.")
    return "fixed"


def main(entries: list[dict[str, Any]]) -> None:
    outcomes: Counter[str] = Counter()
    for entry in entries:
        label = entry["package"] or entry["name"]
        try:
            outcome = fix_mesh(entry, label)
            unreal.log(f"hullcheck: {label} is {outcome}.")
        except Exception as error:  # One mesh must not stop the rest.
            outcome = "not fixed"
            cause = error if isinstance(error, Refusal) else f"the editor raised {error!r}"
            unreal.log_error(f"hullcheck: {label} was not fixed: {cause}.")
        outcomes[outcome] += 1
    unreal.log("hullcheck: " + ", ".join(f"{outcomes[outcome]} {outcome}" for outcome in ("fixed", "already fixed", "not fixed")) + ".")


# JSON, with a line for each mesh. Delete a line, and its comma, to leave that mesh alone.
ENTRIES = r'''[]'''

if __name__ == "__main__":
    main(json.loads(ENTRIES))
