"""Checks how hullcheck reads and fixes scenes against a real Godot 4. Usage: engine_test.py PROGRAM

HULLCHECK_GODOT names the Godot to run; `./dev test` sets it.
"""
import json
import os
import shutil
import sys
import unittest
from pathlib import Path

FIXTURES = Path(__file__).resolve().parents[2] / "fixtures"
sys.path.insert(0, str(FIXTURES))
from editor_scenes import BED, MATTRESS, ON_THE_BED, ROUND_THE_BED, GodotScene, gltf_of, godot_prop  # noqa: E402
from scene_checks import InAProject  # noqa: E402

GODOT = os.environ.get("HULLCHECK_GODOT", "")
SKIPPED = 77  # As cmake/tests.cmake expects.

DRIFT = """
    var room = load("res://room.tscn").instantiate()
    root.add_child(room)
    var start = room.get_node("Mattress").position
    for step in 120:
        await physics_frame
    result = room.get_node("Mattress").position.distance_to(start)
"""

BODIES = """
    result = {}
    for file in OS.get_cmdline_user_args():
        var scene = load("res://" + file).instantiate()
        result[file] = scene.find_children("*", "PhysicsBody3D", true, false).map(func(body):
            return [body.get_class(), body.find_children("*", "CollisionShape3D", false, false).size()])
        result[file].append(scene.find_children("*", "MeshInstance3D", true, false).size())
"""

# Gives each mesh of a model a body, as Create Trimesh Static Body does, and saves the scene as text, binary and compressed binary.
SAVE = """
    var level = Node3D.new()
    level.name = "Level"
    var model = load("res://" + OS.get_cmdline_user_args()[0]).instantiate(PackedScene.GEN_EDIT_STATE_INSTANCE)
    level.add_child(model)
    model.owner = level
    level.set_editable_instance(model, true)
    for mesh in model.find_children("*", "MeshInstance3D", true, false):
        mesh.create_trimesh_collision()
        for node in [mesh.get_child(-1), mesh.get_child(-1).get_child(0)]:
            node.owner = level
    root.add_child(level)
    await process_frame
    result = level.find_children("*", "CollisionShape3D", true, false).map(func(shape):
        var faces = shape.global_transform * shape.shape.get_faces()
        var bounds = AABB(faces[0], Vector3.ZERO)
        for point in faces:
            bounds = bounds.expand(point)
        return [bounds.get_center(), bounds.size].map(func(v): return [v.x, v.y, v.z]))
    var packed = PackedScene.new()
    packed.pack(level)
    ResourceSaver.save(packed, "res://text.tscn")
    ResourceSaver.save(packed, "res://plain.scn")
    ResourceSaver.save(packed, "res://packed.scn", ResourceSaver.FLAG_COMPRESS)
"""


class InGodot(InAProject):
    def setUp(self):
        super().setUp()
        (self.game / "project.godot").write_text("config_version=5\n")

    def ask_godot(self, body, *arguments, imports=False):
        (self.game / "ask.gd").write_text(
            f'extends SceneTree\n\nfunc _initialize():\n    var result{body}    print("RESULT ", JSON.stringify(result))\n    quit()\n')
        if imports:
            self.run_here(GODOT, "--headless", "--import")
        done = self.run_here(GODOT, "--headless", "--fixed-fps", "60", "--quit-after", "1000", "--script", "ask.gd", "--", *arguments)
        self.assertIn("RESULT ", done.stdout, done.stderr)
        self.assertNotIn("Parse Error", done.stderr)
        return json.loads(done.stdout.partition("RESULT ")[2].splitlines()[0])

    def drifts(self):
        for engine in ("GodotPhysics3D", "Jolt Physics"):
            (self.game / "project.godot").write_text(f'config_version=5\n\n[physics]\n\n3d/physics_engine="{engine}"\n')
            yield self.ask_godot(DRIFT)

    def test_a_mattress_that_was_thrown_out_lies_still_after_the_fix(self):
        (self.game / "bed.tscn").write_text(godot_prop("Bed", "StaticBody3D", BED, [ROUND_THE_BED]).text())
        room = GodotScene("Room")
        room.node("Bed", "bed.tscn")
        room.node("Mattress", "RigidBody3D", ON_THE_BED)
        room.art("Mattress/Art", [MATTRESS])
        room.box("Mattress/Shape", MATTRESS)
        (self.game / "room.tscn").write_text(room.text())
        self.assertGreater(min(self.drifts()), 0.3)
        self.changed_by_fix("bed.tscn")
        self.assertLess(max(self.drifts()), 0.03)

    def test_meshes_that_were_their_own_collision_import_with_their_new_pieces(self):
        for file, name, mesh in (("fixed", "Bed-convcol", "Bed-convcol"), ("by_mesh", "Bed", "Bed-convcol"), ("moving", "Bed-rigid", "Bed")):
            (self.game / f"{file}.gltf").write_text(gltf_of(BED, [name], mesh))
        self.changed_by_fix("fixed.gltf")
        self.assertEqual(self.faults(), [])
        pieces = [["StaticBody3D", 1], ["StaticBody3D", 1], 1]
        self.assertEqual(self.ask_godot(BODIES, "fixed.gltf", "by_mesh.gltf", "moving.gltf", imports=True),
                         {"fixed.gltf": pieces, "by_mesh.gltf": pieces, "moving.gltf": [["RigidBody3D", 2], 1]})

    def test_a_model_that_godot_exported_has_its_top_node_as_its_root(self):
        model = json.loads(gltf_of(BED, ["Bed", "Second"]))
        model["nodes"][0] |= {"scale": [3, 3, 3], "translation": [0, 1, 0], "children": [1]}
        model |= {"scenes": [{"nodes": [0]}], "extensionsUsed": ["GODOT_single_root"]}
        (self.game / "bed.gltf").write_text(json.dumps(model))
        [(centre, size)] = self.ask_godot(SAVE, "bed.gltf", imports=True)
        [collider] = self.colliders("text.tscn")
        self.assert_spans(collider, centre, size)

    def test_what_godot_saves_reads_as_godot_has_it(self):
        shutil.copy(FIXTURES / "props/bed_swallows_mattress.fbx", self.game / "bed.fbx")
        theirs = self.ask_godot(SAVE, "bed.fbx", imports=True)
        for file in ("text.tscn", "plain.scn", "packed.scn"):
            ours = sorted(self.colliders(file), key=lambda collider: collider["max"][0])
            self.assertEqual(len(ours), len(theirs))
            for collider, (centre, size) in zip(ours, sorted(theirs, key=lambda bounds: bounds[1][0])):
                self.assert_spans(collider, centre, size)


if __name__ == "__main__":
    if not GODOT:
        print("Skipped: HULLCHECK_GODOT is not set.")
        sys.exit(SKIPPED)
    unittest.main()
