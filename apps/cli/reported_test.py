"""The faults that people report, and their sound controls, through the program. Usage: reported_test.py PROGRAM"""
import json
import shutil
import sys
import unittest
from pathlib import Path

FIXTURES = Path(__file__).resolve().parents[2] / "fixtures"
sys.path.insert(0, str(FIXTURES))
from editor_scenes import ORIGIN, GodotScene, godot_prop  # noqa: E402
from scene_checks import InAProject  # noqa: E402

CASES = json.loads((FIXTURES / "reported/expected.json").read_text())
LEFT_TO_A_PERSON = {"hint_on_an_empty.glb", "rigid_scale_unapplied.glb"}
WALKED = ["deck_hole.fbx", "door_on_wrong_side.fbx", "doorway_narrow.fbx", "gate_sealed_by_mesh.fbx", "house_door_boxed.fbx",
          "landing_flipped.glb", "ramp_starts_with_a_wall.fbx", "ramp_too_steep.fbx", "road_gap.fbx"]
CRATE = (ORIGIN, (1, 1, 1))


class Reported(InAProject):
    def copy(self, names):
        for name in names:
            shutil.copy(FIXTURES / "reported" / name, self.game)

    def failing_walks(self):
        return [name for name, file in self.report("sim", "--scenario", "walk").items()
                if any(each["verdict"] in ("fail", "advice") for each in file["scenarios"])]

    def test_each_fault_gives_one_finding_and_each_control_none(self):
        self.copy(CASES)
        for name, file in self.report("audit").items():
            case = CASES[name]
            loud = [each["rule"] for each in file["findings"] if each["severity"] != "note"]
            with self.subTest(name):
                self.assertLessEqual(set(case["must"]), {each["rule"] for each in file["findings"]})
                self.assertLessEqual(set(loud), set(case["must"] + case.get("any", [])))
                self.assertLessEqual(len(loud), max(len(case["must"]), 1))
                self.assertTrue(loud or "any" not in case)

    def test_the_fixes_leave_nothing_to_report_and_go_through_a_plan(self):
        self.copy(CASES)
        self.hullcheck("fix", ".", "--all", "--plan", "plan.json")
        self.hullcheck("apply", "plan.json")
        self.assertEqual({fault.split()[0] for fault in self.faults()}, LEFT_TO_A_PERSON)

    def test_a_character_is_stopped_before_the_fix_and_not_after(self):
        self.copy(WALKED + [name for name in CASES if "sound" in name])
        self.assertEqual(self.failing_walks(), WALKED)
        self.hullcheck("fix", ".", "--write")
        self.assertEqual(self.failing_walks(), [])

    def test_the_characters_settings_reach_the_rules_and_the_scenario(self):
        self.copy(["ramp_too_steep.fbx"])
        (self.game / "hullcheck.toml").write_text("version = 1\n[sim]\nslope_limit = 65\n")
        self.assertNotIn("ramp_too_steep.fbx unwalkable-stairs", self.faults())
        self.assertEqual(self.failing_walks(), [])

    def test_an_asset_that_has_lost_all_its_collision_fails_the_gate(self):
        prop = self.game / "crate.tscn"
        prop.write_text(godot_prop("Crate", "StaticBody3D", [CRATE], [CRATE]).text())
        self.hullcheck("audit", ".", "--write-baseline", "known.json")
        prop.write_text(godot_prop("Crate", "Node3D", [CRATE], []).text())
        self.assertEqual(self.hullcheck("audit", ".").returncode, 0)
        gate = self.hullcheck("audit", ".", "--baseline", "known.json")
        self.assertEqual(gate.returncode, 1)
        self.assertIn("had collision", gate.stdout)
        self.assertEqual(self.hullcheck("audit", ".", "--baseline", "known.json", "--ignore", "missing-collision").returncode, 0)

    def test_a_scaled_rigid_body_matters_only_under_godot_physics(self):
        (self.game / "crate.tscn").write_text(godot_prop("Crate", "RigidBody3D", [CRATE], [CRATE]).text())
        level = GodotScene("Level")
        level.node("Crate", "crate.tscn", transform="Transform3D(2, 0, 0, 0, 2, 0, 0, 0, 2, 0, 0, 0)")
        (self.game / "level.tscn").write_text(level.text())
        for engine, faults in (("GodotPhysics3D", ["level.tscn scaled-body"]), ("Jolt Physics", [])):
            (self.game / "project.godot").write_text(f'config_version=5\n[physics]\n3d/physics_engine="{engine}"\n')
            self.assertEqual(self.faults(), faults)

    def test_a_flipped_plane_matches_the_shape_that_was_made_from_it(self):
        for properties, faults in (({"flip_faces": "true"}, []), ({}, ["wall.tscn flipped-faces"])):
            wall = GodotScene("Wall", "StaticBody3D")
            wall.node("Art", "MeshInstance3D", mesh=wall.resource("QuadMesh", size="Vector2(4, 4)", **properties))
            faces = "PackedVector3Array(2, -2, 0, 2, 2, 0, -2, -2, 0, -2, -2, 0, 2, 2, 0, -2, 2, 0)"
            wall.node("Shape", "CollisionShape3D", shape=wall.resource("ConcavePolygonShape3D", data=faces))
            (self.game / "wall.tscn").write_text(wall.text())
            self.assertEqual(self.faults(), faults)


if __name__ == "__main__":
    unittest.main()
