"""hullcheck in Blender: a thin layer that exports to a scratch file, runs the program, and reads its JSON."""
import bpy

from . import operators, panel, program, results

bl_info = {
    "name": "hullcheck",
    "description": "Finds and repairs faulty collision before it is exported",
    "author": "The hullcheck developers",
    "version": (0, 3, 0),
    "blender": (3, 4, 0),
    "location": "3D Viewport > Sidebar > Collision",
    "category": "Import-Export",
}

CLASSES = (program.Preferences, results.Finding, results.Results, operators.Audit, operators.Show, operators.Fix, operators.Generate,
           operators.Export, panel.FindingList, panel.Panel)


def register() -> None:
    for each in CLASSES:
        bpy.utils.register_class(each)
    # The results live on the window manager. On the scene, they would be saved and exported as custom properties.
    bpy.types.WindowManager.hullcheck = bpy.props.PointerProperty(type=results.Results)
    bpy.types.TOPBAR_MT_file_export.append(panel.export_menu)
    for handlers in results.outdating_events():
        handlers.append(results.forget)


def unregister() -> None:
    for handlers in results.outdating_events():
        handlers.remove(results.forget)
    bpy.types.TOPBAR_MT_file_export.remove(panel.export_menu)
    del bpy.types.WindowManager.hullcheck
    for each in reversed(CLASSES):
        bpy.utils.unregister_class(each)
