"""What the last audit found, and which objects it was of."""
import json
from typing import TYPE_CHECKING, Any

import bpy
from bpy.props import BoolProperty, CollectionProperty, EnumProperty, IntProperty, StringProperty
from bpy.types import Context

from .program import Json

SEVERITIES = ("error", "warning", "note")


class Finding(bpy.types.PropertyGroup):
    if not TYPE_CHECKING:
        rule: StringProperty()
        severity: StringProperty()
        body: StringProperty()
        message: StringProperty()
        colliders: StringProperty()  # A JSON list of names.


def show_active(results: "Results", context: Context) -> None:
    if 0 <= results.active < len(results.findings):
        bpy.ops.hullcheck.show(index=results.active)


class Results(bpy.types.PropertyGroup):
    if not TYPE_CHECKING:
        scope: EnumProperty(name="Check", items=(("SCENE", "Scene", "All that the scene exports"),
                                                 ("SELECTION", "Selection", "Only the selected objects: include their colliders")))
        suffix: EnumProperty(name="As", items=((".fbx", "FBX", "As an FBX export"), (".glb", "glTF", "As a glTF export")))
        fix_all: BoolProperty(name="Also doubtful changes", description="Also make the changes that would wait for your review")
        replace: BoolProperty(name="Replace existing", description="Generate also makes collision anew for meshes that have some")
        every_step: BoolProperty(name="Every step", description="Generate gives stairs a block for each step, in place of one ramp")
        findings: CollectionProperty(type=Finding)
        active: IntProperty(name="Finding", default=-1, update=show_active)
        audited: BoolProperty()
        outcome: StringProperty()  # What the last step did, a line each.
        selection: StringProperty(default="[]")  # The names of the objects that the artist chose, as JSON.
        shown: StringProperty(default="null")  # Those that a click on a finding selected in their place.


def of(context: Context) -> Results:
    results: Results = context.window_manager.hullcheck
    return results


def record(context: Context, entry: Json, outcome: str = "") -> None:
    results = of(context)
    results.findings.clear()
    results.active, results.audited, results.outcome = -1, True, outcome
    for finding in sorted(entry["findings"], key=lambda each: SEVERITIES.index(each["severity"])):
        item = results.findings.add()
        item.rule, item.severity, item.body, item.message = (finding[key] for key in ("rule", "severity", "body", "message"))
        item.colliders = json.dumps(finding["colliders"])


def tally(context: Context) -> str:
    severities = [finding.severity for finding in of(context).findings]
    counts = [(severities.count(severity), severity) for severity in SEVERITIES if severity in severities]
    return ", ".join(f"{count} {severity}{'s' * (count > 1)}" for count, severity in counts) or "No findings"


def selected_names(context: Context) -> list[str]:
    return sorted(obj.name for obj in context.view_layer.objects if obj.select_get())


def select(context: Context, names: list[str]) -> None:
    chosen = set(names)
    for obj in context.view_layer.objects:
        obj.select_set(obj.name in chosen)


def select_to_show(context: Context, names: list[str]) -> None:
    restore_selection(context)
    of(context).selection = json.dumps(selected_names(context))
    select(context, names)
    of(context).shown = json.dumps(selected_names(context))


def restore_selection(context: Context) -> None:
    """Clicking a finding selects its collider alone, which must not pass for the artist's own choice of what to export."""
    results = of(context)
    if json.loads(results.shown) == selected_names(context):
        select(context, json.loads(results.selection))
    results.shown = "null"


def outdating_events() -> list[list[Any]]:
    return [bpy.app.handlers.undo_post, bpy.app.handlers.redo_post, bpy.app.handlers.load_post]


@bpy.app.handlers.persistent
def forget(*_: Any) -> None:
    results = of(bpy.context)
    results.findings.clear()
    results.audited, results.outcome = False, ""
