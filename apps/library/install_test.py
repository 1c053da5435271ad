"""What `cmake --install` and the .deb give, used from outside the checkout. Usage: install_test.py PROGRAM"""
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
import unittest
import zipfile
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
PROPS = CHECKOUT / "fixtures/props"


class Installed(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.folder = Path(scratch.name)
        cls.prefix = cls.folder / "prefix"
        cls.environment = {**os.environ, "HOME": scratch.name, "XDG_CACHE_HOME": "", "XDG_STATE_HOME": "", "CMAKE_GENERATOR": "Ninja",
                           "PATH": f"{cls.prefix}/bin:{os.environ['PATH']}", "CMAKE_PREFIX_PATH": str(cls.prefix)}
        cls.call("cmake", "--install", BUILD, "--strip", "--prefix", cls.prefix)

    @classmethod
    def call(cls, *command, code=0):
        done = subprocess.run(command, cwd=cls.folder, env=cls.environment, capture_output=True, text=True)
        assert done.returncode == code, f"{command} gave {done.returncode}:\n{done.stdout}{done.stderr}"
        return done.stdout + done.stderr

    def put(self, fixture, name):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(PROPS / fixture, self.folder / name)

    def assert_finds_the_decoder(self, *command):
        """It is given a mesh without collision, which is only partly checked unless its art is decoded."""
        if "HULLCHECK_OOZ:BOOL=OFF" in (BUILD / "CMakeCache.txt").read_text():
            return
        (self.folder / "Unreal").mkdir(exist_ok=True)
        (self.folder / "Unreal/hullcheck.toml").write_text("require_complete = true")
        shutil.copy(CHECKOUT / "fuzz/inputs/uasset/unreal_5_bed.uasset", self.folder / "Unreal")
        self.call(*command, "Unreal")

    def test_the_program_finds_the_decoder(self):
        self.assert_finds_the_decoder("hullcheck", "audit")

    def test_no_file_names_the_checkout(self):
        for path in filter(Path.is_file, self.prefix.rglob("*")):
            for folder in (CHECKOUT, BUILD):
                self.assertFalse(os.fsencode(folder) + b"/" in path.read_bytes(), path)

    def test_the_example_builds_against_the_library(self):
        self.call("cmake", "-S", self.prefix / "share/doc/hullcheck/examples/audit_folder", "-B", "example")
        self.call("cmake", "--build", "example")
        self.put("tv_razor_doubled.fbx", "Props/tv.fbx")
        self.assertEqual(self.call("example/audit_folder", "Props", code=1),
                         "Props/tv.fbx: error duplicate-collider\nProps/tv.fbx: error thin-plate\n")
        self.assertEqual(self.call("example/audit_folder", "Props", "Fixed") + self.call("example/audit_folder", "Fixed"), "")
        self.assertIn("Absent: no such file", self.call("example/audit_folder", "Absent", code=2))
        self.assert_finds_the_decoder("example/audit_folder")

    def test_programs_linked_to_an_earlier_release_find_the_library(self):
        self.assertTrue(any(path.is_file() for path in self.prefix.rglob("libhullcheck.so.0.2")))

    def test_ninja_imports_only_what_changed(self):
        self.put("tv_razor_doubled.gltf", "game/Art/living room/tv.gltf")
        self.put("tv_razor_doubled.bin", "game/Art/living room/tv_razor_doubled.bin")
        self.put("crate_sound.fbx", "game/Art/crate.fbx")
        (self.folder / "game/CMakeLists.txt").write_text(
            'cmake_minimum_required(VERSION 3.21)\nproject(game CXX)\nfind_package(hullcheck REQUIRED)\n'
            'hullcheck_import(art BASE Art DESTINATION content SOURCES Art/crate.fbx "Art/living room/tv.gltf")\n')
        self.call("cmake", "-S", "game", "-B", "game-build")

        def imported(code=0):
            lines = self.call("ninja", "-C", "game-build", code=code).splitlines()
            time.sleep(.05)  # So that the next change is newer than these outputs, on a coarse clock too.
            return sorted(line.rpartition("Importing ")[2] for line in lines if "] Importing " in line)

        self.assertEqual(imported(), ["crate.fbx", "living room/tv.gltf"])
        self.call("hullcheck", "audit", "game-build/content", "--fail-on", "warning")
        self.assertEqual(imported(), [])
        self.put("table_full_bounds.fbx", "game/Art/crate.fbx")
        self.assertEqual(imported(), ["crate.fbx"])
        (self.folder / "game/Art/living room/tv_razor_doubled.bin").touch()
        self.assertEqual(imported(), ["living room/tv.gltf"])
        (self.folder / "game/Art/living room/hullcheck.toml").touch()
        self.assertEqual(imported(), ["living room/tv.gltf"])
        (self.folder / "game/Art/crate.fbx").write_text("damaged")
        self.assertEqual(imported(code=1), ["crate.fbx"])

    def test_the_man_page_and_the_completions_know_the_commands(self):
        page = self.call("groff", "-man", "-ww", "-Tascii", "-P-cbu", self.prefix / "share/man/man1/hullcheck.1")
        self.assertIn("hullcheck import SOURCE DEST", page)
        self.assertNotIn("troff", page)
        script = (f"source {self.prefix}/share/bash-completion/completions/hullcheck; COMP_WORDS=(hullcheck \"$@\"); COMP_CWORD=$#;"
                  '_hullcheck hullcheck "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[@]}"')
        for words, expected in (("wa", "watch"), ("hook un", "uninstall"), ("hook run --bas", "--baseline"), ("rules thin-p", "thin-plate"),
                                ("audit Art --format sa", "sarif"), ("fix --engine go", "godot"), ("audit wa", "")):
            self.assertEqual(self.call("bash", "-c", script, "bash", *words.split()).strip(), expected)

    def test_the_add_on_is_zipped_with_the_program_s_version(self):
        version = self.call("hullcheck", "--version").split()[1]
        with zipfile.ZipFile(self.prefix / "share/hullcheck/hullcheck-blender.zip") as archive:
            self.assertIn(f'"version": ({version.replace(".", ", ")})', archive.read("hullcheck/__init__.py").decode())
            self.assertIn(f'\nversion = "{version}"', archive.read("hullcheck/blender_manifest.toml").decode())

    def test_the_add_on_is_where_old_and_new_blenders_look(self):
        for name in ("scripts/addons/hullcheck/__init__.py", "extensions/system/hullcheck/__init__.py",
                     "extensions/system/hullcheck/blender_manifest.toml"):
            self.assertTrue((self.prefix / "share/blender" / name).is_file(), name)

    def test_the_deb_declares_its_libraries_and_works(self):
        self.call("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", "deb")
        deb, = self.folder.glob("deb/*.deb")
        for library in ("libassimp", "libbullet", "libdraco", "libstdc++"):
            self.assertIn(library, self.call("dpkg-deb", "--field", deb, "Depends"))
        self.call("dpkg-deb", "--extract", deb, "root")
        self.put("bed_swallows_mattress.fbx", "Beds/bed.fbx")
        program = "root/usr/bin/hullcheck"
        self.call(program, "sim", "Beds", code=1)
        self.call(program, "fix", "Beds", "--write", "--review", "page.html")
        self.assertIn("THREE", (self.folder / "page.html").read_text())
        self.assertEqual(json.loads(self.call(program, "audit", "Beds", "--format", "json"))["summary"]["clean"], 1)
        self.call(program, "sim", "Beds")
        self.assert_finds_the_decoder(program, "audit")


if __name__ == "__main__":
    BUILD = Path(sys.argv.pop(1)).resolve().parent
    unittest.main()
