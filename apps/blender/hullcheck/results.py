"""The findings of the last audit, and which objects were audited."""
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
        scope: EnumProperty(name="Check", items=(("SCENE", "Scene", "Everything that the scene exports"),
                                                 ("SELECTION", "Selection", "Only the selected objects. Select their colliders too")))
        suffix: EnumProperty(name="As", items=((".fbx", "FBX", "As an FBX export"), (".glb", "glTF", "As a glTF export")))
        fix_all: BoolProperty(name="Also doubtful changes", description="Also apply the fixes that hullcheck would otherwise only offer for review")
        replace: BoolProperty(name="Replace existing", description="Generate also replaces the collision of meshes that already have some")
        every_step: BoolProperty(name="Every step", description="Generate gives stairs a block for each step, in place of one ramp")
        findings: CollectionProperty(type=Finding)
        active: IntProperty(name="Finding", default=-1, update=show_active)
        audited: BoolProperty()
        outcome: StringProperty()  # What the last operator did, one item per line.
        selection: StringProperty(default="[]")  # The names of the objects that the artist chose, as JSON.
        shown: StringProperty(default="null")  # The names of the objects that a click on a finding selected instead.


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
    """Restores the artist's selection. Clicking a finding selects only its collider, and that must not decide what is exported."""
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
