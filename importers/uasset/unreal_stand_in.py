"""A strict stand-in for the `unreal` module, with as much of it as the editor script may use.

Usage: unreal_stand_in.py SCRIPT PROJECT.json [RUNS]

It runs the script on the project's meshes, and prints {"meshes", "log", "events"} as JSON. A project is
{"meshes": {OBJECT_PATH: MESH}}, and may set "hull_text" or "geometry_script" to false, as for an older editor.
A mesh has "shapes", in the script's own form with any settings beside them, and may set "read_only" or "complex".

An unknown property or keyword, a value of the wrong type and a positional Rotator all raise. Every struct is a copy.
"""
from __future__ import annotations

import copy
import enum
import json
import re
import runpy
import struct
import sys
from types import SimpleNamespace
from typing import Any

CollisionTraceFlag = enum.Enum("CollisionTraceFlag", "CTF_USE_DEFAULT CTF_USE_COMPLEX_AS_SIMPLE")
CollisionEnabled = enum.Enum("CollisionEnabled", "NO_COLLISION QUERY_ONLY QUERY_AND_PHYSICS")


class Properties:
    DEFAULTS: dict[str, Any] = {}

    def __init__(self, **values: Any) -> None:
        vars(self)["values"] = copy.deepcopy(self.DEFAULTS)
        for key, value in values.items():
            Properties.set_editor_property(self, key, value)

    def __setattr__(self, key: str, value: Any) -> None:
        raise AttributeError(f"{key} can be set only through set_editor_property")

    def get_editor_property(self, key: str) -> Any:
        if key not in self.DEFAULTS:
            raise Exception(f"Failed to find property '{key}' on '{type(self).__name__}'")
        value = vars(self)["values"][key]
        return value if isinstance(value, Object) else copy.deepcopy(value)

    def set_editor_property(self, key: str, value: Any) -> None:
        wanted = type(self.get_editor_property(key))
        if wanted is float and type(value) in (int, float):
            value = struct.unpack("f", struct.pack("f", value))[0]
        if type(value) is not wanted or (wanted is list and any(type(item) is not ELEMENTS[key[:-len("_elems")]] for item in value)):
            raise TypeError(f"Cannot nativize {value!r} as '{key}'")
        vars(self)["values"][key] = copy.deepcopy(value)


class Struct(Properties):
    def copy(self) -> Any:
        return copy.deepcopy(self)


class Numbers(Struct):
    def __getattr__(self, key: str) -> Any:
        if key not in self.DEFAULTS:
            raise AttributeError(key)
        return self.get_editor_property(key)


class Vector(Numbers):
    DEFAULTS = dict.fromkeys(("x", "y", "z"), 0.0)


class Rotator(Numbers):
    DEFAULTS = dict.fromkeys(("pitch", "yaw", "roll"), 0.0)


SETTINGS = {"name": "None", "rest_offset": 0.0, "contribute_to_mass": True, "collision_enabled": CollisionEnabled["QUERY_AND_PHYSICS"]}


class KSphereElem(Struct):
    DEFAULTS = {"center": Vector(), "radius": 1.0, **SETTINGS}


class KBoxElem(Struct):
    DEFAULTS = {"center": Vector(), "rotation": Rotator(), "x": 1.0, "y": 1.0, "z": 1.0, **SETTINGS}


class KSphylElem(Struct):
    DEFAULTS = {"center": Vector(), "rotation": Rotator(), "radius": 1.0, "length": 1.0, **SETTINGS}


class KTaperedCapsuleElem(Struct):
    DEFAULTS = {"center": Vector(), "rotation": Rotator(), "radius0": 1.0, "radius1": 1.0, "length": 1.0, **SETTINGS}


def vector_text(values: list[float]) -> str:
    return "(" + ",".join(f"{key}={value:f}" for key, value in zip("XYZW", values)) + ")"


class KConvexElem(Struct):
    """As in Unreal, Python can reach a hull's vertices only through its text, not as properties."""
    DEFAULTS = SETTINGS

    def __init__(self, **values: Any) -> None:
        super().__init__(**values)
        vars(self).update(vertices=[], transform={"Rotation": [0, 0, 0, 1], "Translation": [0, 0, 0], "Scale3D": [1, 1, 1]})

    def export_text(self) -> str:
        points = ",".join(map(vector_text, vars(self)["vertices"]))
        transform = ",".join(f"{key}={vector_text(values)}" for key, values in vars(self)["transform"].items())
        name = json.dumps(self.get_editor_property("name"))
        return f"(VertexData={f'({points})' if points else ''},IndexData=(0,1,2),Transform=({transform}),Name={name})"

    def import_text(self, text: str) -> bool:
        point = r"\(X=(-?[\d.]+),Y=(-?[\d.]+),Z=(-?[\d.]+)\)"
        if not re.fullmatch(rf"\(VertexData=\({point}(,{point})*\),ElemBox=\(Min={point},Max={point},IsValid=True\)\)", text):
            raise ValueError(f"Failed to import {text}")
        *vertices, low, high = [[float(value) for value in found] for found in re.findall(point, text)]
        if [low, high] != [[pick(values) for values in zip(*vertices)] for pick in (min, max)]:
            raise ValueError("ElemBox is not the box round the vertices")
        vars(self)["vertices"] = vertices
        return True


ELEMENTS: dict[str, Any] = {"sphere": KSphereElem, "box": KBoxElem, "sphyl": KSphylElem, "convex": KConvexElem,
                            "tapered_capsule": KTaperedCapsuleElem}


class KAggregateGeom(Struct):
    DEFAULTS = {f"{kind}_elems": [] for kind in ELEMENTS}


class Object(Properties):
    def modify(self) -> None:
        vars(self)["is_modified"] = True

    def set_editor_property(self, key: str, value: Any) -> None:
        if "is_modified" not in vars(self):
            raise RuntimeError("An object was changed without modify(), so the change could not be undone")
        super().set_editor_property(key, value)


class BodySetup(Object):
    DEFAULTS = {"agg_geom": KAggregateGeom(), "collision_trace_flag": CollisionTraceFlag["CTF_USE_DEFAULT"]}


class StaticMesh(Object):
    DEFAULTS = {"body_setup": BodySetup(), "customized_collision": False}


class GeometryScriptSetSimpleCollisionOptions(Struct):
    pass


class GeometryScriptSetStaticMeshCollisionOptions(Struct):
    DEFAULTS = {"mark_as_customized": True}


def element_from(shape: dict[str, Any]) -> Any:
    element = ELEMENTS[shape["kind"]]()
    for key, value in shape.items():
        if key in ("vertices", "transform"):
            vars(element)[key] = value
        elif key in ("center", "rotation"):
            kind = Vector if key == "center" else Rotator
            element.set_editor_property(key, kind(**dict(zip(kind.DEFAULTS, value))))
        elif key != "kind":
            element.set_editor_property(key, CollisionEnabled[value] if key == "collision_enabled" else value)
    return element


def shape_from(kind: str, element: Any) -> dict[str, Any]:
    shape: dict[str, Any] = {"kind": kind}
    for key, value in vars(element)["values"].items():
        if key not in SETTINGS or value != SETTINGS[key]:
            shape[key] = list(vars(value)["values"].values()) if isinstance(value, Numbers) else getattr(value, "name", value)
    if kind == "convex":
        shape["vertices"] = vars(element)["vertices"]
        if vars(element)["transform"] != vars(KConvexElem())["transform"]:
            shape["transform"] = vars(element)["transform"]
    return shape


class Editor:
    """`project` is what is on disk, so only a save changes it."""

    def __init__(self, project: dict[str, Any]) -> None:
        self.project = project
        self.loaded: dict[str, StaticMesh] = {}
        self.log: list[str] = []
        self.events: list[str] = []

    def path_of(self, mesh: StaticMesh) -> str:
        return next(path for path, loaded in self.loaded.items() if loaded is mesh)

    def load_asset(self, path: str) -> StaticMesh | None:
        if path in self.project["meshes"] and path not in self.loaded:
            saved = self.project["meshes"][path]
            arrays = {f"{kind}_elems": [element_from(shape) for shape in saved["shapes"] if shape["kind"] == kind] for kind in ELEMENTS}
            flag = CollisionTraceFlag["CTF_USE_COMPLEX_AS_SIMPLE" if saved.get("complex") else "CTF_USE_DEFAULT"]
            self.loaded[path] = StaticMesh(body_setup=BodySetup(agg_geom=KAggregateGeom(**arrays), collision_trace_flag=flag))
        return self.loaded.get(path)

    def get_collision(self, mesh: StaticMesh) -> KAggregateGeom:
        return mesh.get_editor_property("body_setup").get_editor_property("agg_geom")

    def set_collision(self, collision: KAggregateGeom, mesh: StaticMesh, options: Any, mesh_options: Any) -> None:
        if (type(options), type(mesh_options)) != (GeometryScriptSetSimpleCollisionOptions, GeometryScriptSetStaticMeshCollisionOptions):
            raise TypeError("Cannot nativize the options")
        mesh.get_editor_property("body_setup").set_editor_property("agg_geom", collision)
        self.events.append(f"cook {self.path_of(mesh)}")

    def save(self, mesh: StaticMesh, only_if_is_dirty: bool = True) -> bool:
        saved = self.project["meshes"][self.path_of(mesh)]
        if saved.get("read_only"):
            return False
        geometry = self.get_collision(mesh)
        saved["shapes"] = [shape_from(kind, element) for kind in ELEMENTS for element in geometry.get_editor_property(f"{kind}_elems")]
        saved["customized"] = mesh.get_editor_property("customized_collision")
        self.events.append(f"save {self.path_of(mesh)}")
        return True

    def module(self) -> Any:
        classes = [Vector, Rotator, StaticMesh, CollisionTraceFlag, *ELEMENTS.values()]
        unreal = SimpleNamespace(
            **{each.__name__: each for each in classes}, load_asset=self.load_asset, log=self.log.append,
            log_warning=lambda text: self.log.append("Warning: " + text), log_error=lambda text: self.log.append("Error: " + text),
            EditorAssetLibrary=SimpleNamespace(save_loaded_asset=self.save, list_assets=lambda folder: list(self.project["meshes"])))
        if not self.project.get("hull_text", True):
            unreal.KConvexElem = Struct
        if self.project.get("geometry_script", True):
            unreal.GeometryScriptSetSimpleCollisionOptions = GeometryScriptSetSimpleCollisionOptions
            unreal.GeometryScriptSetStaticMeshCollisionOptions = GeometryScriptSetStaticMeshCollisionOptions
            unreal.GeometryScript_Collision = SimpleNamespace(get_simple_collision_from_static_mesh=self.get_collision,
                                                              set_simple_collision_of_static_mesh=self.set_collision)
        return unreal

    def run(self, script: str) -> None:
        sys.modules["unreal"] = self.module()
        runpy.run_path(script, run_name="__main__")


if __name__ == "__main__":
    with open(sys.argv[2], encoding="utf-8") as stream:
        editor = Editor(json.load(stream))
    for _ in range(int(sys.argv[3]) if len(sys.argv) > 3 else 1):
        editor.run(sys.argv[1])
    print(json.dumps({"meshes": editor.project["meshes"], "log": editor.log, "events": editor.events}))
