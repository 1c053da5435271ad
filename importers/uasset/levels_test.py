"""Whole Unreal projects, through the program. Usage: levels_test.py PROGRAM"""
import json
import os
import random
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from unreal_stand_in import Editor

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "fixtures"))
from unreal_packages import (Blueprint, Imported, Level, Package, Project, Soft, Text, asset, blueprint_class, boxes,  # noqa: E402
                             engine_class, geometry_of, ints)

BED = [((0, 4, 15), (160, 202, 30)), ((0, -101, 55), (160, 8, 110))]
ROUND_THE_BED = [((0, 0, 55), (160, 210, 110))]
MATTRESS = [((0, 0, 11), (150, 195, 22))]
ON_THE_BED = (0, 2.5, 30.5)
CRATE = [((0, 0, 50), (100, 100, 100))]
CUBE = "/Engine/BasicShapes/Cube"
MESH = "StaticMeshComponent"
SIMULATES = {"bSimulatePhysics": True}


class InAProject(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.game = Project(self.folder / "Game")
        self.level = Level()

    def mesh(self, name, art, collision=None, **settings):
        return self.game.mesh(name, geometry_of(art), boxes(collision or art), **settings)

    def hullcheck(self, *arguments):
        homes = {"XDG_CACHE_HOME": str(self.folder / "cache"), "XDG_STATE_HOME": str(self.folder / "state")}
        return subprocess.run([PROGRAM, *arguments], cwd=self.folder, env={**os.environ, **homes}, capture_output=True, text=True)

    def report(self, command, *arguments):
        """Saves the level as Room, runs the command, and returns each file's report by its name."""
        self.game.save("Room", self.level)
        files = json.loads(self.hullcheck(command, *(arguments or ["Game"]), "--format", "json").stdout)["files"]
        return {Path(file["path"]).stem: file for file in files}

    def faults(self, *arguments):
        return sorted(f"{name} {finding['severity']} {finding['rule']}" for name, file in self.report("audit", *arguments).items()
                      for finding in file["findings"] if finding["severity"] != "note")

    def placements(self):
        return {each["name"]: each for each in self.report("inspect")["Room"]["placements"]}

    def unchecked(self):
        room = self.report("audit")["Room"]
        self.assertEqual(room["status"], "audited")
        return " ".join(room.get("unchecked", []))

    def assert_near(self, actual, expected):
        self.assertEqual([round(number, 4) + 0 for number in actual], list(expected))

    def sink_a_crate(self, **floor):
        self.level.mesh("Floor", CUBE, (0, 0, -50), RelativeScale3D=(10, 10, 1), **floor)
        return self.level.mesh("Crate", self.mesh("SM_Crate", CRATE), (0, 0, -10), simulates=True)


class Plans(InAProject):
    def test_a_hull_that_is_stored_as_points_alone_can_be_applied(self):
        art = [((0, 0, 50), (200, 40, 100))]
        corners = [(x, y, z) for x in (-20, 20) for y in (-100, 100) for z in (0, 100)]
        self.game.mesh("SM_Wall", geometry_of(art), {"ConvexElems": [{"VertexData": corners}]})
        self.hullcheck("fix", "Game", "--all", "--plan", "plan.json")
        self.assertIn("misaligned-collider", (self.folder / "plan.json").read_text())
        self.assertIn("1 fix verified", self.hullcheck("apply", "plan.json", "--out", "Fixed").stdout)


class BedAndMattress(InAProject):
    def setUp(self):
        super().setUp()
        self.bed = self.mesh("SM_Bed", BED, ROUND_THE_BED)
        self.mattress = self.mesh("SM_Mattress", MATTRESS)

    def furnish(self, simulates=True):
        self.level.mesh("Guest bed", self.bed, (300, 0, 0))
        self.level.mesh("침대 mattress", self.mattress, (300, *ON_THE_BED[1:]), simulates=simulates)

    def test_the_level_names_both_actors_and_their_meshes(self):
        self.furnish()
        self.assertEqual(self.faults(), ["Room error swallowed-body", "SM_Bed warning full-bounds-box"])
        finding = self.report("audit")["Room"]["findings"][0]
        self.assertEqual((finding["body"], finding["other_body"]), ("침대 mattress", "Guest bed"))
        self.assertIn("Guest bed is /Game/SM_Bed", finding["message"])

    def test_scenery_may_overlap(self):
        self.furnish(simulates=False)
        self.assertEqual(self.faults(), ["SM_Bed warning full-bounds-box"])

    def test_scenarios_throw_the_mattress_out(self):
        self.furnish()
        scenarios = self.report("sim")["Room"]["scenarios"]
        self.assertEqual(len({each["name"] for each in scenarios}), 12)
        self.assertLessEqual({"spawn", "trace"}, {each["name"] for each in scenarios if each["verdict"] == "fail" and "mattress" in each["body"]})

    def test_the_fix_is_proven_and_reaches_the_editor(self):
        self.furnish()
        fix = self.report("fix", "Game", "--out", "Out")["SM_Bed"]["fixes"][0]
        self.assertEqual((fix["rule"], fix["state"], fix["grade"]), ("full-bounds-box", "by-hand", "proven"))
        self.assertEqual([path.name for path in (self.folder / "Out").iterdir()], ["hullcheck_fixes.py"])
        box = {"kind": "box", "center": [0, 0, 55], "x": 160, "y": 210, "z": 110}
        editor = Editor({"meshes": {"/Game/SM_Bed.SM_Bed": {"shapes": [box]}}})
        editor.run(str(self.folder / "Out/hullcheck_fixes.py"))
        shapes = editor.project["meshes"]["/Game/SM_Bed.SM_Bed"]["shapes"]
        self.assertEqual(sorted(round(shape["z"]) for shape in shapes), [30, 110])

        self.mesh("SM_Bed", BED, [(tuple(shape["center"]), (shape["x"], shape["y"], shape["z"])) for shape in shapes])
        self.assertEqual(self.faults(), [])
        self.assertEqual([each["name"] for each in self.report("sim")["Room"]["scenarios"] if each["verdict"] == "fail"], [])

    def test_a_fix_is_kept_whatever_else_the_level_and_its_blueprints_hold(self):
        self.furnish()
        crate = self.mesh("SM_Crate", CRATE)
        blueprint = Blueprint("BP_Corner")
        frame = blueprint.node("Frame", MESH, StaticMesh=asset(self.bed))
        blueprint.node("Crate", MESH, frame, StaticMesh=asset(crate), RelativeLocation=(200, 0, 0), RelativeScale3D=(1, 2, 1))
        self.level.actor("Corner", blueprint_class(self.game.save("BP_Corner", blueprint)), ("Frame", MESH), {"RelativeLocation": (0, 600, 0)})
        self.level.mesh("Floor", CUBE, (0, 0, -50), RelativeScale3D=(20, 20, 1))
        self.level.mesh("Crate", crate, (-300, 0, 0), RelativeScale3D=(2, 1, 1))
        fix = self.report("fix", "Game", "--out", "Out")["SM_Bed"]["fixes"][0]
        self.assertEqual((fix["state"], fix["grade"]), ("by-hand", "proven"))

    def test_sublevels_are_merged_only_if_always_loaded(self):
        self.level.mesh("Bed", self.bed)
        props = Level()
        props.mesh("Mattress", self.mattress, ON_THE_BED, simulates=True)
        self.level.sublevel(self.game.save("Props", props), "LevelStreamingDynamic")
        self.assertNotIn("Room error swallowed-body", self.faults())
        self.level.sublevel("/Game/Props")
        self.assertIn("Room error swallowed-body", self.faults())

    def test_an_actor_in_a_file_of_its_own_is_found_and_the_cache_notices_it(self):
        self.level = Level(bUseExternalActors=True)
        self.level.mesh("Bed", self.bed)
        self.assertIn("__ExternalActors__", self.unchecked())
        external = Package()
        actor = external.add("Actor", "StaticMeshActor", Imported("PersistentLevel", "Level", asset("/Game/Room", "World")),
                             {"ActorLabel": Text("Mattress")})
        external.add("StaticMeshComponent0", MESH, actor,
                     {"StaticMesh": asset(self.mattress), "RelativeLocation": ON_THE_BED, "BodyInstance": SIMULATES})
        self.game.save("__ExternalActors__/Room/A/B1/XYZ", external)
        self.assertIn("Room error swallowed-body", self.faults())

    def test_a_blueprints_own_fault_is_reported_once(self):
        blueprint = Blueprint("BP_Bed")
        frame = blueprint.node("Frame", MESH, StaticMesh=asset(self.bed))
        blueprint.node("Mattress", MESH, frame, StaticMesh=asset(self.mattress), RelativeLocation=ON_THE_BED, BodyInstance=SIMULATES)
        made = blueprint_class(self.game.save("BP_Bed", blueprint))
        for number in range(3):
            self.level.actor(f"Bed{number}", made, ("Frame", MESH), {"RelativeLocation": (400 * number, 0, 0)})
        self.assertEqual(self.faults(), ["BP_Bed error swallowed-body", "SM_Bed warning full-bounds-box"])
        self.assertEqual(self.report("audit")["BP_Bed"]["findings"][0]["uses"], 3)
        self.assertEqual(self.hullcheck("audit", "Game/Content/Room.umap", "--require-complete").returncode, 3)


class UseDecides(InAProject):
    def test_a_mesh_that_simulates_anywhere_is_dynamic_and_reported_once(self):
        tray = self.mesh("SM_Tray", [((0, 0, 0.5), (40, 30, 1))])
        self.level.mesh("Tray", tray)
        self.assertEqual(self.faults(), [])
        self.level.mesh("Loose tray", tray, (200, 0, 0), simulates=True)
        self.assertEqual(self.faults(), ["SM_Tray error thin-plate"])
        self.assertEqual(self.faults("Game/Content/Room.umap"), ["Room error thin-plate"])
        shards = [f"shard{index}.json" for index in (1, 2)]
        for index, shard in enumerate(shards, 1):
            self.hullcheck("audit", "Game", "--shard", f"{index}/2", "--format", "json", "-o", shard)
        self.assertEqual(self.hullcheck("merge", *shards).stdout, self.hullcheck("audit", "Game").stdout)

    def test_a_mesh_that_is_never_solid_gets_only_notes(self):
        doubled = self.mesh("SM_Ghost", CRATE, CRATE + CRATE)
        self.assertEqual(self.faults(), ["SM_Ghost error duplicate-collider"])
        self.level.mesh("Ghost", doubled, body={"CollisionProfileName": "NoCollision"})
        self.level.mesh("Sensor", doubled, body={"CollisionProfileName": "OverlapAll"})
        self.assertEqual(self.faults(), [])
        self.level.mesh("Real", doubled)
        self.assertEqual(self.faults(), ["SM_Ghost error duplicate-collider"])

    def test_a_bare_mesh_is_a_fault_where_it_is_placed_as_an_obstacle(self):
        block = self.game.mesh("SM_Block", geometry_of(CRATE), {})
        plinth = self.game.mesh("SM_Plinth", geometry_of([((0, 0, 5), (200, 200, 10))]), {})
        self.level.mesh("Plinth", plinth)
        self.assertEqual(self.faults(), [])
        self.level.mesh("Block", block, (500, 0, 0))
        self.assertEqual(self.faults(), ["SM_Block warning missing-collision"])

    def test_what_a_character_carries_may_start_inside_it(self):
        self.level.mesh("Grenade", self.mesh("SM_Grenade", [((0, 0, 0), (10, 10, 10))]), simulates=True)
        self.level.actor("Player", "Character", ("CollisionCylinder", "CapsuleComponent"), {})
        self.assertEqual([(each["rule"], each["severity"]) for each in self.report("audit")["Room"]["findings"]], [("swallowed-body", "note")])

    def test_complex_as_simple_may_stand_but_not_simulate(self):
        rock = self.mesh("SM_Rock", CRATE, CollisionTraceFlag="CTF_UseComplexAsSimple")
        self.level.mesh("Still", rock)
        self.assertEqual(self.faults(), [])
        self.level.mesh("Rolling", rock, (300, 0, 0), simulates=True)
        self.assertEqual(self.faults(), ["Room error dynamic-trimesh"])

    def test_a_ground_plane_of_any_size_is_solid(self):
        self.level.mesh("Ground", "/Engine/BasicShapes/Plane", RelativeScale3D=(1e4, 1e4, 1e4))
        self.assertEqual(self.faults(), [])

    def test_a_basic_shape_that_a_scale_makes_thin(self):
        self.level.mesh("Wall", CUBE, RelativeScale3D=(1, 0.01, 1))
        self.assertEqual(self.report("audit")["Room"]["findings"], [])
        self.level.mesh("Sheet", CUBE, (300, 0, 0), simulates=True, RelativeScale3D=(1, 0.01, 1))
        self.assertEqual(self.faults(), ["Room error thin-plate"])
        self.assertIn("Sheet", self.report("audit")["Room"]["findings"][0]["message"])


class Responses(InAProject):
    def test_a_sunken_prop(self):
        self.sink_a_crate()
        self.assertEqual(self.faults(), ["Room warning start-penetration"])

    def test_the_engines_own_meshes_and_shape_components_are_never_fixed(self):
        self.level.mesh("Block", CUBE, (0, 0, 0), simulates=True)
        self.level.mesh("Other block", CUBE, (10, 0, 0), simulates=True)
        self.level.actor("Wall", "Actor", ("Box", "BoxComponent"), {"RelativeLocation": (500, 0, 0), "BoxExtent": (50, 50, 0.2),
                                                                    "BodyInstance": {**SIMULATES, "CollisionProfileName": "PhysicsActor"}})
        fixes = self.report("fix", "Game", "--out", "Out", "--all")["Room"]["fixes"]
        self.assertEqual({fix["state"] for fix in fixes}, {"dropped"})
        self.assertIn("Wall is a component, not a mesh; change it in the editor", [fix["reason"] for fix in fixes])
        self.assertFalse((self.folder / "Out").exists())

    def test_a_custom_response_lets_it_through(self):
        responses = {"ResponseArray": [{"Channel": "WorldStatic", "Response": "ECR_Ignore"}]}
        crate = self.sink_a_crate()
        crate.values["bUseDefaultCollision"] = False
        crate.values["BodyInstance"].update(CollisionProfileName="Custom", CollisionResponses=responses)
        self.assertEqual(self.faults(), [])
        responses["ResponseArray"][0]["Channel"] = "Camera"
        self.assertEqual(self.faults(), ["Room warning start-penetration"])

    def test_a_projects_own_profile_however_its_settings_are_saved(self):
        self.sink_a_crate(body={"CollisionProfileName": "Mist"})
        self.assertEqual(self.faults(), ["Room warning start-penetration"])
        settings = self.folder / "Game/Config/DefaultEngine.ini"
        settings.parent.mkdir()
        line = ('[/Script/Engine.CollisionProfile]\r\n+Profiles=(Name="Mist",CollisionEnabled=QueryAndPhysics,ObjectTypeName="WorldDynamic",'
                'CustomResponses=((Channel="WorldStatic",Response=ECR_Overlap)),HelpMessage="a, b")\r\n')
        for encoding in ("utf-8", "utf-8-sig", "utf-16"):
            settings.write_bytes(line.encode(encoding))
            self.assertEqual(self.faults(), [], encoding)
        for line_end in ("\n", "\r"):
            settings.write_bytes(line.replace("\r\n", line_end).encode())
            self.assertEqual(self.faults(), [], repr(line_end))

    def test_a_blocking_volume_is_solid_and_a_box_component_is_not(self):
        self.level.mesh("Crate", self.mesh("SM_Crate", CRATE), simulates=True)
        self.level.actor("Trigger", "Actor", ("Box", "BoxComponent"), {"BoxExtent": (200, 200, 200)})
        self.assertEqual(self.faults(), [])
        brush = self.level.actor("Volume", "BlockingVolume", ("BrushComponent0", "BrushComponent"))
        brush.values["BrushBodySetup"] = self.level.add("Setup", "BodySetup", brush, {"AggGeom": boxes([((0, 0, 0), (400, 400, 400))])})
        self.assertEqual(self.faults(), ["Room error swallowed-body"])

    def test_the_shards_of_a_broken_object_may_overlap(self):
        for count, faults in ((2, ["BP_Pot warning start-penetration"]), (5, [])):
            blueprint = Blueprint("BP_Pot")
            root = blueprint.node("Root", "SceneComponent")
            for i in range(count):
                shard = self.mesh(f"SM_Shard{i}", [((80 * i, 0, 0), (100, 100, 100))])
                blueprint.node(f"Shard{i}", MESH, root, StaticMesh=asset(shard), BodyInstance=SIMULATES)
            self.game.save("BP_Pot", blueprint)
            self.assertEqual(self.faults(), faults)

    def test_what_is_welded_or_constrained_may_overlap(self):
        crate = self.mesh("SM_Crate", CRATE)
        first = self.level.mesh("First", crate, simulates=True)
        second = self.level.mesh("Second", crate, (90, 0, 0), AttachParent=first)
        self.assertEqual(self.faults(), [])
        second.values["BodyInstance"] = SIMULATES
        self.assertEqual(self.faults(), ["Room warning start-penetration"])
        self.level.actor("Hinge", "PhysicsConstraintActor", ("Joint", "PhysicsConstraintComponent"),
                         {"ConstraintActor1": first.outer, "ConstraintActor2": second.outer})
        self.assertEqual(self.faults(), [])


class Placing(InAProject):
    def test_a_turned_child_of_a_stretched_parent_is_not_sheared(self):
        parent = self.level.mesh("Parent", CUBE, (100, 0, 0), RelativeScale3D=(2, 1, 1))
        self.level.mesh("Child", CUBE, (50, 0, 0), AttachParent=parent, RelativeRotation=(0, 90, 0))
        child = self.placements()["Child"]
        self.assert_near(child["position"], (2, 0, 0))
        self.assert_near(child["scale"], (2, 1, 1))
        self.assert_near(child["axes"][0], (0, 0, 1))

    def test_primitives_follow_unreals_rules_under_an_uneven_scale(self):
        shapes = {"SphereElems": [{"Center": (100, 0, 0), "Radius": 10}], **boxes([((0, 0, 0), (40, 20, 10))], (0, 90, 0)),
                  "SphylElems": [{"Center": (0, 0, 0), "Radius": 10, "Length": 20}]}
        self.level.mesh("Odd", self.game.mesh("SM_Odd", geometry_of(CRATE), shapes), RelativeScale3D=(3, 1, 2))
        sphere, box, capsule = self.report("inspect")["Room"]["bodies"][0]["colliders"]
        self.assert_near(sphere["max"], (3.1, 0.1, 0.1))
        self.assert_near(box["max"], (0.1, 0.1, 0.6))
        self.assert_near(capsule["max"], (0.3, 0.4, 0.3))

    def test_a_component_inherits_from_its_blueprint_and_that_ones_parent(self):
        base = Blueprint("BP_Base")
        base.node("Mesh", MESH, base.node("Root", "SceneComponent"), StaticMesh=asset(CUBE), RelativeLocation=(0, 0, 100))
        derived = Blueprint("BP_Loose", blueprint_class(self.game.save("BP_Base", base)))
        derived.change("Mesh", MESH, BodyInstance=SIMULATES)
        self.level.actor("Loose", blueprint_class(self.game.save("BP_Loose", derived)), ("Root", "SceneComponent"),
                         {"RelativeLocation": (500, 0, 0)})
        loose = self.placements()["Loose"]
        self.assertEqual((loose["asset"], loose["role"]), (CUBE, "dynamic"))
        self.assert_near(loose["position"], (5, 1, 0))

    def test_instances_and_level_instances(self):
        grove = Level()
        grove.foliage("Trees", CUBE, [((100, 0, 0), 1), ((0, 200, 0), 3)])
        self.level.actor("Grove", "LevelInstance", ("Root", "SceneComponent"), {"RelativeLocation": (0, 0, 50)},
                         WorldAsset=Soft(self.game.save("Grove", grove)))
        _, first, second = self.report("inspect")["Room"]["placements"]
        self.assert_near(first["position"] + second["position"] + second["scale"], (1, 0.5, 0, 0, 0.5, 2, 3, 3, 3))

    def test_names_are_found_in_any_case_in_plugins_and_through_redirectors(self):
        self.mesh("Props/SM_Crate", CRATE)
        plugin = Project(self.folder / "Game/Plugins/Folder")
        (plugin.content.parent / "Game.uproject").rename(plugin.content.parent / "Kit.uplugin")
        plugin.mesh("SM_Box", geometry_of(CRATE), boxes(CRATE))
        moved = Package()
        moved.add("SM_Old", "ObjectRedirector", tail=lambda _: ints(moved.reference(asset("/Game/Props/SM_Crate"))))
        for label, package in (("Case", "/game/props/sm_crate"), ("Plugin", "/Kit/SM_Box"), ("Moved", self.game.save("SM_Old", moved))):
            self.level.mesh(label, package)
        self.assertEqual([each["asset"] for each in self.placements().values()],
                         ["Game/Content/Props/SM_Crate.uasset", "Game/Plugins/Folder/Content/SM_Box.uasset", "Game/Content/Props/SM_Crate.uasset"])
        self.assertEqual(self.report("audit")["SM_Box"]["editor_path"], "/Kit/SM_Box")


class Gaps(InAProject):
    def test_what_cannot_be_known_is_listed(self):
        self.assertEqual(self.unchecked(), "")
        self.level.mesh("Lost", "/Game/../../SM_Lost")
        self.level.actor("Ground", engine_class("Landscape", "Landscape"), ("Root", "SceneComponent"))
        self.level.actor("Box", engine_class("CombatBox", "MyGame"), ("Mesh", MESH), {"StaticMesh": asset(CUBE)})
        self.level.add("Bsp", "ModelComponent", self.level.level)
        for word in ("SM_Lost", "Landscape", "CombatBox", "BSP"):
            self.assertIn(word, self.unchecked())

    def test_autosaves_and_cooked_copies_are_passed_over(self):
        for folder in ("Saved/Autosaves", "Content/Saved"):
            (self.game.content.parent / folder).mkdir(parents=True)
            (self.game.content.parent / folder / f"{folder[0]}.uasset").write_text("Not a package.")
        self.assertEqual(sorted(self.report("audit")), ["C", "Room"])

    def test_a_cut_mesh_or_blueprint_costs_only_itself(self):
        self.sink_a_crate()
        self.level.mesh("Cut", self.mesh("SM_Cut", CRATE), (900, 0, 0))
        self.level.actor("Thing", blueprint_class(self.game.save("BP_Cut", Blueprint("BP_Cut"))), ("Root", "SceneComponent"))
        for name in ("SM_Cut", "BP_Cut"):
            file = self.game.content / f"{name}.uasset"
            file.write_bytes(file.read_bytes()[:-40])
        self.assertEqual(self.faults(), ["BP_Cut error unreadable-file", "Room warning start-penetration", "SM_Cut error unreadable-file"])
        self.assertRegex(self.unchecked(), "BP_Cut.uasset .the file is truncated.*SM_Cut.uasset")

    def test_loops_are_refused_and_a_level_that_uses_one_is_partly_checked(self):
        for own, other in ("AB", "BA"):
            self.game.save("BP_" + own, Blueprint("BP_" + own, blueprint_class("/Game/BP_" + other)))
            level = Level()
            level.sublevel("/Game/Level" + other)
            self.game.save("Level" + own, level)
        knot = Level()
        first = knot.mesh("First", CUBE)
        first.values["AttachParent"] = knot.mesh("Second", CUBE, AttachParent=first)
        self.game.save("Knot", knot)
        self.level.actor("Thing", blueprint_class("/Game/BP_A"), ("Root", "SceneComponent"))
        self.level.sublevel("/Game/LevelA")
        report = self.report("audit")
        for name, cause in (("BP_A", "form a loop"), ("LevelB", "places itself"), ("Knot", "attached in a loop")):
            self.assertIn(cause, report[name]["cause"])
        self.assertRegex(self.unchecked(), "form a loop.*places itself")

    def test_too_many_instances_are_refused(self):
        self.level.foliage("Grass", CUBE, [((0, 0, 0), 1)] * 200)
        self.assertIn("limits.nodes", self.report("audit", "Game", "--set", "limits.nodes=100")["Room"]["cause"])

    def test_no_damage_crashes_it(self):
        blueprint = Blueprint("BP_Crate")
        blueprint.node("Mesh", MESH, blueprint.node("Root", "SceneComponent"), StaticMesh=asset(CUBE))
        self.level.actor("Thing", blueprint_class(self.game.save("BP_Crate", blueprint)), ("Root", "SceneComponent"))
        self.level.foliage("Grass", CUBE, [((0, 0, 0), 1)])
        self.sink_a_crate()
        self.game.save("Room", self.level)
        chance = random.Random(1)
        for name in ("Room.umap", "BP_Crate.uasset"):
            for copy in range(150):
                damaged = bytearray((self.game.content / name).read_bytes())
                for _ in range(3):
                    damaged[chance.randrange(len(damaged))] = chance.choice((0, 1, 2, 3, 127, 255))
                (self.game.content / f"{copy}{name}").write_bytes(damaged)
        for file in self.report("audit").values():
            self.assertNotRegex(file.get("cause", ""), "hullcheck failed|crash|memory|seconds")


if __name__ == "__main__":
    PROGRAM = os.path.abspath(sys.argv.pop(1))
    unittest.main()
