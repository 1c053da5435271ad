"""The sidebar's Collision tab."""
import textwrap
from typing import Any

import bpy
from bpy.types import Context, UILayout

from . import program, results

ICONS = {"error": "CANCEL", "warning": "ERROR", "note": "INFO"}


def paragraph(layout: UILayout, context: Context, text: str) -> None:
    """Draws text wrapped to the panel's width, because Blender's labels do not wrap."""
    letter_width, margins = 6.3, 55  # px, at an interface scale of 1
    letters = int((context.region.width / context.preferences.system.ui_scale - margins) / letter_width)
    column = layout.column(align=True)
    column.scale_y = 0.8
    for part in text.splitlines():
        for line in textwrap.wrap(part, max(letters, 16)):
            column.label(text=line, translate=False)


class FindingList(bpy.types.UIList):
    bl_idname = "HULLCHECK_UL_findings"

    def draw_item(self, context: Context, layout: UILayout, data: Any, item: results.Finding, icon: int, active_data: Any,
                  active_property: str) -> None:
        layout.label(text=f"{item.rule}: {item.body}", icon=ICONS[item.severity], translate=False)


class Panel(bpy.types.Panel):
    bl_idname = "HULLCHECK_PT_panel"
    bl_label = "hullcheck"
    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"
    bl_category = "Collision"

    def draw(self, context: Context) -> None:
        layout, state = self.layout, results.of(context)
        try:
            program.locate(context)
        except program.Failure as failure:
            paragraph(layout.box(), context, str(failure))
            if program.preferences(context):
                layout.prop(program.preferences(context), "program", text="")
            return
        layout.row().prop(state, "scope", expand=True)
        layout.row().prop(state, "suffix", expand=True)
        buttons = layout.row(align=True)
        buttons.scale_y = 1.3
        buttons.operator("hullcheck.audit", icon="VIEWZOOM")
        buttons.operator("hullcheck.fix", icon="MODIFIER")
        buttons.operator("hullcheck.generate", icon="MESH_CUBE")
        layout.prop(state, "fix_all")
        choices = layout.row()
        choices.prop(state, "replace")
        choices.prop(state, "every_step")
        if state.audited:
            layout.label(text=results.tally(context), icon="NONE" if state.findings else "CHECKMARK")
        if state.audited and state.findings:
            layout.template_list(FindingList.bl_idname, "", state, "findings", state, "active", rows=min(len(state.findings), 8))
            chosen = 0 <= state.active < len(state.findings)
            paragraph(layout.box(), context, state.findings[state.active].message if chosen else "Click a finding to see it.")
        if state.outcome:
            paragraph(layout.box(), context, state.outcome)
        layout.operator("hullcheck.export", icon="EXPORT")


def export_menu(menu: bpy.types.Menu, context: Context) -> None:
    menu.layout.operator("hullcheck.export", text="FBX or glTF, Collision Checked (.fbx/.glb/.gltf)")
