"""Audit, show, fix and export."""
import json
from pathlib import Path
from typing import TYPE_CHECKING

import bpy
from bpy.props import BoolProperty, IntProperty, StringProperty
from bpy.types import Context, Event

from . import editing, exporting, program, results, safety
from .program import Cancelled, Failure, Json, Work

Outcome = set[str]
POLL_INTERVAL = 0.03  # s
WORKING = "Working. Press Esc to cancel."
NOTHING_TO_DO = {"fix": "There is nothing that hullcheck can fix.",
                 "generate": "No mesh needs new collision. To regenerate existing collision, tick \"Replace existing\"."}


def likely_export(context: Context, suffix: str) -> Path:
    """The likely export path, which decides the config that applies: that of the last export, or else one beside the .blend."""
    last = context.window_manager.operator_properties_last("hullcheck.export")
    path = getattr(last, "filepath", "") or bpy.data.filepath or "untitled"
    return Path(bpy.path.abspath(path)).with_suffix(suffix)


def get_ready(context: Context, selected_only: bool) -> None:
    program.locate(context)
    if context.mode != "OBJECT":
        bpy.ops.object.mode_set(mode="OBJECT")  # Changes made in Edit Mode reach the objects only on leaving it.
    with exporting.everything_enabled(context):
        pass  # Enabling the objects has updated their transforms.
    if selected_only:
        results.restore_selection(context)
    if selected_only and not results.selected_names(context):
        raise Failure("Nothing is selected. Select the mesh and its colliders, or check the whole scene.")


def audit(context: Context, destination: Path, selected_only: bool) -> Work[Json]:
    get_ready(context, selected_only)
    with exporting.scratch_export(context, ".fbx" if destination.suffix.lower() == ".fbx" else ".glb", selected_only) as file:
        return (yield from program.ask(context, "audit", file, destination))


def explain(operator: bpy.types.Operator, context: Context, failure: Failure) -> Outcome:
    results.of(context).outcome = str(failure)
    operator.report({"INFO" if isinstance(failure, Cancelled) else "ERROR"}, str(failure))
    return {"CANCELLED"}


class Step:
    """An operator whose `run` waits for the program, and may raise Failure."""

    def execute(self: bpy.types.Operator, context: Context) -> Outcome:
        try:
            return program.finish(self.run(context))
        except Failure as failure:
            return explain(self, context, failure)


class CancellableStep(Step):
    """When started from a button, it lets Blender redraw while the program runs. It blocks all input, so that the scene stays as exported."""

    def invoke(self: bpy.types.Operator, context: Context, event: Event) -> Outcome:
        self.work = self.run(bpy.context)
        self.timer = context.window_manager.event_timer_add(POLL_INTERVAL, window=context.window)
        results.of(context).outcome = WORKING
        context.window_manager.modal_handler_add(self)
        return {"RUNNING_MODAL"}

    def modal(self: bpy.types.Operator, context: Context, event: Event) -> Outcome:
        outcome = {"CANCELLED"}
        try:
            if event.type == "ESC" and event.value == "PRESS":
                self.work.throw(Cancelled("Cancelled."))
            elif event.type == "TIMER":
                next(self.work)
            outcome = {"RUNNING_MODAL"}
        except StopIteration as end:
            outcome = end.value
        except Failure as failure:
            explain(self, context, failure)
        finally:
            if outcome != {"RUNNING_MODAL"}:
                self.cancel(context)
        return outcome

    def cancel(self: bpy.types.Operator, context: Context) -> None:
        """Blender calls this too, when the window closes."""
        self.work.close()
        context.window_manager.event_timer_remove(self.timer)
        if results.of(context).outcome == WORKING:
            results.of(context).outcome = ""
        for area in context.screen.areas if context.screen else ():
            area.tag_redraw()


class Audit(CancellableStep, bpy.types.Operator):
    """Check the collision as it would be exported"""
    bl_idname = "hullcheck.audit"
    bl_label = "Audit"

    def run(self, context: Context) -> Work[Outcome]:
        state = results.of(context)
        state.findings.clear()
        state.audited = False
        entry = yield from audit(context, likely_export(context, state.suffix), state.scope == "SELECTION")
        results.record(context, entry, "Not checked: hullcheck.toml excludes this folder." if entry["status"] == "skipped" else "")
        self.report({"INFO"}, results.tally(context))
        return {"FINISHED"}


class Show(bpy.types.Operator):
    """Select and frame this finding's collider"""
    bl_idname = "hullcheck.show"
    bl_label = "Show Finding"
    bl_options = {"INTERNAL"}

    if not TYPE_CHECKING:
        index: IntProperty(min=0)

    def execute(self, context: Context) -> Outcome:
        finding = results.of(context).findings[self.index]
        names = [editing.object_name(name) for name in json.loads(finding.colliders)] or [finding.body]
        objects = [context.view_layer.objects[name] for name in names if name in context.view_layer.objects]
        if not objects:
            results.of(context).outcome = f"{names[0]} is not in this view layer."
            return {"CANCELLED"}
        if context.mode != "OBJECT":
            bpy.ops.object.mode_set(mode="OBJECT")
        for obj in objects:
            obj.hide_set(False)
        results.select_to_show(context, names)
        context.view_layer.objects.active = objects[0]
        for area in context.screen.areas if context.screen and not bpy.app.background else ():
            if area.type == "VIEW_3D":
                with context.temp_override(area=area, region=next(each for each in area.regions if each.type == "WINDOW")):
                    bpy.ops.view3d.view_selected()
        return {"FINISHED"}


def change_colliders(operator: bpy.types.Operator, context: Context, command: str, *flags: str) -> Work[Outcome]:
    """Runs `fix` or `generate` on an export, and updates the scene to match the result."""
    state = results.of(context)
    destination, selected_only = likely_export(context, state.suffix), state.scope == "SELECTION"
    get_ready(context, selected_only)
    with exporting.scratch_export(context, state.suffix, selected_only) as file:
        folder = file.with_name("fixed")
        entry = yield from program.ask(context, command, file, destination, f"--out={folder}", *flags, *(["--all"] if state.fix_all else []))
        outcome = "\n".join(map(describe, entry["fixes"])) or NOTHING_TO_DO[command]
        if not entry["written"]:
            results.record(context, entry, entry.get("refusal", outcome))
            return {"CANCELLED"}
        before = yield from program.ask(context, "inspect", file, destination, "--geometry")
        after = yield from program.ask(context, "inspect", folder / file.name, destination, "--geometry")
    if entry.get("engine") == "godot" and any(body["role"] == "dynamic" and not body["colliders"] for body in before["bodies"]):
        raise Failure("Godot's name suffixes cannot describe a rigid body with several shapes. "
                      "Export as glTF, and run `hullcheck generate` on that file.")
    accepted = [fix for fix in entry["fixes"] if fix["accepted"]]
    changes, colliders = editing.find_changes(accepted, before, after), editing.shells_by_node(before)
    to_blender = exporting.to_blender(context, state.suffix)
    with exporting.everything_enabled(context):
        safety.check(context, changes, colliders, to_blender)
        changed = editing.apply(context, changes, set(colliders), to_blender)
    for obj in changed if selected_only else ():
        obj.select_set(True)
    try:
        results.record(context, (yield from audit(context, destination, selected_only)), outcome)
    except Failure as failure:  # The scene has changed, so this must still count as a step to undo.
        state.audited, state.outcome = False, f"{outcome}\n{failure}"
    operator.report({"INFO"}, f"Fixes made: {len(accepted)}")
    return {"FINISHED"}


class Fix(CancellableStep, bpy.types.Operator):
    """Make the verified repairs to the colliders in this scene. The art is never changed"""
    bl_idname = "hullcheck.fix"
    bl_label = "Fix"
    bl_options = {"UNDO"}

    def run(self, context: Context) -> Work[Outcome]:
        return change_colliders(self, context, "fix")


class Generate(CancellableStep, bpy.types.Operator):
    """Make collider objects for the meshes that have none. The art is never changed"""
    bl_idname = "hullcheck.generate"
    bl_label = "Generate"
    bl_options = {"UNDO"}

    def run(self, context: Context) -> Work[Outcome]:
        state = results.of(context)
        flags = ["--replace"] * state.replace + ["--stairs=steps"] * state.every_step
        return change_colliders(self, context, "generate", *flags)


def describe(fix: Json) -> str:
    if fix["accepted"]:
        return f"Fixed {fix['body']}: {fix['summary']}."
    return f"Did not fix {fix['body']}: {fix['reason']}." + (" Tick \"Also doubtful changes\" to apply it." if fix["state"] == "offered" else "")


class Export(Step, bpy.types.Operator):
    """Export as FBX or glTF, with that exporter's last settings, unless the collision has errors"""
    bl_idname = "hullcheck.export"
    bl_label = "Export Checked"

    if TYPE_CHECKING:
        filepath: str
    else:
        filepath: StringProperty(subtype="FILE_PATH")
        filter_glob: StringProperty(default="*.fbx;*.glb;*.gltf", options={"HIDDEN"})
        check_existing: BoolProperty(default=True, options={"HIDDEN"})
        use_selection: BoolProperty(name="Selected Objects", description="Export only the selected objects")
        force: BoolProperty(name="Export Despite Errors", options={"SKIP_SAVE"},
                            description="Write the file even if its collision has errors, or cannot be checked")

    def invoke(self, context: Context, event: Event) -> Outcome:
        self.filepath = self.filepath or str(likely_export(context, results.of(context).suffix))
        self.use_selection = results.of(context).scope == "SELECTION"
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def run(self, context: Context) -> Work[Outcome]:
        path = Path(bpy.path.abspath(self.filepath))
        if path.suffix.lower() not in exporting.SUFFIXES:
            raise Failure(f"Not exported: \"{path.name}\" must end in .fbx, .glb or .gltf.")
        try:
            entry = yield from audit(context, path, self.use_selection)
            results.record(context, entry)
            if entry["fails"]:
                raise Failure(f"The collision has {results.tally(context)}: see the sidebar's Collision tab.")
        except Failure as failure:
            if not self.force:
                raise Failure(f"Not exported. {failure} To export anyway, tick \"Export Despite Errors\".") from failure
            self.report({"WARNING"}, str(failure))
        exporting.export(context, path, self.use_selection)
        results.of(context).outcome = f"Exported {path.name}." + (f" {results.tally(context)}." if results.of(context).findings else "")
        return {"FINISHED"}
