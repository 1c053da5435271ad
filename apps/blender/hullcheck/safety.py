"""Checks that a fix is safe to apply. The fix was verified on an export, which does not show everything in the scene."""
import bpy
import numpy
from bpy.types import Context, Object
from mathutils import Matrix, Vector

from .editing import Change, Shells, is_flattened
from .program import Failure

PLACE_TOLERANCE = 1e-3  # Of the distance from the origin; far above an export's rounding.


def is_as_exported(context: Context, obj: Object, shells: Shells, to_blender: Matrix) -> bool:
    """False if the object is exported twice, without its modifiers, or in another pose."""
    if obj.type != "MESH" or is_flattened(obj):
        return True
    mesh = obj.evaluated_get(context.evaluated_depsgraph_get()).data
    own = [obj.matrix_world @ mesh.vertices[loop.vertex_index].co for loop in mesh.loops]
    exported = [to_blender @ Vector(point) for points, _ in shells for point in points if None not in point]
    if not own or not exported:
        return True
    own_bounds, exported_bounds = (numpy.array([numpy.nanmin(points, axis=0), numpy.nanmax(points, axis=0)]) for points in (own, exported))
    return bool(abs(own_bounds - exported_bounds).max() <= PLACE_TOLERANCE * max(abs(own_bounds).max(), to_blender.median_scale))


def dependent_of(obj: Object, change: Change) -> Object | None:
    """An object that would move or change shape along with the collider."""
    for user in bpy.data.user_map(subset=[obj], value_types={"OBJECT"})[obj]:
        is_target = any(obj in (getattr(each, "object", None), getattr(each, "target", None)) for each in (*user.modifiers, *user.constraints))
        loses_its_parent = change.shells == [] and (user.animation_data or obj.animation_data or user.constraints or obj.constraints)
        if user.parent != obj or is_target or loses_its_parent or is_flattened(obj):
            return user
    return None


def obstacle(context: Context, change: Change, exported: dict[str, Shells], to_blender: Matrix) -> str:
    obj = context.view_layer.objects.get(change.source)
    if obj is None or obj.library or obj.override_library:
        return f"{change.source} is linked or instanced, or not in this view layer. Fix it in its source file or collection."
    if len(change.name.encode()) >= bpy.types.ID.bl_rna.properties["name"].length_max:
        return f"the name {change.name} is too long for Blender. Shorten the mesh's name."
    if not is_as_exported(context, obj, exported.get(obj.name, []), to_blender):
        return f"{obj.name} differs from its export. It may be instanced, or the exporter may leave out its modifiers."
    if not change.is_new and change.shells is not None and (dependent := dependent_of(obj, change)):
        return f"{dependent.name} depends on {obj.name}, and would change with it."
    return ""


def check(context: Context, changes: list[Change], exported: dict[str, Shells], to_blender: Matrix) -> None:
    for change in changes:
        if why := obstacle(context, change, exported, to_blender):
            raise Failure(f"Nothing was changed: {why}")
