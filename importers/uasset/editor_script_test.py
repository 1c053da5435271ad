"""The editor script's logic, against a stand-in for the editor. Usage: editor_script_test.py PROGRAM"""
import copy
import json
import math
import sys
import tempfile
import unittest
from pathlib import Path

from unreal_stand_in import Editor, KAggregateGeom, KBoxElem, KConvexElem, Rotator, Vector

TEMPLATE = Path(__file__).with_name("editor_script.py").read_text(encoding="utf-8")
PLATE = {"kind": "box", "center": [0, 0, 35], "rotation": [0, 0, 0], "x": 120, "y": 2, "z": 70}
SLAB = {**PLATE, "rotation": [10, 20, 30], "y": 8}
BALL = {"kind": "sphere", "center": [1, 2, 3], "radius": 4}
ROD = {"kind": "sphyl", "center": [1, 2, 3], "rotation": [90, 0, 0], "radius": 4, "length": 50}
CONE = {"kind": "tapered_capsule", "center": [1, 2, 3], "rotation": [0, 0, 0], "radius0": 4, "radius1": 5, "length": 6}
HULL = {"kind": "convex", "vertices": [[0, 0, 0], [10, 0, 0], [0, 20, 0], [0, 0, -30.5]]}
THICKEN = [{"origin": 0, "shape": SLAB}]


def entry(name, before, after):
    return {"package": f"/Game/{name}", "name": name, "before": before, "after": after}


def editor_with(options=None, **meshes):
    saved = {f"/Game/{name}.{name}": mesh if isinstance(mesh, dict) else {"shapes": mesh} for name, mesh in meshes.items()}
    return Editor(copy.deepcopy({"meshes": saved, **(options or {})}))


def run(editor, *entries):
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder) / "fixes.py"
        script.write_text(TEMPLATE.replace("r'''[]'''", f"r'''{json.dumps(entries)}'''"), encoding="utf-8")
        editor.run(str(script))
    return "\n".join(editor.log)


def saved_shapes(editor, name="A"):
    return editor.project["meshes"][f"/Game/{name}.{name}"]["shapes"]


class Script(unittest.TestCase):
    def test_it_sets_every_kind_then_cooks_and_saves(self):
        editor = editor_with(A=[])
        log = run(editor, entry("A", [], [{"shape": shape} for shape in (BALL, SLAB, ROD, HULL)]))
        self.assertEqual(saved_shapes(editor), [BALL, SLAB, ROD, HULL])
        self.assertEqual(editor.events, ["cook /Game/A.A", "save /Game/A.A"])
        self.assertTrue(editor.project["meshes"]["/Game/A.A"]["customized"])
        self.assertEqual(log, "hullcheck: /Game/A is fixed.\nhullcheck: 1 fixed, 0 already fixed, 0 not fixed.")

    def test_shapes_keep_their_settings_and_pass_them_to_their_pieces(self):
        own = {"name": "Screen", "rest_offset": 2, "contribute_to_mass": False, "collision_enabled": "QUERY_ONLY"}
        editor = editor_with(A=[{**BALL, "name": "Knob"}, {**PLATE, **own}, HULL, CONE])
        run(editor, entry("A", [BALL, PLATE, HULL, CONE], [{"origin": 0}, {"origin": 1, "shape": HULL}, {"origin": 3}]))
        self.assertEqual(saved_shapes(editor), [{**BALL, "name": "Knob"}, {**HULL, **own}, CONE])

    def test_a_second_run_changes_nothing(self):
        editor = editor_with(A=[PLATE, PLATE])
        fix = entry("A", [PLATE, PLATE], [*THICKEN, {"shape": HULL}])
        run(editor, fix)
        for again in (editor, Editor(editor.project)):
            again.events.clear()
            self.assertIn("/Game/A is already fixed", run(again, fix))
            self.assertEqual(again.events, [])

    def test_a_mesh_that_has_changed_is_left_alone(self):
        moved = {"Rotation": [0, 0, 0, 1], "Translation": [0, 0, 1], "Scale3D": [1, 1, 1]}
        for shapes in ([{**PLATE, "y": 2.1}, HULL], [{**PLATE, "rotation": [0, 1, 0]}, HULL], [{**PLATE, "center": [0, 0, 36]}, HULL], [PLATE],
                       [PLATE, {**HULL, "vertices": HULL["vertices"][:3] + [[0, 0, -31]]}], [PLATE, {**HULL, "transform": moved}]):
            with self.subTest(shapes):
                editor = editor_with(A=shapes)
                self.assertIn("not those that were audited", run(editor, entry("A", [PLATE, HULL], THICKEN)))
                self.assertEqual(editor.events, [])

    def test_the_same_shapes_are_known_however_they_are_spelled(self):
        half = math.sqrt(0.5)
        placed = {"kind": "convex", "vertices": [[1, 2, 3]], "name": "Translation=(X=9)",
                  "transform": {"Rotation": [0, 0, half, half], "Translation": [10, 0, 0], "Scale3D": [2, 1, 1]}}
        editor = editor_with(A=[{**PLATE, "rotation": [0, 360, 0]}, placed, {**HULL, "vertices": [[math.nan, 0, 0]]}, {**HULL, "vertices": []}])
        before = [PLATE, {**HULL, "vertices": [[8, 2, 3]]}, {**HULL, "vertices": [[None] * 3]}, {**HULL, "vertices": []}]
        self.assertIn("1 fixed", run(editor, entry("A", before, THICKEN)))

    def test_one_failure_does_not_stop_the_rest(self):
        editor = editor_with(Locked={"shapes": [PLATE], "read_only": True}, Complex={"shapes": [PLATE], "complex": True}, Odd=[PLATE], A=[PLATE])
        log = run(editor, entry("Odd", [PLATE], [{"shape": {**SLAB, "w": 1}}]),
                  *(entry(name, [PLATE], THICKEN) for name in ("Gone", "Locked", "Complex", "A")))
        for words in ("Odd was not fixed: the editor raised", "Gone was not fixed: this project has no such",
                      "Locked was not fixed: it could not be saved", "Complex was not fixed: it now uses its triangles",
                      "1 fixed, 0 already fixed, 4 not fixed"):
            self.assertIn(words, log)
        self.assertEqual(saved_shapes(editor), [SLAB])

    def test_a_mesh_that_could_not_be_saved_is_fixed_by_the_next_run(self):
        editor = editor_with(A={"shapes": [PLATE], "read_only": True})
        run(editor, entry("A", [PLATE], THICKEN))
        editor.project["meshes"]["/Game/A.A"]["read_only"] = False
        run(editor, entry("A", [PLATE], THICKEN))
        self.assertEqual(saved_shapes(editor), [SLAB])

    def test_an_old_editor_sets_primitives_and_says_what_it_cannot_do(self):
        editor = editor_with({"hull_text": False, "geometry_script": False}, A=[PLATE, HULL], B=[HULL])
        log = run(editor, entry("A", [PLATE, HULL], [*THICKEN, {"origin": 1}]), entry("B", [HULL], [{"origin": 0, "shape": HULL}]))
        self.assertEqual(saved_shapes(editor), [SLAB, HULL])
        self.assertIn("Warning: hullcheck: /Game/A may keep its old cooked hulls", log)
        self.assertIn("/Game/B was not fixed: it needs new hulls", log)

    def test_a_mesh_from_outside_a_content_folder_is_found_by_its_name(self):
        fix = {**entry("A", [PLATE], THICKEN), "package": ""}
        editor = editor_with(A=[PLATE], BA=[PLATE])
        self.assertIn("A is fixed", run(editor, fix))
        editor.project["meshes"]["/Game/Other/A.A"] = {"shapes": [PLATE]}
        self.assertIn("several assets have that name", run(editor, fix))


class StandIn(unittest.TestCase):
    def test_it_is_strict(self):
        box = KBoxElem()
        for misuse in (lambda: Rotator(1, 2, 3), lambda: box.set_editor_property("centre", Vector()), lambda: box.set_editor_property("x", "1"),
                       lambda: box.set_editor_property("center", [1, 2, 3]), lambda: KConvexElem().get_editor_property("vertex_data"),
                       lambda: KAggregateGeom(sphere_elems=[box]), lambda: setattr(box, "x", 1)):
            self.assertRaises(Exception, misuse)
        box.get_editor_property("center").set_editor_property("x", 5)
        self.assertEqual(box.get_editor_property("center").x, 0)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
