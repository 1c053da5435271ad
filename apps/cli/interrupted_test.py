"""A fix that spans several files is killed, or finds the disk full, at each of its steps. Usage: interrupted_test.py PROGRAM"""
import base64
import itertools
import json
import shutil
import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "fixtures"))
from editor_scenes import (BED, MATTRESS, ON_THE_BED, ORIGIN, ROUND_THE_BED, GodotScene, UnityFile, gltf_of, godot_prop,  # noqa: E402
                           save_asset, unity_project, unity_prop, vector3)
from scene_checks import PROGRAM, InAProject  # noqa: E402

TV = (ORIGIN, (1.1, 0.65, 0.08))
MISHAPS = ("/rename:signal=KILL", "/rename:error=ENOSPC", "fsync:error=ENOSPC")


class Interrupted(InAProject):
    def setUp(self):
        super().setUp()
        if not shutil.which("strace") or self.run_here("strace", "-o", "/dev/null", "true").returncode != 0:
            self.skipTest("strace cannot run here")

    def contents(self):
        return {path: path.read_bytes() for path in self.game.rglob("*") if path.is_file() and not path.name.startswith(".hullcheck-")}

    def meets(self, mishap, step, *arguments):
        """Runs the command, and returns whether it got as far as that step."""
        log = self.home / "calls"
        strace = ("strace", "-o", str(log), "-e", f"inject={mishap}:when={step}")
        done = self.run_here("env", "ASAN_OPTIONS=detect_leaks=0", *strace, PROGRAM, *arguments)
        self.assertIn(done.returncode, (0, 1, 3, -9), done.stderr)
        return "INJECTED" in log.read_text() or done.returncode == -9

    def assert_nothing_is_lost(self, files_fixed):
        before = self.contents()
        self.hullcheck("fix", ".", "--write", "--no-sim")
        self.assertEqual(sum(before[path] != content for path, content in self.contents().items()), files_fixed)
        self.hullcheck("undo")
        for mishap, command in itertools.product(MISHAPS, (("fix", ".", "--write", "--no-cache", "--no-sim"), ("undo",))):
            for step in itertools.count(1):
                if command == ("undo",):
                    self.hullcheck("fix", ".", "--write", "--no-sim")
                was_met = self.meets(mishap, step, *command)
                where = f"{command[0]}, {mishap}, step {step}"
                self.assertEqual({file["status"] for file in self.report("audit").values()}, {"audited"}, where)
                self.hullcheck("undo")
                self.assertEqual(self.contents(), before, where)
                if not was_met:
                    self.assertGreater(step, files_fixed, where)
                    break

    def test_a_godot_level_with_its_scenes_and_a_model_with_its_side_file(self):
        (self.game / "project.godot").write_text("config_version=5\n")
        (self.game / "bed.tscn").write_text(godot_prop("Bed", "StaticBody3D", BED, [ROUND_THE_BED]).text())
        (self.game / "tv.tscn").write_text(godot_prop("TV", "RigidBody3D", [TV], [TV]).text())
        model = json.loads(gltf_of(BED, ["Bed-convcol"]))
        (self.game / "model.bin").write_bytes(base64.b64decode(model["buffers"][0]["uri"].partition(",")[2]))
        model["buffers"][0]["uri"] = "model.bin"
        (self.game / "model.gltf").write_text(json.dumps(model))
        room = GodotScene("Room")
        room.node("Bed", "bed.tscn")
        room.node("TV", "tv.tscn", (5, 0, 0))
        room.node("TV/Shape", shape=room.resource("BoxShape3D", size=vector3((1.1, 0.65, 0.02))))
        (self.game / "room.tscn").write_text(room.text())
        self.assert_nothing_is_lost(4)

    def test_a_unity_scene_with_its_prefabs(self):
        unity_project(self.game)
        save_asset(self.game, "Bed.prefab", unity_prop("Bed", BED, [ROUND_THE_BED]).text())
        save_asset(self.game, "Mattress.prefab", unity_prop("Mattress", [MATTRESS], [MATTRESS], moves=True).text())
        save_asset(self.game, "TV.prefab", unity_prop("TV", [TV], [TV], moves=True).text())
        room = UnityFile()
        room.instance("Bed.prefab")
        room.instance("Mattress.prefab", at=ON_THE_BED)
        room.instance("TV.prefab", [(102, "m_Size.z", 0.02)], (5, 0, 0))
        save_asset(self.game, "Room.unity", room.text())
        self.assert_nothing_is_lost(2)


if __name__ == "__main__":
    unittest.main()
