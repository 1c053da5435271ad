"""Runs the commands of docs/walkthroughs.md, each section on a bed that swallows its mattress. Usage: walkthroughs_test.py PROGRAM"""
import re
import shlex
import shutil
import sys
import unittest
from pathlib import Path

TOP = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(TOP / "fixtures"))
import unreal_packages  # noqa: E402
from editor_scenes import (BED, MATTRESS, ON_THE_BED, ROUND_THE_BED, GodotScene, UnityFile, godot_prop, save_asset,  # noqa: E402
                           unity_project, unity_prop)
from review_server import ReviewServer  # noqa: E402
from scene_checks import PROGRAM, InAProject  # noqa: E402


class Walkthroughs(InAProject):
    def setUp(self):
        super().setUp()
        self.project = self.game / "MyGame"
        self.project.mkdir()

    def follow(self, title):
        """Returns each command's exit code. For `review` it presses Apply, and gives the number of findings that were marked in scenes."""
        section = (TOP / "docs/walkthroughs.md").read_text(encoding="utf-8").split(f"## {title}\n")[1].split("\n## ")[0]
        outcomes = []
        for line in re.findall(r"^    hullcheck (.*)", section, re.MULTILINE):
            if line.startswith("review"):
                server = ReviewServer(self, [PROGRAM, *shlex.split(line)], self.game)
                marked = {mark["item"] for scene in server.report()["scenes"] for mark in scene["marks"]}
                self.assertNotIn("not written", server.act("apply"))
                outcomes.append("marked and applied" if marked else "applied")
            else:
                outcomes.append(self.hullcheck(*shlex.split(line)).returncode)
        return outcomes

    def test_unreal(self):
        game = unreal_packages.Project(self.project)
        frame = [((0, 4, 15), (160, 202, 30)), ((0, -101, 55), (160, 8, 110))]
        mattress = [((0, 0, 11), (150, 195, 22))]
        level = unreal_packages.Level()
        level.mesh("Bed", game.mesh("SM_Bed", unreal_packages.geometry_of(frame), unreal_packages.boxes([((0, 0, 55), (160, 210, 110))])))
        level.mesh("Mattress", game.mesh("SM_Mattress", unreal_packages.geometry_of(mattress), unreal_packages.boxes(mattress)), (0, 2.5, 30.5),
                   simulates=True)
        game.save("Room", level)
        self.assertEqual(self.follow("Unreal"), [1, "marked and applied"])
        self.assertIn("SM_Bed", (self.game / "Fixed/hullcheck_fixes.py").read_text(encoding="utf-8"))

    def test_unity(self):
        unity_project(self.project)
        room = UnityFile()
        room.instance("Bed.prefab")
        room.instance("Mattress.prefab", (), ON_THE_BED)
        for name, content in (("Bed.prefab", unity_prop("Bed", BED, [ROUND_THE_BED])), ("Room.unity", room),
                              ("Mattress.prefab", unity_prop("Mattress", [MATTRESS], [MATTRESS], moves=True))):
            save_asset(self.project, name, content.text())
        self.assertEqual(self.follow("Unity"), [1, "marked and applied", 0])

    def test_godot(self):
        (self.project / "project.godot").write_text("config_version=5\n")
        room = GodotScene("Room")
        room.node("Bed", "bed.tscn")
        room.node("Mattress", "mattress.tscn", ON_THE_BED)
        for name, scene in (("bed.tscn", godot_prop("Bed", "StaticBody3D", BED, [ROUND_THE_BED])), ("room.tscn", room),
                            ("mattress.tscn", godot_prop("Mattress", "RigidBody3D", [MATTRESS], [MATTRESS]))):
            (self.project / name).write_text(scene.text())
        self.assertEqual(self.hullcheck("audit", "MyGame").returncode, 1)
        self.assertEqual(self.follow("Godot"), ["marked and applied", 0])

    def test_blender(self):
        (self.project / "Art").mkdir()
        shutil.copyfile(TOP / "fixtures/props/bed_swallows_mattress.fbx", self.project / "Art/bed.fbx")
        self.assertEqual(self.follow("Blender"), [0, "applied", 0])
        self.assertIn("SM_BedFrame", (self.game / "collision.html").read_text(encoding="utf-8"))


if __name__ == "__main__":
    unittest.main()
