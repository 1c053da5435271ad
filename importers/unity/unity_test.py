"""Whole Unity projects, through the program. Usage: unity_test.py PROGRAM"""
import math
import random
import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "fixtures"))
from editor_scenes import (BED, CUBE, MATTRESS, ON_THE_BED, ONES, ORIGIN, QUAD, ROUND_THE_BED, SPHERE, UnityFile, link,  # noqa: E402
                           model_settings, obj_of, save_asset, unity_project, unity_prop)
from scene_checks import InAProject  # noqa: E402

TV = (ORIGIN, (1.1, 0.65, 0.08))
PLATE = (ORIGIN, (1.1, 0.65, 0.02))
CRATE = (ORIGIN, ONES)
QUARTER_ABOUT_Y = (0, math.sqrt(0.5), 0, math.sqrt(0.5))


class InUnityProject(InAProject):
    def setUp(self):
        super().setUp()
        unity_project(self.game)

    def save(self, file, content, settings=""):
        save_asset(self.game, file, content.text() if isinstance(content, UnityFile) else content, settings)

    def save_bedroom(self, *mattress):
        self.save("Bed.prefab", unity_prop("Bed", BED, [ROUND_THE_BED]))
        self.save("Mattress.prefab", unity_prop("Mattress", [MATTRESS], [MATTRESS], moves=True))
        room = UnityFile()
        room.instance("Bed.prefab")
        room.instance("Mattress.prefab", mattress, ON_THE_BED)
        self.save("Room.unity", room)

    def save_mesh_prop(self, obj, convex=0):
        self.save("Prop.obj", obj, model_settings("default"))
        prefab = UnityFile()
        root = prefab.game_object("Prop")
        prefab.draw(root, link(4300000, "Prop.obj"))
        prefab.collider(root, "MeshCollider", m_Convex=convex, m_Mesh=link(4300000, "Prop.obj"))
        prefab.rigidbody(root)
        self.save("Prop.prefab", prefab)


class Generating(InUnityProject):
    def test_a_prefab_without_physics_gets_boxes_and_a_level_none(self):
        self.save("Bed.prefab", unity_prop("Bed", BED, []))
        self.save("Level.unity", unity_prop("Bed", BED, []))
        self.hullcheck("generate", ".", "--write")
        self.assertEqual([collider["kind"] for collider in self.colliders("Bed.prefab")], ["box"] * 2)
        self.assertEqual(self.colliders("Level.unity"), [])
        self.assertEqual(self.faults(), [])

    def test_a_ball_gets_a_sphere_in_place_of_its_box(self):
        prefab = unity_prop("Ball", [], [CRATE], moves=True)
        prefab.draw(100, SPHERE)
        self.save("Ball.prefab", prefab)
        self.hullcheck("generate", ".", "--replace", "--write")
        [ball] = self.colliders("Ball.prefab")
        self.assertEqual(ball["kind"], "sphere")
        self.assert_spans(ball, ORIGIN, ONES)


class Reading(InUnityProject):
    def test_primitives_scale_by_unitys_rules_and_x_is_reversed(self):
        prefab = UnityFile()
        root = prefab.game_object("Root", at=(5, 0, 0), scale=(1, 2, 3), turn=QUARTER_ABOUT_Y)
        prefab.box(root, ((0, 0, 1), (-1, 1, 1)))
        prefab.collider(root, "SphereCollider", m_Radius=0.5, m_Center=ORIGIN)
        prefab.collider(root, "CapsuleCollider", m_Radius=0.5, m_Height=2, m_Direction=2, m_Center=ORIGIN)
        prefab.box(root, CRATE, enabled=0)
        prefab.box(prefab.game_object("Off", root, active=0), CRATE)
        self.save("A.prefab", prefab)
        box, sphere, capsule = self.colliders("A.prefab")
        self.assert_spans(box, (-8, 0, 0), (3, 2, 1))
        self.assert_spans(sphere, (-5, 0, 0), (3, 3, 3))
        self.assert_spans(capsule, (-5, 0, 0), (6, 2, 2))

    def test_variants_and_nested_prefabs_apply_their_overrides_in_order(self):
        self.save("Crate.prefab", unity_prop("Crate", [], [CRATE, ((0, 5, 0), ONES)]))
        variant = UnityFile()
        inner = variant.instance("Crate.prefab", [(102, "m_Size.x", 2), (102, "m_Size.y", 2), (999, "m_Size.z", 9)], removed=[103])
        variant.rigidbody(variant.placeholder(inner, "Crate.prefab", 100))
        self.save("Variant.prefab", variant)
        scene = UnityFile()
        scene.instance("Variant.prefab", [(inner ^ 102, "m_Size.y", 3)], (0, 0, 7), root=inner ^ 101)
        self.save("Level.unity", scene)
        [collider] = self.colliders("Level.unity")
        self.assert_spans(collider, (0, 0, 7), (2, 3, 1))
        self.assertEqual(collider["role"], "dynamic")

    def test_a_model_prefab_has_hashed_ids_and_its_import_scale(self):
        self.save("Crate.obj", obj_of([((1, 0, 0), ONES)]),
                  "ModelImporter:\n  meshes:\n    globalScale: 2\n    addColliders: 1\n    fileIdsGeneration: 2\n")
        scene = UnityFile()
        scene.instance("Crate.obj", at=(0, 4, 0), root=-8679921383154817045)
        self.save("Level.unity", scene)
        self.assert_spans(self.colliders("Level.unity")[0], (2, 4, 0), (2, 2, 2))

    def test_a_mesh_is_moved_to_its_pivot_unless_it_has_only_a_scaling_pivot(self):
        prefab = UnityFile()
        prefab.collider(prefab.game_object("Prop"), "MeshCollider", m_Convex=1, m_Mesh=link(4300000, "Prop.fbx"))
        self.save("Prop.prefab", prefab)
        for pivots, height in ((["ScalingPivot", "RotationPivot"], 0), (["ScalingPivot"], 0.5)):
            properties = " ".join(f'P: "{name}","Vector3D","Vector","",0,50,0' for name in pivots)
            self.save("Prop.fbx", 'FBXHeaderExtension: { FBXVersion: 7400 }\nObjects: {\nGeometry: 1, "Geometry::", "Mesh" {\n'
                      'Vertices: *12 { a: 0,0,0,100,0,0,0,100,0,0,0,100 } PolygonVertexIndex: *12 { a: 0,2,-2,0,1,-4,0,3,-3,1,2,-4 } }\n'
                      f'Model: 2, "Model::Prop", "Mesh" {{ Properties70: {{ {properties} }} }}\n}}\nConnections: {{ C: "OO",2,0 C: "OO",1,2 }}\n',
                      model_settings("Prop"))
            self.assert_spans(self.colliders("Prop.prefab")[0], (0.5, height, 0.5), ONES)

    def test_names_come_through_as_people_write_them(self):
        for written, name in (('"\\uCE68\\uB300"', "침대"), ("침대", "침대"), ("'it''s: #1'", "it's: #1"), ('"a\\uD83D\\uDE00"', "a\ufffd\ufffd")):
            self.save("TV.prefab", unity_prop(written, [TV], [PLATE], moves=True))
            self.assertEqual(self.report("audit")["TV.prefab"]["findings"][0]["body"], name)
            self.assertEqual(len(self.changed_by_fix("Assets/TV.prefab", "--no-sim")), 2)

    def test_what_is_out_of_reach_has_its_own_message(self):
        self.save("Binary.prefab", bytes([0, 0, 1, 200, 0, 0, 40, 0, 0, 0, 0, 17]) + bytes(100))
        self.save("Pointer.prefab", "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n")
        for source, cause in (("Binary.prefab", "Force Text"), ("Pointer.prefab", "git lfs pull"), ("Elsewhere.prefab", "package")):
            scene = UnityFile()
            scene.instance(source)
            scene.box(scene.game_object("Wall"), CRATE)
            self.save("Level.unity", scene)
            self.assertIn(cause, self.unchecked("Level.unity"))
            self.assertEqual(len(self.colliders("Level.unity")), 1)
        self.assertIn("Force Text", self.unchecked("Binary.prefab"))
        self.assertIn("git lfs pull", self.unchecked("Pointer.prefab"))

    def test_bad_files_say_what_is_wrong(self):
        sound = unity_prop("Crate", [], [CRATE]).text()
        cycle = UnityFile()
        cycle.instance("A.prefab")
        for text, cause in [(sound.replace("--- !u!65", "<<<<<<< HEAD\n--- !u!65"), "merge marker"), (sound[:-9], "truncated"),
                            (sound.partition("--- !u!65")[0], "not in the file"), (sound.replace("&102", "&101"), "is used on line"),
                            (sound.replace("m_Father: {fileID: 0}", "m_Father: {fileID: 101}"), "own ancestor"),
                            (sound.replace("m_Size: {x: 1", "m_Size: {x: wide"), "'wide' is not a number"), (cycle.text(), "instance of itself")]:
            self.save("A.prefab", text)
            self.assertIn(cause, self.refusal("A.prefab"))

    def test_the_library_folder_is_passed_over(self):
        (self.game / "Library").mkdir()
        (self.game / "Library/A.prefab").write_text("nonsense")
        self.save("B.prefab", unity_prop("B", [], [CRATE]))
        self.assertEqual(list(self.report("audit")), ["B.prefab"])


class Judging(InUnityProject):
    def test_each_fault_is_on_the_file_that_makes_it(self):
        self.save_bedroom()
        self.assertEqual(self.faults(), ["Bed.prefab full-bounds-box", "Room.unity swallowed-body"])
        [finding] = self.report("audit")["Bed.prefab"]["findings"]
        self.assertEqual((self.game / "Assets/Bed.prefab").read_text().splitlines()[finding["line"] - 1], "--- !u!65 &102")

    def test_a_body_that_hangs_on_a_joint_needs_no_collider(self):
        prefab = UnityFile()
        hook = prefab.rigidbody(prefab.game_object("Hook"), kinematic=1)
        lantern = prefab.game_object("Lantern", 100)
        prefab.draw(lantern, CUBE)
        prefab.rigidbody(lantern)
        self.save("Lantern.prefab", prefab)
        self.assertEqual(self.faults(), ["Lantern.prefab missing-collision"])
        joint = prefab.component(lantern, "HingeJoint", m_EnableCollision=0)
        for hook_or_world in (hook, 0):
            prefab.objects[joint][1]["m_ConnectedBody"] = link(hook_or_world)
            self.save("Lantern.prefab", prefab)
            self.assertEqual(self.faults(), [])

    def test_the_layer_matrix_keeps_bodies_apart_and_the_cache_follows_it(self):
        self.save_bedroom((100, "m_Layer", 8))
        self.assertEqual(len(self.faults()), 2)
        rows = [0xFFFFFFFF ^ {0: 1 << 8, 8: 1}.get(layer, 0) for layer in range(32)]
        (self.game / "ProjectSettings/DynamicsManager.asset").write_text(
            "  m_LayerCollisionMatrix: " + b"".join(row.to_bytes(4, "little") for row in rows).hex() + "\n")
        self.assertEqual(self.faults(), ["Bed.prefab full-bounds-box"])

    def test_what_cannot_move_or_only_detects_is_not_swallowed(self):
        for override in ((103, "m_IsKinematic", 1), (103, "m_Constraints", 126), (102, "m_IsTrigger", 1)):
            self.save_bedroom(override)
            self.assertEqual(self.faults(), ["Bed.prefab full-bounds-box"])

    def test_what_is_meant_stays_quiet(self):
        scene = UnityFile()
        screen = scene.game_object("Screen", at=(0, 9, 0))
        scene.draw(screen, QUAD)
        scene.box(screen, (ORIGIN, (1, 1, 0)))
        scene.box(scene.game_object("Floor"), (ORIGIN, (50, 0, 50)))
        egg = scene.game_object("Egg", at=(9, 9, 0), scale=(1, 3, 0.4))
        scene.draw(egg, SPHERE)
        scene.collider(egg, "SphereCollider", m_Radius=0.5, m_Center=ORIGIN)
        scene.collider(scene.game_object("Filled in later"), "MeshCollider", m_Convex=0, m_Mesh=link(0))
        hip, thigh = (scene.game_object(name, at=(20, 5, 0)) for name in ("Hip", "Thigh"))
        for limb in (hip, thigh):
            scene.box(limb, CRATE)
        scene.rigidbody(thigh)
        scene.component(thigh, "HingeJoint", m_ConnectedBody=link(scene.rigidbody(hip)), m_EnableCollision=0)
        room = scene.game_object("Room", at=(-20, 5, 0), scale=(8, 4, 8))
        scene.collider(room, "MeshCollider", m_Convex=0, m_Mesh=CUBE)
        guest = scene.game_object("Guest", at=(-20, 3.5, 0))
        scene.box(guest, CRATE)
        scene.rigidbody(guest)
        self.save("Level.unity", scene)
        self.assertEqual(self.faults(), [])
        self.assertEqual(self.unchecked("Level.unity"), "")

    def test_a_rigid_body_needs_a_collider_from_its_prefab_or_from_the_scene(self):
        self.save("Can.prefab", unity_prop("Can", [CRATE], [], moves=True))
        self.assertEqual(self.faults(), ["Can.prefab missing-collision"])
        scene = UnityFile()
        scene.box(scene.placeholder(scene.instance("Can.prefab"), "Can.prefab", 100), CRATE)
        self.save("Level.unity", scene)
        self.assertEqual(self.faults(), [])

    def test_a_body_that_its_script_makes_kinematic_at_the_start_may_overlap(self):
        self.save_bedroom()
        mattress = unity_prop("Mattress", [MATTRESS], [MATTRESS], moves=True)
        mattress.component(100, "MonoBehaviour", m_Script=link(11500000, "Held.cs"))
        self.save("Mattress.prefab", mattress)
        for function, is_swallowed in (("Grab", True), ("Awake", False)):
            self.save("Held.cs", f"class Held {{\n  void {function}() {{\n    body.isKinematic = true;\n  }}\n}}\n")
            self.assertEqual("Room.unity swallowed-body" in self.faults(), is_swallowed)

    def test_a_thin_dish_with_ccd_is_no_fault(self):
        dish = [(ORIGIN, (0.25, 0.01, 0.25))]
        for mode, faults in ((0, ["Dish.prefab thin-plate"]), (2, [])):
            prefab = unity_prop("Dish", dish, dish)
            prefab.component(100, "Rigidbody", m_IsKinematic=0, m_CollisionDetection=mode)
            self.save("Dish.prefab", prefab)
            self.assertEqual(self.faults(), faults)

    def test_the_scenarios_run(self):
        self.save_bedroom()
        verdicts = {each["name"]: each["verdict"] for each in self.report("sim", "--scenario", "spawn")["Room.unity"]["scenarios"]}
        self.assertEqual(verdicts, {"spawn": "fail"})


class Fixing(InUnityProject):
    def test_thickening_changes_one_number_and_keeps_line_ends(self):
        self.save("TV.prefab", unity_prop("TV", [TV], [PLATE], moves=True).text().replace("\n", "\r\n"))
        self.assertEqual(self.changed_by_fix("Assets/TV.prefab"),
                         ["-   m_Size: {x: 1.1, y: 0.65, z: 0.02}\r", "+   m_Size: {x: 1.1, y: 0.65, z: 0.08}\r"])

    def test_removing_a_duplicate_gives_the_file_without_it(self):
        self.save("Crate.prefab", unity_prop("Crate", [], [CRATE, CRATE]))
        self.changed_by_fix("Assets/Crate.prefab")
        self.assertEqual((self.game / "Assets/Crate.prefab").read_text(), unity_prop("Crate", [], [CRATE]).text())

    def test_a_split_keeps_the_first_id_and_changes_only_the_prefab(self):
        self.save_bedroom()
        self.assertEqual(self.changed_by_fix("Assets/Room.unity"), [])
        self.assertEqual(self.faults(), [])
        self.assertEqual([each["kind"] for each in self.colliders("Bed.prefab")], ["box", "box"])
        self.assertIn("--- !u!65 &102\n", (self.game / "Assets/Bed.prefab").read_text())

    def test_a_fault_that_an_override_makes_is_fixed_in_the_override(self):
        self.save("TV.prefab", unity_prop("TV", [TV], [TV], moves=True))
        scene = UnityFile()
        scene.instance("TV.prefab", [(102, "m_Size.z", 0.02)])
        self.save("Level.unity", scene)
        self.assertEqual(self.changed_by_fix("Assets/Level.unity"), ["-       value: 0.02", "+       value: 0.08"])

    def test_pieces_are_added_to_an_instance_through_a_placeholder(self):
        self.save("Bed.prefab", unity_prop("Bed", BED, BED))
        scene = UnityFile()
        scene.instance("Bed.prefab", [(102, "m_Size.y", 1.1), (102, "m_Center.y", 0.55), (102, "m_Size.z", 2.1), (102, "m_Center.z", 0)],
                       removed=[103])
        self.save("Level.unity", scene)
        added = "\n".join(self.changed_by_fix("Assets/Level.unity"))
        self.assertIn("stripped", added)
        self.assertIn("addedObject", added)
        self.assertEqual((self.faults(), len(self.colliders("Level.unity"))), ([], 2))

    def test_a_collider_that_something_refers_to_is_not_removed(self):
        for holder in ("a script", "Level.unity"):
            prefab, scene = unity_prop("Crate", [], [CRATE, CRATE]), UnityFile()
            scene.instance("Crate.prefab", [] if holder == "a script" else [(103, "m_IsTrigger", 1)])
            prefab.component(100, "MonoBehaviour", sensor=link(103 if holder == "a script" else 0))
            self.save("Crate.prefab", prefab)
            self.save("Level.unity", scene)
            self.assertEqual(self.changed_by_fix("Assets/Crate.prefab"), [])
            self.assertIn(holder, self.fixes()[0]["reason"])

    def test_a_tagged_collider_is_not_redundant(self):
        prefab = unity_prop("Cart", [], [CRATE])
        rider = prefab.game_object("Rider", 100)
        prefab.objects[rider][1]["m_TagString"] = "Player"
        prefab.box(rider, (ORIGIN, (0.5, 0.5, 0.5)))
        prefab.rigidbody(100)
        self.save("Cart.prefab", prefab)
        self.assertEqual(self.faults(), [])

    def test_a_box_that_is_raised_above_its_mesh_is_only_offered_a_split(self):
        self.save("Bed.prefab", unity_prop("Bed", BED, [((0, 1, 0), (1.6, 2, 2.1))]))
        self.assertEqual([fix["state"] for fix in self.fixes()], ["offered"])

    def test_a_convex_mesh_only_needs_the_tick(self):
        self.save_mesh_prop(obj_of([CRATE]).replace("v 0.5 0.5 ", "v -0.2 0.5 "))
        self.assertEqual(self.changed_by_fix("Assets/Prop.prefab"), ["-   m_Convex: 0", "+   m_Convex: 1"])

    def test_a_mesh_collider_that_unity_ignores_is_not_brought_to_life_beside_a_box(self):
        self.save("Prop.obj", obj_of([CRATE]), model_settings("default"))
        prefab = unity_prop("Prop", [], [((0, 0.6, 0), ONES)], moves=True)
        prefab.collider(100, "MeshCollider", m_Convex=0, m_Mesh=link(4300000, "Prop.obj"))
        self.save("Prop.prefab", prefab)
        self.assertEqual(self.changed_by_fix("Assets/Prop.prefab"), [])
        self.assertIn("other colliders", self.fixes()[0]["reason"])

    def test_a_hollow_mesh_becomes_boxes(self):
        self.save_mesh_prop(obj_of(BED))
        self.changed_by_fix("Assets/Prop.prefab")
        self.assertEqual([each["kind"] for each in self.colliders("Prop.prefab")], ["box", "box"])

    def test_a_hull_is_only_offered(self):
        draw = random.Random(1)
        points = [[draw.gauss(0, 1) for _ in range(3)] for _ in range(600)]
        self.save_mesh_prop("".join("v {} {} {}\n".format(*(n / math.hypot(*point) for n in point)) for point in points)
                            + "".join(f"f {i + 1} {i + 2} {i + 3}\n" for i in range(0, 600, 3)), convex=1)
        self.assertEqual(self.faults(), [])
        [fix] = self.report("fix", "--select", "too-many-vertices")["Prop.prefab"]["fixes"]
        self.assertEqual(fix["state"], "offered")
        self.assertIn("only a hull would do", fix["reason"])

    def test_a_fix_is_right_in_any_frame(self):
        draw = random.Random(2)
        for _ in range(10):
            half_turns = [draw.uniform(0, 3.14), draw.choice([0, draw.uniform(0, 3.14)])]
            outer, inner = ((0, math.sin(half), 0, math.cos(half)) for half in half_turns)
            scale = draw.uniform(0.8, 1.2)
            scene = UnityFile()
            root = scene.game_object("Bed", at=[draw.uniform(-50, 50) for _ in range(3)],
                                     scale=(draw.choice([-scale, scale]), scale, scale), turn=outer)
            scene.rigidbody(root)
            scene.art(scene.game_object("Model", root, turn=inner), BED)
            # Its one box is round the bed however that is turned, so the pieces may need children.
            scene.box(root, ROUND_THE_BED if half_turns[1] == 0 else (ROUND_THE_BED[0], (2.2, 1.1, 2.2)))
            self.save("Level.unity", scene)
            self.changed_by_fix("Assets/Level.unity", "--no-sim")
            pieces = self.colliders("Level.unity")
            self.assertEqual({each["kind"] for each in pieces}, {"box"})
            self.assertAlmostEqual(sum(each["volume"] for each in pieces) / scale ** 3, sum(math.prod(size) for _, size in BED), delta=0.06)


if __name__ == "__main__":
    unittest.main()
