"""The add-on in a real Blender: headless, then in a window under Xvfb. Usage: blender_test.py PROGRAM

HULLCHECK_BLENDER names the Blender to run. The default is `blender` on PATH.
"""
import os
import shutil
import subprocess
import sys
import tempfile
import time
import traceback
import unittest
from pathlib import Path
from unittest import mock

HERE = Path(__file__).resolve().parent

if "bpy" not in sys.modules:
    with tempfile.TemporaryDirectory() as home:
        environment = {**os.environ, "HULLCHECK": os.path.abspath(sys.argv[1]), "HOME": home, "XDG_CONFIG_HOME": home,
                       "WAYLAND_DISPLAY": "",  # Otherwise the window would open on the desktop.
                       "PYTHONDONTWRITEBYTECODE": "1", "PATH": "/usr/bin:" + os.environ["PATH"]}  # Blender finds its Python by PATH.
        name = os.environ.get("HULLCHECK_BLENDER") or "blender"
        blender = [os.path.abspath(shutil.which(name) or sys.exit(f"{name} is not a program")),
                   "--factory-startup", "-noaudio", "--python-exit-code", "1"]
        for command in (blender + ["--background"], ["xvfb-run", "-a", "-s", "-screen 0 1400x1000x24", *blender, "--enable-event-simulate"]):
            subprocess.run(command + ["--python", __file__], env=environment, cwd=home, check=True, timeout=600)
    sys.exit()

import addon_utils
import bmesh
import bpy
import numpy
from mathutils import Matrix, Vector

sys.path.insert(0, str(HERE))
addon = addon_utils.enable("hullcheck", default_set=True)


def boxes(name, *slabs):
    geometry = bmesh.new()
    for low, high in ((Vector(low), Vector(high)) for low, high in slabs):
        bmesh.ops.create_cube(geometry, size=1, matrix=Matrix.Translation((low + high) / 2) @ Matrix.Diagonal((*(high - low), 1)))
    obj = bpy.data.objects.new(name, bpy.data.meshes.new(name))
    geometry.to_mesh(obj.data)
    bpy.context.scene.collection.objects.link(obj)
    return obj


def doubled_tv(one_object=False):
    plate = ((2.4, -.01, 0), (3.6, .01, .7))
    colliders = [boxes("UCX_SM_TV", plate, plate)] if one_object else [boxes(f"UBX_SM_TV_0{i}", plate) for i in (0, 1)]
    return [boxes("SM_TV", ((2.4, -.04, 0), (3.6, .04, .7)))] + colliders


def boxed_bed():
    mattress = ((-.75, -1, .3), (.75, .95, .5))
    return [boxes("SM_Bed", ((-.8, -1.05, 0), (.8, .97, .3)), ((-.8, .97, 0), (.8, 1.05, 1.1))),
            boxes("UBX_SM_Bed_00", ((-.8, -1.05, 0), (.8, 1.05, 1.1))), boxes("SM_Mattress", mattress), boxes("UBX_SM_Mattress_00", mattress)]


def snapshot(art_only=False):
    bpy.context.view_layer.update()
    return {obj.name: [tuple(round(x, 4) for x in obj.matrix_world @ vertex.co) for vertex in obj.data.vertices]
            for obj in bpy.data.objects if obj.type == "MESH" and (obj.name.startswith("SM_") or not art_only)}


def state():
    return bpy.context.window_manager.hullcheck


def faults():
    return sorted(finding.rule for finding in state().findings if finding.severity != "note")


def selection():
    return sorted(obj.name for obj in bpy.context.view_layer.objects if obj.select_get())


class Scene(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.clear()

    def clear(self):
        bpy.data.batch_remove(bpy.data.objects)
        bpy.context.scene.unit_settings.scale_length = 1
        state().scope, state().suffix, state().fix_all = "SCENE", ".fbx", False
        state().replace = state().every_step = False

    def script(self, name, text):
        path = self.folder / name
        path.write_text("#!/bin/sh\n" + text, encoding="utf-8")
        path.chmod(0o755)
        return path

    def choose_program(self, path):
        preferences = bpy.context.preferences.addons["hullcheck"].preferences
        preferences.program = str(path)
        self.addCleanup(setattr, preferences, "program", "")

    def use_temporary_folder(self, name):
        (self.folder / name).mkdir()
        self.addCleanup(setattr, tempfile, "tempdir", tempfile.tempdir)
        tempfile.tempdir = str(self.folder / name)
        return self.folder / name

    def assert_exports_clean(self, name, **options):
        self.assertEqual(bpy.ops.hullcheck.export(filepath=str(self.folder / name), **options), {"FINISHED"})
        done = subprocess.run([os.environ["HULLCHECK"], "audit", self.folder / name, "--fail-on", "warning"], capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stdout)


class Headless(Scene):
    def test_the_tv_and_the_bed_are_fixed_and_export_clean(self):
        for suffix, name in ((".fbx", "props.fbx"), (".glb", "props.glb"), (".glb", "props.gltf")):
            self.clear()
            doubled_tv() + boxed_bed()
            state().suffix, art = suffix, snapshot(art_only=True)
            bpy.ops.hullcheck.audit()
            self.assertEqual(faults(), ["duplicate-collider", "full-bounds-box", "swallowed-body", "thin-plate"])
            bpy.ops.hullcheck.fix()
            self.assertEqual(faults(), [])
            self.assertEqual(snapshot(art_only=True), art)
            self.assertEqual(sorted(set(snapshot()) - set(art)), ["UBX_SM_Bed_00", "UBX_SM_Bed_01", "UBX_SM_Mattress_00", "UBX_SM_TV_00"])
            self.assertEqual(len(bpy.data.objects["UBX_SM_Bed_01"].data.polygons), 6)
            self.assert_exports_clean(name)
            self.assertEqual(bpy.ops.hullcheck.fix(), {"CANCELLED"})

    def test_generate_makes_colliders_and_replaces_them_only_when_asked(self):
        boxed_bed()
        boxes("SM_Stairs", *(((3, .3 * i, 0), (4, 1.5, .2 * i + .2)) for i in range(5)))
        art = snapshot(art_only=True)

        def colliders_of(mesh):
            return sum(name[0] == "U" and mesh in name for name in snapshot())
        self.assertEqual(bpy.ops.hullcheck.generate(), {"FINISHED"})
        self.assertEqual((colliders_of("SM_Stairs"), colliders_of("SM_Bed")), (1, 1))
        self.assertEqual(bpy.ops.hullcheck.generate(), {"CANCELLED"})
        state().replace = state().every_step = True
        bpy.ops.hullcheck.generate()
        self.assertEqual((colliders_of("SM_Stairs"), colliders_of("SM_Bed")), (5, 2))
        self.assertEqual(snapshot(art_only=True), art)
        self.assert_exports_clean("props.fbx")

    def test_fixes_land_in_place_whatever_the_units_and_parents(self):
        for units in (1, 0.01):
            self.clear()
            bpy.context.scene.unit_settings.scale_length = units
            root = bpy.data.objects.new("Root", None)
            bpy.context.scene.collection.objects.link(root)
            root.location, root.rotation_euler, root.scale = (5, 7, 0), (0, 0, .6), (-1 / units, 1 / units, 1 / units)
            for obj in doubled_tv(one_object=True) + boxed_bed():
                obj.parent = root
            bpy.ops.hullcheck.fix()
            self.assertEqual(faults(), [])
            numpy.testing.assert_allclose(sorted(tuple(numpy.round(v.co, 3)) for v in bpy.data.objects["UCX_SM_TV"].data.vertices),
                                          sorted(tuple(numpy.round(v.co, 3)) for v in bpy.data.objects["SM_TV"].data.vertices), atol=2e-3)
            self.assertEqual(bpy.data.objects["UBX_SM_Bed_01"].parent, root)

    def test_a_shared_mesh_and_a_removed_collider_s_children_stay_as_they_are(self):
        _, first, second = doubled_tv()
        boxes("SM_Sticker", ((9, 9, 0), (9.5, 9.5, .5))).parent = second
        second.location.x = 1e-4
        twin = bpy.data.objects.new("SM_Twin", first.data)
        bpy.context.scene.collection.objects.link(twin)
        twin.location.y = 5
        art = snapshot(art_only=True)
        bpy.ops.hullcheck.fix()
        self.assertEqual((faults(), snapshot(art_only=True)), ([], art))

    def test_misnamed_flattened_and_empty_colliders_are_repaired(self):
        for index, name in enumerate(("Crate", "Barrel", "Chest")):
            boxes("SM_" + name, ((3 * index, 0, 0), (3 * index + 1, 1, 1)))
        boxes("UCX_SM_Crat_00", ((0, 0, 0), (1, 1, 1)))
        boxes("UCX_SM_Barrel_00", ((3, 0, 0), (4, 1, 1))).scale.z = 0
        bpy.context.scene.collection.objects.link(bpy.data.objects.new("UCX_SM_Chest_00", None))
        bpy.ops.hullcheck.audit()
        self.assertEqual(faults(), ["empty-cook", "empty-cook", "orphan-collider"])
        bpy.ops.hullcheck.fix()
        self.assertEqual(len(bpy.data.objects), 6)
        self.assert_exports_clean("props.fbx")

    def assert_fix_is_refused(self, reason):
        before = snapshot()
        with self.assertRaisesRegex(RuntimeError, "Nothing was changed: .*" + reason):
            bpy.ops.hullcheck.fix()
        self.assertEqual(snapshot(), before)
        self.clear()

    def test_an_instanced_collider_is_refused(self):
        for also_in_the_scene in (False, True):
            kit = bpy.data.collections.new("Kit")
            for obj in doubled_tv():
                kit.objects.link(obj)
                if not also_in_the_scene:
                    bpy.context.scene.collection.objects.unlink(obj)
            instance = bpy.data.objects.new("Placed", None)
            instance.instance_type, instance.instance_collection, instance.location.y = "COLLECTION", kit, 3
            bpy.context.scene.collection.objects.link(instance)
            state().suffix = ".glb"
            self.assert_fix_is_refused("instanced")

    def test_a_fix_that_the_scene_cannot_take_safely_is_refused(self):
        art, collider, _ = doubled_tv()
        art.modifiers.new("Cut", "SHRINKWRAP").target = collider
        art.modifiers["Cut"].show_viewport = art.modifiers["Cut"].show_render = False
        self.assert_fix_is_refused("SM_TV depends on UBX_SM_TV_00")
        for obj in doubled_tv():
            obj.modifiers.new("Row", "ARRAY")
        state().suffix = ".glb"
        self.assert_fix_is_refused("leave out its modifiers")
        art, collider, *_ = boxed_bed()
        art.name = "B" * (bpy.types.ID.bl_rna.properties["name"].length_max - 6)
        collider.name = "UBX_" + art.name
        self.assert_fix_is_refused("too long")

    def test_disabled_and_animated_colliders_are_fixed_where_they_stand(self):
        self.addCleanup(bpy.context.scene.frame_set, 1)
        for suffix in (".fbx", ".glb"):
            self.clear()
            state().suffix = suffix
            root = bpy.data.objects.new("Root", None)
            bpy.context.scene.collection.objects.link(root)
            art, collider, _ = tv = doubled_tv()
            for obj in tv:
                obj.parent, obj.hide_viewport = root, obj != art
            for frame in (1, 10):
                root.location.x = frame
                root.keyframe_insert("location", frame=frame)
            bpy.context.scene.frame_set(10)
            bpy.ops.hullcheck.fix()
            self.assertTrue(collider.hide_viewport)
            collider.hide_viewport = False
            self.assertEqual(sorted(snapshot()[collider.name]), sorted(snapshot()[art.name]))

    def test_clicking_a_finding_does_not_narrow_what_is_fixed_or_exported(self):
        doubled_tv()
        state().scope = "SELECTION"
        with self.assertRaisesRegex(RuntimeError, "Nothing is selected"):
            bpy.ops.hullcheck.audit()
        for obj in boxed_bed()[:2]:
            obj.select_set(True)
        bpy.ops.hullcheck.audit()
        self.assertEqual(faults(), ["full-bounds-box"])
        state().active = 0
        self.assertEqual(selection(), ["UBX_SM_Bed_00"])
        bpy.ops.hullcheck.fix()
        self.assertEqual(selection(), ["SM_Bed", "UBX_SM_Bed_00", "UBX_SM_Bed_01"])
        self.assertIn("UBX_SM_TV_01", bpy.data.objects)
        self.assert_exports_clean("bed.fbx", use_selection=True)

    def test_export_refuses_errors_unless_forced_or_waived_at_its_destination(self):
        doubled_tv()
        target = self.folder / "tv.fbx"
        target.write_text("the last good export")
        with self.assertRaisesRegex(RuntimeError, "Not exported. The collision has 2 errors"):
            bpy.ops.hullcheck.export(filepath=str(target))
        self.assertEqual(target.read_text(), "the last good export")
        bpy.ops.hullcheck.export(filepath=str(target), force=True)
        self.assertTrue(target.read_bytes().startswith(b"Kaydara"))
        (self.folder / "hullcheck.toml").write_text('[[override]]\npaths = ["old_*"]\nfail_on = "never"\n')
        self.assertEqual(bpy.ops.hullcheck.export(filepath=str(self.folder / "old_tv.fbx")), {"FINISHED"})

    def test_only_the_active_scene_is_audited_and_exported(self):
        other = bpy.data.scenes.new("Other")
        self.addCleanup(bpy.data.scenes.remove, other)
        for suffix in (".fbx", ".glb"):
            self.clear()
            for obj in doubled_tv():
                other.collection.objects.link(obj)
                bpy.context.scene.collection.objects.unlink(obj)
            boxed_bed()
            state().suffix = suffix
            bpy.ops.hullcheck.audit()
            self.assertEqual(faults(), ["full-bounds-box", "swallowed-body"])
            bpy.ops.hullcheck.fix()
            self.assertEqual(len(other.objects), 3)
            self.assert_exports_clean("bed" + suffix)

    def test_korean_names_and_folders(self):
        scratch = self.use_temporary_folder("임시 폴더")
        for suffix in (".fbx", ".glb"):
            self.clear()
            for obj in doubled_tv():
                obj.name = obj.name.replace("TV", "텔레비전")
            state().suffix = suffix
            bpy.ops.hullcheck.audit()
            self.assertEqual({finding.body for finding in state().findings}, {"SM_텔레비전"})
            bpy.ops.hullcheck.fix()
            self.assertEqual(sorted(snapshot()), ["SM_텔레비전", "UBX_SM_텔레비전_00"])
            self.assert_exports_clean("거실 소품" + suffix)
        self.assertEqual(list(scratch.iterdir()), [])

    def test_the_bundled_program_yields_only_to_the_preferences(self):
        with mock.patch.object(addon.program, "BUNDLED", self.script("bundled", "echo 내장 >&2")):
            with self.assertRaisesRegex(RuntimeError, "내장"):
                bpy.ops.hullcheck.audit()
            self.choose_program(f'"{self.script("chosen", "exit 7")}"')
            with self.assertRaisesRegex(RuntimeError, "chosen gave no report, and exit code 7"):
                bpy.ops.hullcheck.audit()

    def test_the_program_is_found_on_the_path(self):
        program = self.script("hullcheck", "")
        with mock.patch.dict(os.environ, HULLCHECK="", PATH=f"{self.folder / 'absent'}:{self.folder}"):
            self.assertEqual(addon.program.locate(bpy.context), str(program))

    def test_a_missing_program_is_explained(self):
        self.choose_program(self.folder / "absent")
        with self.assertRaisesRegex(RuntimeError, "absent is not a program. Install hullcheck"):
            bpy.ops.hullcheck.audit()


class InAWindow(Scene):
    def test_a_click_frames_the_collider(self):
        doubled_tv()
        bpy.context.preferences.view.smooth_view = 0
        bpy.ops.hullcheck.audit()
        state().active = 0
        view = next(area for area in bpy.context.screen.areas if area.type == "VIEW_3D").spaces.active.region_3d
        self.assertLess((view.view_location - Vector((3, 0, .35))).length, .01)

    def test_the_exporter_s_last_settings_are_used_and_kept(self):
        doubled_tv()
        last = bpy.context.window_manager.operator_properties_last("export_scene.fbx")
        last.global_scale, last.axis_up = 2, "Z"
        self.addCleanup(last.property_unset, "global_scale")
        bpy.ops.hullcheck.audit("EXEC_DEFAULT", True)
        self.assertEqual(faults(), ["duplicate-collider"])  # The plate is now 4 cm thick.
        last.global_scale = .9
        last.axis_forward = "Y"
        bpy.ops.hullcheck.fix()
        self.assertAlmostEqual(bpy.data.objects["UBX_SM_TV_00"].dimensions.y, .08, 4)
        last = bpy.context.window_manager.operator_properties_last("export_scene.fbx")
        self.assertEqual((last.axis_up, last.bake_anim, last.path_mode), ("Z", True, "AUTO"))

    def test_fix_is_one_undo_step(self):
        doubled_tv() + boxed_bed()
        before = snapshot()
        bpy.ops.ed.undo_push()
        bpy.ops.hullcheck.fix("EXEC_DEFAULT", True)
        after = snapshot()
        self.assertNotEqual(after, before)
        bpy.ops.ed.undo()
        self.assertEqual((snapshot(), state().audited), (before, False))
        bpy.ops.ed.redo()
        self.assertEqual(snapshot(), after)


class FromAButton(Scene):
    """These tests need Blender's event loop, which runs whenever they yield."""

    def until(self, condition):
        deadline = time.monotonic() + 120
        while not condition():
            self.assertLess(time.monotonic(), deadline, state().outcome)
            yield

    def until_done(self):
        yield from self.until(lambda: not state().outcome.startswith("Working"))

    def press_escape_during(self, command):
        """Presses Fix, and then Esc while the program's `command` runs."""
        scratch, mark = self.use_temporary_folder("scratch"), self.folder / "pid"
        self.choose_program(self.script("slow", f'[ $1 = {command} ] || exec "$HULLCHECK" "$@"\necho $$ >{mark}\nexec sleep 600'))
        bpy.ops.hullcheck.fix("INVOKE_DEFAULT", True)
        yield from self.until(lambda: mark.exists() and mark.read_text())
        for value in ("PRESS", "RELEASE"):
            bpy.context.window.event_simulate("ESC", value)
        yield from self.until_done()
        self.assertIn("Cancelled.", state().outcome)
        self.assertFalse(Path("/proc", mark.read_text().strip()).exists())
        self.assertEqual(list(scratch.iterdir()), [])

    def test_audit_and_fix_finish(self):
        doubled_tv()
        for operator, expected in ((bpy.ops.hullcheck.audit, ["duplicate-collider", "thin-plate"]), (bpy.ops.hullcheck.fix, [])):
            self.assertEqual(operator("INVOKE_DEFAULT", True), {"RUNNING_MODAL"})
            yield from self.until_done()
            self.assertEqual((state().audited, faults()), (True, expected))

    def test_escape_ends_the_program_and_leaves_the_scene_alone(self):
        doubled_tv()
        before = snapshot()
        yield from self.press_escape_during("fix")
        self.assertEqual(snapshot(), before)

    def test_a_fix_whose_last_audit_is_cancelled_can_be_undone(self):
        doubled_tv()
        before = snapshot()
        bpy.ops.ed.undo_push()
        yield from self.press_escape_during("audit")
        after = snapshot()
        self.assertNotEqual(after, before)
        bpy.ops.ed.undo()
        self.assertEqual(snapshot(), before)
        bpy.ops.ed.redo()
        self.assertEqual(snapshot(), after)


def passes(case):
    return unittest.TextTestRunner().run(unittest.defaultTestLoader.loadTestsFromTestCase(case)).wasSuccessful()


def leave(passed):
    sys.stdout.flush()
    os._exit(0 if passed else 1)


def window_tests():
    passed = passes(InAWindow)
    for test in unittest.defaultTestLoader.loadTestsFromTestCase(FromAButton):
        print(test, file=sys.stderr)
        test.setUp()
        yield from getattr(test, test.id().rpartition(".")[2])()
        test.doCleanups()
    leave(passed)


def advance(steps=window_tests()):
    try:
        with bpy.context.temp_override(window=bpy.context.window_manager.windows[0]):
            next(steps)
    except Exception:
        traceback.print_exc()
        leave(False)
    return .05


if bpy.app.background:
    leave(passes(Headless))
bpy.app.timers.register(advance, first_interval=.5, persistent=True)
