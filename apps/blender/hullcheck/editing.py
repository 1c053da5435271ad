"""Updating the scene's collider objects to match a fixed export."""
import re
from dataclasses import dataclass

import bmesh
import bpy
from bpy.types import Context, Object
from mathutils import Matrix, Vector

from .program import Json

FLAT = 1e-3  # rad; triangles that are coplanar to within this angle are joined into one face, which is easier to edit
SAME_PLACE = 1e-6  # m; an export splits a vertex into copies at exactly the same position

Shells = list[tuple[list[list[float]], list[list[int]]]]  # The points and triangles of each of a node's colliders.


@dataclass
class Change:
    name: str  # The object's name in the fixed file.
    source: str  # The name of the existing object or, for a new collider, of the object to model it on.
    is_new: bool
    shells: Shells | None  # None to keep the mesh, and empty to delete the object.


def object_name(collider: str) -> str:
    """The name of a collider's object, without the island number that the report adds, as in UCX_Bed#2."""
    return collider if collider in bpy.data.objects else re.sub(r"#\d+$", "", collider)


def shells_by_node(inspected: Json) -> dict[str, Shells]:
    nodes: dict[str, Shells] = {}
    for body in inspected["bodies"]:
        for collider in body["colliders"]:
            nodes.setdefault(object_name(collider["name"]), []).append((collider["points"], collider["triangles"]))
    return nodes


def find_changes(fixes: list[Json], before: Json, after: Json) -> list[Change]:
    """Compares each node's geometry in the two files. The fixes' edits map each new name to an old one."""
    old, new = shells_by_node(before), shells_by_node(after)
    origins = {name: name for name in old}
    for edit in (edit for fix in fixes for edit in fix["edits"] if "after" in edit):
        model = edit.get("before") or edit.get("like")
        source = origins.get(object_name(model["name"])) if model else None
        origins.setdefault(object_name(edit["after"]["name"]), source or edit["body"])
    gone = {name for name in old if name not in new}
    changes = []
    for name, shells in new.items():
        source = origins[name]
        if name not in old or shells != old[name]:
            is_new = name not in old and source not in gone
            changes.append(Change(name, source, is_new, shells if is_new or shells != old[source] else None))
            gone.discard(source)
    return changes + [Change(name, name, False, []) for name in sorted(gone)]


def added_beside(context: Context, model: Object, name: str) -> Object:
    obj = bpy.data.objects.new(name, bpy.data.meshes.new(name))
    for collection in model.users_collection:
        collection.objects.link(obj)
    obj.parent, obj.parent_type, obj.parent_bone = model.parent, model.parent_type, model.parent_bone
    obj.matrix_parent_inverse, obj.matrix_basis = model.matrix_parent_inverse, model.matrix_basis
    obj.display_type, obj.hide_render = "WIRE", True
    return obj


def dress_like(obj: Object, collider: Object) -> None:
    obj.display_type, obj.hide_render, obj.color = collider.display_type, collider.hide_render, collider.color
    obj.hide_set(collider.hide_get())
    for key, value in collider.items():
        obj[key] = value
    for slot in collider.material_slots:
        obj.data.materials.append(slot.material)


def is_flattened(obj: Object) -> bool:
    return any(abs(scale) < 1e-6 for scale in obj.matrix_world.to_scale())


def set_shells(context: Context, obj: Object, shells: Shells, to_blender: Matrix) -> None:
    """Gives the object a mesh of its own, since others may share the old one."""
    if is_flattened(obj):
        obj.scale = obj.delta_scale = (1, 1, 1)
        context.view_layer.update()
    to_local = obj.matrix_world.inverted_safe() @ to_blender
    geometry = bmesh.new()
    for points, triangles in shells:
        corners = [geometry.verts.new(Vector(point)) for point in points]
        for triangle in {frozenset(triangle): triangle for triangle in triangles if len(set(triangle)) == 3}.values():
            geometry.faces.new([corners[i] for i in triangle])
        bmesh.ops.remove_doubles(geometry, verts=corners, dist=SAME_PLACE)
    geometry.normal_update()
    bmesh.ops.join_triangles(geometry, faces=geometry.faces, angle_face_threshold=FLAT, angle_shape_threshold=3.14)
    geometry.transform(to_local)
    bmesh.ops.recalc_face_normals(geometry, faces=geometry.faces)
    mesh = bpy.data.meshes.new(obj.name)
    geometry.to_mesh(mesh)
    geometry.free()
    for material in obj.data.materials:
        mesh.materials.append(material)
    old, obj.data = obj.data, mesh
    obj.modifiers.clear()  # The new mesh is the final shape, so no modifier may change it.
    if old.users == 0:
        bpy.data.meshes.remove(old)
    mesh.name = obj.name


def delete(obj: Object) -> None:
    for child in obj.children:
        world = child.matrix_world.copy()
        child.parent = obj.parent
        child.matrix_world = world
    bpy.data.objects.remove(obj)


def apply(context: Context, changes: list[Change], colliders: set[str], to_blender: Matrix) -> list[Object]:
    """Returns the objects that it changed or made."""
    sources = [context.scene.objects[change.source] for change in changes]
    targets, doomed = [], []
    for change, source in zip(changes, sources):
        must_become_mesh = bool(change.shells) and source.type != "MESH"
        target = added_beside(context, source, change.name) if change.is_new or must_become_mesh else source
        if target != source and source.name in colliders:
            dress_like(target, source)
        if change.shells == [] or (must_become_mesh and not change.is_new):
            doomed.append(source)
        if change.shells != []:
            targets.append((target, change))
    for obj in doomed:
        delete(obj)
    context.view_layer.update()
    for obj, change in targets:
        obj.name = change.name
        if change.shells:
            set_shells(context, obj, change.shells, to_blender)
    return [obj for obj, _ in targets]
