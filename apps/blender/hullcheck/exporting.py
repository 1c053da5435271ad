"""Exporting with Blender's own exporters, set as the artist last used them."""
import contextlib
import tempfile
from pathlib import Path
from typing import Any, Iterator

import bpy
import numpy
from bpy.types import Context
from mathutils import Matrix

from .program import Failure

SUFFIXES = (".fbx", ".glb", ".gltf")
# These say where the last export went, not how it was made.
DESTINATION_OPTIONS = {"rna_type", "filepath", "check_existing", "batch_mode", "will_save_settings"}


def remembered_options(context: Context, suffix: str) -> dict[str, Any]:
    last = context.window_manager.operator_properties_last("export_scene.fbx" if suffix == ".fbx" else "export_scene.gltf")
    if last is None:
        return {}
    return {name: getattr(last, name) for name in last.bl_rna.properties.keys()
            if name not in DESTINATION_OPTIONS and last.is_property_set(name, ghost=False)}


@contextlib.contextmanager
def everything_enabled(context: Context) -> Iterator[None]:
    """Enables objects that are disabled in viewports, as colliders often are. Blender does not update their transforms otherwise."""
    disabled = [each for each in (*context.scene.objects, *context.scene.collection.children_recursive) if each.hide_viewport and not each.library]
    for each in disabled:
        each.hide_viewport = False
    context.view_layer.update()
    try:
        yield
    finally:
        for each in disabled:
            with contextlib.suppress(ReferenceError):  # A fix may have deleted it.
                each.hide_viewport = True


def export(context: Context, path: Path, selected_only: bool, **overrides: Any) -> None:
    suffix = path.suffix.lower()
    options = {**remembered_options(context, suffix), **overrides, "filepath": str(path), "use_selection": selected_only}
    if suffix != ".fbx":
        options["export_format"] = "GLB" if suffix == ".glb" else "GLTF_SEPARATE"
        options["use_active_scene"] = True  # As FBX does. By default, this exporter writes every scene.
        vars(numpy).setdefault("bool", bool)  # Blender 3.4's glTF exporter needs this, which Debian 12's numpy lacks.
    try:
        outcome = (bpy.ops.export_scene.fbx if suffix == ".fbx" else bpy.ops.export_scene.gltf)(**options)
    except AttributeError as error:
        raise Failure(f"Enable Blender's {suffix} exporter under Preferences > Add-ons.") from error
    except RuntimeError as error:
        cause = next((line for line in reversed(str(error).splitlines()) if "Error" in line), str(error))
        raise Failure(f"Blender's exporter could not write {path.name}: {cause}") from error
    if outcome != {"FINISHED"}:
        raise Failure(f"Blender's exporter did not write {path.name}.")


@contextlib.contextmanager
def scratch_export(context: Context, suffix: str, selected_only: bool) -> Iterator[Path]:
    """A temporary export, deleted after the `with` block. It is always Y up, as `to_blender` expects, and omits data that no rule reads."""
    lean: dict[str, Any] = {"axis_forward": "-Z", "axis_up": "Y", "use_space_transform": True, "bake_anim": False, "path_mode": "STRIP"}
    if suffix != ".fbx":
        lean = {"export_yup": True, "export_animations": False, "export_current_frame": True, "export_materials": "NONE"}
    # On Windows, a virus scanner that is still reading the file prevents its removal.
    with tempfile.TemporaryDirectory(prefix="hullcheck-", ignore_cleanup_errors=True) as folder:
        path = Path(folder, "scene" + suffix)
        export(context, path, selected_only, **lean)
        yield path


def to_blender(context: Context, suffix: str) -> Matrix:
    """The transform from a scratch export's report (metres, Y up) to the scene's world space."""
    metres_per_unit = 1.0  # The glTF exporter ignores the scene's units.
    if suffix == ".fbx":
        options, units = remembered_options(context, suffix), context.scene.unit_settings
        uses_units = options.get("apply_unit_scale", True) and units.system != "NONE"
        metres_per_unit = options.get("global_scale", 1.0) * (units.scale_length if uses_units else 1.0)
    return (Matrix(((1, 0, 0), (0, 0, -1), (0, 1, 0))) * (1 / metres_per_unit)).to_4x4()
