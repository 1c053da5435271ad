"""Imports and runs the output of `fix` and `generate` in a real Godot 4. Usage: godot_test.py PROGRAM

HULLCHECK_GODOT names the Godot to run; `./dev test` sets it.
"""
import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

FIXTURES = Path(__file__).resolve().parents[2] / "fixtures"
sys.path.insert(0, str(FIXTURES))
from editor_scenes import gltf_of  # noqa: E402

CHAIR = [((0, 0.45, 0), (0.5, 0.06, 0.5)), ((0, 0.73, -0.22), (0.5, 0.5, 0.06)),
         *(((x, 0.21, z), (0.06, 0.42, 0.06)) for x in (-0.22, 0.22) for z in (-0.22, 0.22))]
FILES = ["conformance/omi_godot_tray.gltf", "conformance/omi_bed.gltf", "props/tv_razor_godot_names.glb"]
SKIPPED = 77  # As cmake/tests.cmake expects.

# Places each file just above a floor, simulates three seconds, and prints each file's physics bodies.
SCRIPT = """extends SceneTree

func _initialize():
    var ground = StaticBody3D.new()
    ground.add_child(CollisionShape3D.new())
    ground.get_child(0).shape = WorldBoundaryShape3D.new()
    root.add_child(ground)
    var scenes = {}
    for file in OS.get_cmdline_user_args():
        scenes[file] = Node3D.new()
        scenes[file].position = Vector3(10 * scenes.size(), 0.2, 0)
        scenes[file].add_child(load("res://" + file).instantiate())
        root.add_child(scenes[file])
    for step in 180:
        await physics_frame
    var report = {}
    for file in scenes:
        report[file] = scenes[file].find_children("*", "PhysicsBody3D", true, false).map(describe)
    print("REPORT ", JSON.stringify(report))
    quit()

func describe(body):
    var sizes = []
    for shape in body.find_children("*", "CollisionShape3D", false, false):
        var size = (shape.global_transform * shape.shape.get_debug_mesh().get_aabb()).size
        sizes.append([size.x, size.y, size.z])
    return {"class": body.get_class(), "height": body.global_position.y, "sizes": sizes}
"""


def fixed_and_run(project):
    names = [Path(shutil.copy(FIXTURES / file, project)).name for file in FILES]
    environment = {**os.environ, "HOME": str(project / ".home"), "XDG_CACHE_HOME": "", "XDG_CONFIG_HOME": "", "XDG_DATA_HOME": "",
                   "XDG_STATE_HOME": ""}

    def run(*command):
        done = subprocess.run(command, cwd=project, env=environment, capture_output=True, encoding="utf-8", timeout=300)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    run(PROGRAM, "fix", *names, "--engine", "godot", "--write", "--isolated")
    # Exporters often leave a scale on the node, and Godot drops a rigid body's.
    for name, scale in (("chair.gltf", 1), ("scaled_chair.gltf", 100)):
        chair = json.loads(gltf_of([[[x / scale for x in vector] for vector in slab] for slab in CHAIR], ["Chair"]))
        chair["nodes"][0]["scale"] = [scale] * 3
        (project / name).write_text(json.dumps(chair))
        run(PROGRAM, "generate", name, "--engine", "godot", "--role", "dynamic", "--write", "--isolated")
        names.append(name)
    (project / "project.godot").write_text("config_version=5\n")
    (project / "report.gd").write_text(SCRIPT)
    run(GODOT, "--headless", "--import")
    output = run(GODOT, "--headless", "--fixed-fps", "60", "--quit-after", "1000", "--script", "report.gd", "--", *names)
    return json.loads(output.partition("REPORT ")[2].splitlines()[0])


class InGodot(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        with tempfile.TemporaryDirectory() as project:
            cls.bodies = fixed_and_run(Path(project))

    def only_body(self, file, kind):
        self.assertEqual([body["class"] for body in self.bodies[file]], [kind])
        return self.bodies[file][0]

    def test_a_thickened_tray_keeps_its_shape_and_rests_on_the_floor(self):
        tray = self.only_body("omi_godot_tray.gltf", "RigidBody3D")
        self.assertEqual(len(tray["sizes"]), 1)
        self.assertGreater(tray["sizes"][0][1], 0.03)
        self.assertAlmostEqual(tray["height"], 0, delta=0.02)

    def test_a_split_bed_keeps_both_pieces_and_rests_on_the_floor(self):
        bed = self.only_body("omi_bed.gltf", "RigidBody3D")
        self.assertEqual(len(bed["sizes"]), 2)
        self.assertAlmostEqual(bed["height"], 0, delta=0.02)

    def test_a_generated_chair_is_one_rigid_body_that_stands_on_its_legs(self):
        for file in ("chair.gltf", "scaled_chair.gltf"):
            chair = self.only_body(file, "RigidBody3D")
            self.assertEqual(len(chair["sizes"]), 6)
            self.assertAlmostEqual(max(size[0] for size in chair["sizes"]), 0.5, delta=0.01)
            self.assertAlmostEqual(chair["height"], 0, delta=0.02)

    def test_a_thickened_suffix_collider_is_still_one(self):
        tv = self.only_body("tv_razor_godot_names.glb", "StaticBody3D")
        self.assertAlmostEqual(min(tv["sizes"][0]), 0.08, delta=0.005)


if __name__ == "__main__":
    PROGRAM = os.path.abspath(sys.argv.pop(1))
    GODOT = os.environ.get("HULLCHECK_GODOT")
    if not GODOT:
        print("Skipped: HULLCHECK_GODOT is not set.")
        sys.exit(SKIPPED)
    unittest.main()
