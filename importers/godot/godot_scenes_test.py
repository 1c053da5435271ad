"""Whole Godot projects, through the program. Usage: godot_scenes_test.py PROGRAM"""
import json
import math
import random
import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "fixtures"))
from editor_scenes import (BED, MATTRESS, ON_THE_BED, ORIGIN, ROUND_THE_BED, GodotScene, geometry_of, gltf_of, godot_prop,  # noqa: E402
                           obj_of, vector3)
from scene_checks import InAProject  # noqa: E402

TV = (ORIGIN, (1.1, 0.65, 0.08))
PLATE = (ORIGIN, (1.1, 0.65, 0.02))
CRATE = (ORIGIN, (1, 1, 1))


class InGodotProject(InAProject):
    def setUp(self):
        super().setUp()
        self.save("project.godot", "config_version=5\n")

    def save(self, file, content):
        (self.game / file).parent.mkdir(exist_ok=True)
        (self.game / file).write_bytes((content if isinstance(content, str) else content.text()).encode())

    def save_bedroom(self, **mattress):
        self.save("bed.tscn", godot_prop("Bed", "StaticBody3D", BED, [ROUND_THE_BED]))
        self.save("mattress.tscn", godot_prop("Mattress", "RigidBody3D", [MATTRESS], [MATTRESS]))
        room = GodotScene("Room")
        room.node("Bed", "bed.tscn")
        room.node("Mattress", "mattress.tscn", ON_THE_BED, **mattress)
        self.save("room.tscn", room)


class Reading(InGodotProject):
    def test_each_version_has_its_own_defaults(self):
        sizes = {5: {"Box": (1, 1, 1), "Sphere": (1, 1, 1), "Capsule": (1, 2, 1), "Cylinder": (1, 2, 1)},
                 4: {"Box": (2, 2, 2), "Sphere": (2, 2, 2), "Capsule": (2, 2, 3), "Cylinder": (2, 2, 2)}}
        for version, by_kind in sizes.items():
            self.save("project.godot", f"config_version={version}\n")
            for kind, size in by_kind.items():
                ending, number = ("3D", '"1"') if version == 5 else ("", "1")
                self.save("a.tscn", f'[gd_scene format={version - 2}]\n\n[sub_resource type="{kind}Shape{ending}" id={number}]\n\n'
                                    f'[node name="A" type="StaticBody{ending}"]\n\n'
                                    f'[node name="S" type="CollisionShape{ending}" parent="."]\nshape = SubResource( {number} )\n')
                self.assert_spans(self.colliders("a.tscn")[0], ORIGIN, size)

    def test_inherited_scenes_and_overrides_apply_in_order(self):
        self.save("crate.tscn", godot_prop("Crate", "RigidBody3D", [], [CRATE]))
        tall = GodotScene("Tall", "crate.tscn", freeze="true")
        tall.node("Shape", shape=tall.resource("BoxShape3D", size=vector3((1, 3, 1))))
        self.save("tall.tscn", tall)
        level = GodotScene("Level")
        level.node("Tall", "tall.tscn", (4, 0, 0))
        level.node("Tall/Shape", at=(0, 1.5, 0))
        self.save("level.tscn", level)
        [collider] = self.colliders("level.tscn")
        self.assert_spans(collider, (4, 1.5, 0), (1, 3, 1))
        self.assertEqual(collider["role"], "static")

    def test_a_model_gets_collision_from_its_import_settings(self):
        self.save("crate.gltf", gltf_of([CRATE], ["Crate"]))
        self.save("crate.gltf.import", '[params]\n\nnodes/root_scale=2.0\n_subresources={\n"nodes": {\n"PATH:Crate": {\n'
                                       '"generate/physics": true,\n"physics/body_type": 1,\n"physics/shape_type": 1\n}\n}\n}\n')
        level = GodotScene("Level")
        level.node("Crate", "crate.gltf")
        self.save("level.tscn", level)
        [collider] = self.colliders("level.tscn")
        self.assert_spans(collider, ORIGIN, (2, 2, 2))
        self.assertEqual(collider["role"], "dynamic")

    def test_the_top_node_of_a_model_that_godot_exported_is_the_scenes_root(self):
        model = json.loads(gltf_of([CRATE], ["Crate"]))
        model["nodes"][0]["scale"] = [100, 100, 100]
        self.save("crate.gltf", json.dumps({**model, "extensionsUsed": ["GODOT_single_root"]}))
        scene = GodotScene("Crate", "StaticBody3D")
        scene.node("Art", "crate.gltf", (0, 2, 0))
        scene.box("Shape", ((0, 2, 0), CRATE[1]))
        self.save("crate.tscn", scene)
        self.assert_spans(self.report("inspect")["crate.tscn"]["bodies"][0]["render"], (0, 2, 0), CRATE[1])

    def test_a_grid_maps_item_is_reported_once(self):
        shape = 'SubResource("1"), Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0)'
        self.save("tiles.tres", '[gd_resource type="MeshLibrary" format=3]\n\n[sub_resource type="BoxShape3D" id="1"]\n\n[resource]\n'
                                f'item/0/name = "Wall"\nitem/0/shapes = [{shape}, {shape}]\n')
        level = GodotScene("Level")
        level.node("Grid", "GridMap", mesh_library=level.uses("tiles.tres", "MeshLibrary"),
                   data='{\n"cells": PackedInt32Array(0, 0, 0, 1, 0, 0, 2, 0, 0)\n}')
        self.save("level.tscn", level)
        self.assertEqual(self.faults(), ["tiles.tres duplicate-collider"])
        self.assertEqual(self.report("audit")["tiles.tres"]["findings"][0]["uses"], 3)
        self.assert_spans(self.colliders("level.tscn")[-1], (5, 1, 1), (1, 1, 1))

    def test_bad_scenes_say_what_is_wrong(self):
        sound = godot_prop("Crate", "StaticBody3D", [], [CRATE]).text()
        for text, cause in [(sound.replace("[node", "<<<<<<< HEAD\n[node", 1), "merge marker"), (sound[:-12], "line"),
                            (sound.replace('SubResource("BoxShape3D_1")', 'SubResource("gone")'), "gone"),
                            (GodotScene("A", "missing.tscn").text(), "missing.tscn"), (GodotScene("A", "a.tscn").text(), "places itself")]:
            self.save("a.tscn", text)
            self.assertIn(cause, self.refusal("a.tscn"))

    def test_a_missing_model_leaves_the_scene_partly_checked(self):
        self.save("a.tscn", GodotScene("A", "gone.glb"))
        self.assertIn("gone.glb", self.unchecked("a.tscn"))

    def test_generated_and_ignored_folders_are_passed_over(self):
        for file in (".godot/a.tscn", "raw/a.tscn", "raw/.gdignore"):
            self.save(file, "nonsense")
        self.save("b.tscn", GodotScene("B"))
        self.assertEqual(list(self.report("audit")), ["b.tscn"])


class Judging(InGodotProject):
    def test_each_fault_is_on_the_file_that_makes_it(self):
        self.save_bedroom()
        self.assertEqual(self.faults(), ["bed.tscn full-bounds-box", "room.tscn swallowed-body"])
        [finding] = self.report("audit")["room.tscn"]["findings"]
        self.assertEqual(finding["body"], "Room/Mattress")
        self.assertIn('name="Mattress"', (self.game / "room.tscn").read_text().splitlines()[finding["line"] - 1])
        self.assertIn(f"line={finding['line']}", self.hullcheck("audit", ".", "--format", "github").stdout)
        results = json.loads(self.hullcheck("audit", ".", "--format", "sarif").stdout)["runs"][0]["results"]
        self.assertEqual(results[0]["locations"][0]["physicalLocation"]["region"]["startLine"], finding["line"])

    def test_what_masks_keep_apart_or_is_frozen_is_not_swallowed(self):
        for properties in ({"collision_mask": 2}, {"freeze": "true"}, {f"axis_lock_linear_{axis}": "true" for axis in "xyz"}):
            self.save_bedroom(**properties)
            self.assertEqual(self.faults(), ["bed.tscn full-bounds-box"])

    def test_the_cache_follows_an_instanced_scene(self):
        self.save_bedroom()
        self.assertEqual(len(self.faults()), 2)
        self.save("bed.tscn", godot_prop("Bed", "StaticBody3D", BED, BED))
        self.assertEqual(self.faults(), [])

    def test_a_crowd_in_one_box_is_one_finding(self):
        self.save("bed.tscn", godot_prop("Bed", "StaticBody3D", BED, [ROUND_THE_BED]))
        self.save("book.tscn", godot_prop("Book", "RigidBody3D", [(ORIGIN, (0.2,) * 3)], [(ORIGIN, (0.2,) * 3)]))
        room = GodotScene("Room")
        room.node("Bed", "bed.tscn")
        for i in range(6):
            room.node(f"Book{i}", "book.tscn", (0, 0.41, 0.25 * i - 0.7))
        self.save("room.tscn", room)
        [finding] = self.report("audit")["room.tscn"]["findings"]
        self.assertEqual(finding["measured"]["count"], 6)
        self.hullcheck("audit", ".", "--write-baseline", "known.json")
        self.assertEqual(self.hullcheck("audit", ".", "--baseline", "known.json").returncode, 0)

    def test_a_group_that_was_duplicated_and_never_moved_is_one_finding(self):
        self.save("crate.tscn", godot_prop("Crate", "StaticBody3D", [CRATE], [CRATE]))
        room = GodotScene("Room")
        for i in range(10):
            room.node(f"Crate{i}", "crate.tscn", (2 * (i % 5), 0, 0))
        self.save("room.tscn", room)
        [finding] = self.report("audit")["room.tscn"]["findings"]
        self.assertIn("The same is true of 4 other bodies", finding["message"])

    def test_scenes_that_squash_a_prop_alike_share_one_finding(self):
        self.save("crate.tscn", godot_prop("Crate", "RigidBody3D", [CRATE], [CRATE]))
        for name in ("a", "b"):
            level = GodotScene("Level")
            level.node("Crate", "crate.tscn", transform="Transform3D(1, 0, 0, 0, 0.01, 0, 0, 0, 1, 0, 0, 0)")
            self.save(f"{name}.tscn", level)
        self.assertEqual(self.faults(), ["a.tscn scaled-body"])
        self.assertEqual(self.report("audit")["a.tscn"]["findings"][0]["uses"], 2)

    def test_what_is_meant_stays_quiet(self):
        rug = (ORIGIN, (2, 0.01, 3))
        self.save("rug.tscn", godot_prop("Rug", "StaticBody3D", [rug], [rug]))
        self.save("floor.tscn", godot_prop("Floor", "StaticBody3D", [(ORIGIN, (9, 0, 9))], [(ORIGIN, (9, 0, 9))]))
        template = godot_prop("Pickup", "RigidBody3D", [CRATE], [])
        template.node("Shape", "CollisionShape3D")
        self.save("template.tscn", template)
        self.save("player.tscn", godot_prop("Player", "CharacterBody3D", BED, [(ORIGIN, (0.5, 1.8, 0.5)), (ORIGIN, (0.4, 1, 0.4))]))
        self.save("calf.gd", "func grow():\n\t$Shape1.disabled = true\n")
        calf = godot_prop("Calf", "RigidBody3D", [], [CRATE, (ORIGIN, (0.5, 0.5, 0.5))], script='ExtResource("1")')
        calf.uses("calf.gd", "Script")
        self.save("calf.tscn", calf)
        doll = GodotScene("Doll")
        for name in ("Hip", "Thigh"):
            doll.node(name, "RigidBody3D")
            doll.box(f"{name}/Shape", CRATE)
        doll.node("Joint", "PinJoint3D", node_a='NodePath("../Hip")', node_b='NodePath("../Thigh")')
        self.save("doll.tscn", doll)
        self.assertEqual(self.faults(), [])

    def test_a_model_that_a_scene_gives_collision_does_not_lack_it(self):
        for name in ("used", "unused"):
            self.save(f"{name}.gltf", gltf_of([CRATE], ["Crate"]))
        crate = godot_prop("Crate", "StaticBody3D", [], [CRATE])
        crate.node("Model", "used.gltf")
        self.save("crate.tscn", crate)
        self.assertEqual([name for name, file in self.report("audit").items() if file["findings"]], ["unused.gltf"])

    def test_the_hook_stops_a_faulty_scene(self):
        self.save_bedroom()
        for command in (["init"], ["add", "."]):
            self.run_here("git", *command)
        self.hullcheck("hook", "install")
        (self.game / ".git/hooks/pre-commit").chmod(0o755)  # The Windows program has no need to.
        done = self.run_here("git", "-c", "user.name=a", "-c", "user.email=a@example.com", "commit", "-m", "a")
        self.assertNotEqual(done.returncode, 0)
        self.assertIn("swallowed-body", done.stdout + done.stderr)


class Intent(InGodotProject):
    """What a scene says about a body decides whether its geometry is a fault, and whether a fix is a guess."""

    def scripted(self, kind, art, collision, source="extends Node3D\n"):
        self.save("prop.gd", source)
        scene = godot_prop("Prop", kind, art, collision)
        scene.nodes[0] += f"script = {scene.uses('prop.gd', 'Script')}\n"
        return scene

    def test_a_scripted_counter_may_have_its_box_where_the_player_aims(self):
        raised, stray = ((0, 0.45, 0), CRATE[1]), ((5, 0, 0), CRATE[1])
        self.save("prop.tscn", godot_prop("Prop", "StaticBody3D", [CRATE], [raised]))
        self.assertEqual(self.faults(), ["prop.tscn misaligned-collider"])
        self.save("prop.tscn", self.scripted("StaticBody3D", [CRATE], [raised]))
        self.assertEqual(self.faults(), [])
        self.save("prop.tscn", self.scripted("StaticBody3D", [CRATE], [stray]))
        self.assertEqual(self.faults(), ["prop.tscn misaligned-collider"])
        self.assertEqual(self.changed_by_fix("prop.tscn"), [])
        self.assertIn("has a script", self.fixes()[0]["reason"])

    def test_a_laser_sight_is_not_art_but_a_pole_is(self):
        gun = ((0, 0, 0), (0.1, 0.2, 1))
        for width, length in ((0.01, 1), (0.1, 10.5)):
            scene = godot_prop("Gun", "RigidBody3D", [gun], [gun])
            scene.art("Sight", [((0, 0, 5), (width, width, 10))])
            self.save("gun.tscn", scene)
            render = self.report("inspect")["gun.tscn"]["bodies"][0]["render"]
            self.assert_spans(render, (0, 0, (length - 1) / 2), (0.1, 0.2, length))

    def test_a_body_whose_script_changes_its_layers_at_the_start_may_overlap(self):
        self.save("crate.tscn", godot_prop("Crate", "StaticBody3D", [CRATE], [CRATE]))
        room = GodotScene("Room")
        room.node("Crate", "crate.tscn")
        room.node("Key", "key.tscn")
        self.save("room.tscn", room)
        key = [(ORIGIN, (0.2, 0.2, 0.2))]
        for function, faults in (("pick_up", ["room.tscn swallowed-body"]), ("_ready", [])):
            self.save("key.tscn", self.scripted("RigidBody3D", key, key, f"func {function}():\n\tcollision_mask = 0\n"))
            self.assertEqual(self.faults(), faults)

    def test_a_body_that_is_left_at_the_origin_for_a_script_to_take_may_overlap(self):
        self.save("key.tscn", godot_prop("Key", "RigidBody3D", [CRATE], [CRATE]))
        for at, faults in ((None, []), ((0, 0.1, 0), ["room.tscn swallowed-body"])):
            room = self.scripted("StaticBody3D", [CRATE], [CRATE])
            room.nodes[0] = room.nodes[0].replace("]", ' node_paths=PackedStringArray("held")]', 1) + 'held = NodePath("Key")\n'
            room.node("Key", "key.tscn", at, top_level="true")
            self.save("room.tscn", room)
            self.assertEqual(self.faults(), faults)

    def test_a_sealed_doorway_is_opened_only_when_asked(self):
        wall = [((x, 1.5, 0), (1, 3, 0.2)) for x in (-1, 1)] + [((0, 2.6, 0), (1, 0.8, 0.2))]
        self.save("wall.tscn", godot_prop("Wall", "StaticBody3D", wall, [((0, 1.5, 0), (3, 3, 0.2))]))
        self.assertEqual(len(self.faults()), 1)
        self.assertEqual(self.changed_by_fix("wall.tscn"), [])
        self.assertIn("opens a doorway", self.fixes()[0]["reason"])

    def test_other_guesses_are_only_offered(self):
        walls = [((x, 0, 0), (0.1, 0.5, 0.5)) for x in (-0.3, 0, 0.3)]
        grid = [((x, y, 0), (0.05, 0.05, 0.5)) for x in (-0.8, -0.4, 0, 0.4, 0.8) for y in (0.25, 0.75, 1.25, 1.75)]
        grid += [((0, y, 0), (2, 0.05, 0.5)) for y in (0, 0.5, 1, 1.5)]
        for scene, doubt in ((godot_prop("Water", "StaticBody3D", [(ORIGIN, (3, 1, 3))], [((0, -1, 0), (3, 1, 3))]), "sunk or raised"),
                             (godot_prop("Cup", "RigidBody3D", [CRATE], [CRATE, *walls]), "outer one"),
                             (godot_prop("Rack", "StaticBody3D", grid, [((0, 0.875, 0), (2, 1.8, 0.5))]), "colliders to the scene")):
            self.save("prop.tscn", scene)
            self.assertEqual(self.changed_by_fix("prop.tscn"), [], doubt)
            self.assertIn(doubt, self.fixes()[0]["reason"])

    def test_a_box_on_a_bookcase_is_there_for_its_doors_too(self):
        shelves = [((0, y, 0), (1, 0.03, 0.4)) for y in (0.015, 0.6, 1.2, 1.785)] + [((x, 0.9, 0), (0.03, 1.8, 0.4)) for x in (-0.485, 0.485)]
        for doors, faults in (([], ["case.tscn full-bounds-box"]), ([((x, 0.9, 0.19), (0.5, 1.8, 0.02)) for x in (-0.25, 0.25)], [])):
            scene = GodotScene("Case")
            scene.node("Body", "StaticBody3D")
            scene.art("Body/Art", shelves)
            scene.box("Body/Shape", ((0, 0.9, 0), (1, 1.8, 0.4)))
            scene.art("Door", doors)
            self.save("case.tscn", scene)
            self.assertEqual(self.faults(), faults)

    def test_the_shards_of_a_broken_object_may_overlap(self):
        for count, faults in ((2, ["broken.tscn start-penetration"]), (4, [])):
            scene = GodotScene("Broken")
            for i in range(count):
                piece = (ORIGIN, (1, 1 + i / 10, 1))
                points = ", ".join(str(number) for point in geometry_of([piece])[0] for number in point)
                scene.node(f"Piece{i}", "RigidBody3D", (0.7 * i, 0, 0))
                scene.art(f"Piece{i}/Art", [piece])
                hull = scene.resource("ConvexPolygonShape3D", points=f"PackedVector3Array({points})")
                scene.node(f"Piece{i}/Shape", "CollisionShape3D", shape=hull)
            self.save("broken.tscn", scene)
            self.assertEqual(self.faults(), faults)

    def test_a_thin_dish_needs_ccd_and_is_not_thickened_unasked(self):
        dish = [(ORIGIN, (0.25, 0.01, 0.25))]
        self.save("dish.tscn", godot_prop("Dish", "RigidBody3D", dish, dish))
        self.assertEqual([finding["severity"] for finding in self.report("audit")["dish.tscn"]["findings"]], ["warning"])
        self.assertEqual(self.changed_by_fix("dish.tscn"), [])
        self.assertIn("CCD", self.fixes()[0]["reason"])
        self.save("dish.tscn", godot_prop("Dish", "RigidBody3D", dish, dish, continuous_cd="true"))
        self.assertEqual(self.faults(), [])

    def test_what_harms_nothing_is_no_fault(self):
        walls = [((side * 0.24, 0.3, 0), (0.02, 0.6, 0.5)) for side in (-1, 1)] + [((0, 0.3, side * 0.24), (0.5, 0.6, 0.02)) for side in (-1, 1)]
        lintel = [((side * 4, 3, 0), (6, 6, 1)) for side in (-1, 1)] + [((0, 5.5, 0), (2, 1, 1))]
        frame = [((x, 2.3, 0), (0.2, 4.6, 0.5)) for x in (-1.1, 1.1)] + [((0, y, 0), (2.4, 0.2, 0.5)) for y in (0.1, 4.5)]
        table = [((0, 0.775, 0), (1.6, 0.05, 0.9))] + [((x, 0.375, z), (0.06, 0.75, 0.06)) for x in (-0.77, 0.77) for z in (-0.42, 0.42)]
        posts = [((x, 1.4, z), (0.1, 2.8, 0.1)) for x in (-1.5, 1.5) for z in (-1, 1)]
        for name, kind, art, collision, properties in (
                ("Bin", "StaticBody3D", [((0, 0.01, 0), (0.5, 0.02, 0.5)), *walls], [((0, 0.3, 0), (0.5, 0.6, 0.5))], {}),
                ("Oven", "StaticBody3D", [((0, y, 0), (0.5, 0.02, 0.5)) for y in (0.01, 0.59)] + walls[:3], [((0, 0.3, 0), (0.5, 0.6, 0.5))], {}),
                ("Window", "StaticBody3D", frame, [((0, 2.3, 0), (2.4, 4.6, 0.5))], {}),
                ("Case", "StaticBody3D", [((0, 1, 0), (3, 2, 3))], [((0, y, 0), (3, 0.02, 3)) for y in (0.01, 1.99)], {}),
                ("Ceiling", "StaticBody3D", [(ORIGIN, (73, 0.15, 96))], [(ORIGIN, (66, 0.15, 96))], {}),
                ("Ground", "StaticBody3D", [(ORIGIN, (100, 0.2, 100))], [(ORIGIN, (10, 0.2, 10))], {}),
                ("Group", "StaticBody3D", [((24, 0, 0), (3, 4, 8))], [CRATE], {}),
                ("Table", "StaticBody3D", table, [((0, 0.4, 0), (1.6, 0.8, 0.9))], {}),
                ("Guard", "StaticBody3D", [((0, 1, 0), (200, 2, 1))], [((0, 3, 0), (200, 6, 1))], {}),
                ("Mat", "StaticBody3D", [((0, 0.03, 0), (0.9, 0.06, 0.6))], [((0, 0.053, 0), (0.9, 0.013, 0.6))], {}),
                ("Lintel", "StaticBody3D", lintel, lintel[:2], {}),
                ("Stack", "StaticBody3D", [((0, 1.2, 0), (3.1, 2.4, 2.1)), *posts], [((0, 1.2, 0), (3.1, 2.4, 2.1))], {}),
                ("Level", "StaticBody3D", [], [(ORIGIN, (20, 2, 20)), CRATE], {}),
                ("Player", "CharacterBody3D", [], [CRATE, CRATE], {}),
                ("Drone", "RigidBody3D", [CRATE], [], {"gravity_scale": 0})):
            self.save(f"{name}.tscn", godot_prop(name, kind, art, collision, **properties))
        self.assertEqual(self.faults(), [])


class Generating(InGodotProject):
    def test_a_body_without_shapes_gets_them(self):
        self.save("bed.tscn", godot_prop("Bed", "RigidBody3D", BED, []))
        self.hullcheck("generate", ".", "--write")
        self.assertEqual([collider["role"] for collider in self.colliders("bed.tscn")], ["dynamic"] * 2)
        self.assertEqual(self.faults(), [])

    def test_each_mesh_of_a_scene_without_physics_gets_a_static_body_through_a_plan(self):
        self.save("bed.tscn", godot_prop("Bed", "Node3D", BED, []))
        before = (self.game / "bed.tscn").read_text()
        self.hullcheck("generate", ".", "--plan", "../plan.json")
        self.assertEqual(self.hullcheck("apply", "../plan.json").returncode, 0)
        self.assertEqual((self.game / "bed.tscn").read_text().count('type="StaticBody3D"'), 2)
        self.assertEqual(len(self.colliders("bed.tscn")), 2)
        self.assertEqual(self.report("generate", "--replace")["bed.tscn"]["fixes"], [])
        self.hullcheck("undo")
        self.assertEqual((self.game / "bed.tscn").read_text(), before)


class Fixing(InGodotProject):
    def test_thickening_changes_one_line_and_keeps_line_ends(self):
        self.save("tv.tscn", godot_prop("TV", "RigidBody3D", [TV], [PLATE]).text().replace("\n", "\r\n"))
        self.assertEqual(self.changed_by_fix("tv.tscn"), ["- size = Vector3(1.1, 0.65, 0.02)\r", "+ size = Vector3(1.1, 0.65, 0.08)\r"])

    def test_a_later_fix_gives_the_line_that_its_finding_has_in_the_saved_file(self):
        scene = GodotScene("Shop")
        for i, name in enumerate(("Left", "Right")):
            scene.node(name, "RigidBody3D", (3 * i, 0, 0))
            scene.art(f"{name}/Art", [(ORIGIN, (1 + i, 0.65, 0.08))])
            for shape in ("Shape", "Copy"):
                scene.box(f"{name}/{shape}", (ORIGIN, (1 + i, 0.65, 0.02)))
        self.save("shop.tscn", scene)
        lines = scene.text().splitlines()
        answers = [fix["answers"][0] for fix in self.fixes() if fix["rule"] == "thin-plate"]
        self.assertEqual(len(answers), 2)
        for answer in answers:
            self.assertRegex(lines[answer["line"] - 1], f'type="CollisionShape3D" parent="{Path(answer["body"]).name}"')

    def test_a_shared_shape_is_copied_before_it_is_changed(self):
        scene = godot_prop("TV", "RigidBody3D", [TV], [])
        shape = scene.box("Shape", PLATE)
        scene.node("Screen", "Area3D")
        scene.node("Screen/Shape", "CollisionShape3D", shape=shape)
        self.save("tv.tscn", scene)
        self.changed_by_fix("tv.tscn")
        self.assertEqual([round(each["max"][2], 3) for each in self.colliders("tv.tscn")], [0.04, 0.01])

    def test_a_shape_in_a_file_of_its_own_is_left_alone(self):
        shape = '[gd_resource type="BoxShape3D" format=3]\n\n[resource]\nsize = Vector3(1.1, 0.65, 0.02)\n'
        self.save("plate.tres", shape)
        scene = godot_prop("TV", "RigidBody3D", [TV], [])
        scene.node("Shape", "CollisionShape3D", shape=scene.uses("plate.tres", "Shape3D"))
        self.save("tv.tscn", scene)
        self.assertEqual(self.changed_by_fix("plate.tres"), [])
        self.assertEqual(self.faults(), [])

    def test_a_split_frees_the_mattress_and_can_be_undone(self):
        self.save_bedroom()
        before = {file: file.read_bytes() for file in self.game.glob("*.tscn")}
        self.assertEqual(self.changed_by_fix("room.tscn"), [])
        self.assertEqual(self.faults(), [])
        self.assertEqual(self.fixes(), [])
        self.hullcheck("undo")
        self.assertEqual({file: file.read_bytes() for file in before}, before)

    def test_hulls_go_inline(self):
        self.save("wedge.obj", obj_of([CRATE]).replace("v 0.5 0.5 ", "v -0.2 0.5 "))
        scene = GodotScene("Wedge", "RigidBody3D")
        scene.node("Art", "MeshInstance3D", mesh=scene.uses("wedge.obj", "ArrayMesh"))
        self.save("wedge.tscn", scene)
        self.assertIn("ConvexPolygonShape3D", "".join(self.changed_by_fix("wedge.tscn", "--select", "missing-collision")))

    def test_a_shape_that_a_script_names_is_only_switched_off_and_only_when_asked(self):
        self.save("crate.gd", "func _ready():\n\t$Shape1.disabled = true\n")
        scene = godot_prop("Crate", "RigidBody3D", [CRATE], [CRATE, CRATE], script='ExtResource("1")')
        scene.uses("crate.gd", "Script")
        self.save("crate.tscn", scene)
        [fix] = self.fixes()
        self.assertEqual(fix["state"], "offered")
        self.assertIn("crate.gd", fix["reason"])

    def test_a_rod_stays_round(self):
        scene = godot_prop("Cue", "RigidBody3D", [(ORIGIN, (0.05, 1.4, 0.05))], [])
        scene.node("Shape", "CollisionShape3D", shape=scene.resource("CylinderShape3D", radius=0.004, height=1.4))
        self.save("cue.tscn", scene)
        self.assertEqual(self.changed_by_fix("cue.tscn", "--select", "thin-rod"), ["- radius = 0.004", "+ radius = 0.02"])

    def test_a_fix_is_right_in_any_frame(self):
        draw = random.Random(1)
        for _ in range(8):
            angle, scale = draw.uniform(0, 6.28), draw.uniform(0.8, 1.2)
            c, s = scale * math.cos(angle), scale * math.sin(angle)
            place = ", ".join(str(draw.uniform(-50, 50)) for _ in range(3))
            scene = GodotScene("Level")
            scene.node("Bed", "StaticBody3D", transform=f"Transform3D({c}, 0, {s}, 0, {scale}, 0, {-s}, 0, {c}, {place})")
            scene.art("Bed/Art", BED)
            scene.box("Bed/Shape", ROUND_THE_BED)
            self.save("level.tscn", scene)
            self.changed_by_fix("level.tscn", "--no-sim")
            volume = sum(each["volume"] for each in self.colliders("level.tscn"))
            self.assertAlmostEqual(volume / scale ** 3, sum(math.prod(size) for _, size in BED), delta=0.06)

    def test_a_box_on_one_part_that_is_there_for_its_neighbours_too_is_left_alone(self):
        scene = GodotScene("Row")
        scene.node("Bed", "StaticBody3D")
        scene.art("Bed/Art", BED)
        (x, y, z), (width, height, depth) = ROUND_THE_BED
        scene.box("Bed/Shape", ((x + width / 2, y, z), (2 * width, height, depth)))
        self.save("row.tscn", scene)
        self.assertEqual(self.faults(), ["row.tscn full-bounds-box"])
        scene.art("Wardrobe", [((x + width, y, z), (width, height, depth))])
        self.save("row.tscn", scene)
        self.assertEqual(self.faults(), [])
        self.assertEqual(self.changed_by_fix("row.tscn"), [])

    def test_a_model_keeps_the_imported_nodes_that_a_scene_changes(self):
        self.save("bed.gltf", gltf_of(BED, ["Bed-convcol"]))
        level = GodotScene("Level")
        level.node("Model", "bed.gltf")
        self.save("level.tscn", level)
        self.assertEqual([fix["state"] for fix in self.fixes()], ["accepted"])
        level.node("Model/Bed/StaticBody3D/CollisionShape3D", shape=level.resource("BoxShape3D"))
        self.save("level.tscn", level)
        self.assertEqual(self.changed_by_fix("bed.gltf"), [])
        self.assertIn("their paths would change", self.report("fix")["bed.gltf"]["fixes"][0]["reason"])

    def test_a_mesh_that_others_get_their_collision_from_keeps_its_name(self):
        self.save("beds.gltf", gltf_of(BED, ["A", "B"], "Bed-convcol"))
        self.assertEqual(self.changed_by_fix("beds.gltf"), [])
        self.assertIn("would lose it", self.fixes()[0]["reason"])


if __name__ == "__main__":
    unittest.main()
