"""The Windows program as its users meet it, under Wine. Usage: windows_test.py WRAPPER LINUX_PROGRAM"""
import csv
import io
import itertools
import json
import os
import pty
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import unittest
import zipfile
from contextlib import suppress
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[3]
PROPS = CHECKOUT / "fixtures/props"
DEVICES = Path(os.environ["WINEPREFIX"]) / "dosdevices"
TV = "tv_razor_doubled.fbx"


def as_on_windows(path):
    return "Z:" + str(path).replace("/", "\\")


def contents(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def wait_until(is_done):
    deadline = time.monotonic() + 60
    while not is_done() and time.monotonic() < deadline:
        time.sleep(0.05)
    return is_done()


class InAFolder(unittest.TestCase):
    def setUp(self):
        self.here = Path(self.enterContext(tempfile.TemporaryDirectory()))
        home = self.enterContext(tempfile.TemporaryDirectory())
        self.environment = os.environ | {"XDG_CACHE_HOME": f"{home}/캐시", "XDG_STATE_HOME": f"{home}/상태"}

    def put(self, fixture, name):
        (self.here / name).parent.mkdir(parents=True, exist_ok=True)
        return Path(shutil.copyfile(PROPS / fixture, self.here / name))

    def start(self, *command, **options):
        process = subprocess.Popen(command, cwd=self.here, env=self.environment, **options)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        return process

    def call(self, *command, cwd=None):
        return subprocess.run(command, cwd=cwd or self.here, env=self.environment, capture_output=True, stdin=subprocess.DEVNULL)

    def report(self, *arguments, program=None, cwd=None):
        return json.loads(self.call(program or WINDOWS, *arguments, "--format", "json", cwd=cwd).stdout)

    def paths(self, *arguments, cwd=None):
        return [file["path"] for file in self.report("audit", *arguments, cwd=cwd)["files"]]

    def uri(self, path):
        result = json.loads(self.call(WINDOWS, "audit", path, "--format", "sarif").stdout)["runs"][0]["results"][0]
        return result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"]

    def assert_can_be_fixed_and_undone(self, path, cwd=None):
        before = contents(self.here)
        self.assertEqual(self.call(WINDOWS, "audit", path, cwd=cwd).returncode, 1)
        self.assertEqual(self.call(WINDOWS, "fix", path, "--write", "--no-sim", cwd=cwd).returncode, 0)
        self.assertEqual(self.call(WINDOWS, "audit", path, cwd=cwd).returncode, 0)
        self.assertEqual(self.call(WINDOWS, "undo", path, cwd=cwd).returncode, 0)
        self.assertEqual(contents(self.here), before)


class Names(InAFolder):
    def test_a_long_korean_path_with_backslashes(self):
        folder = "/".join(["거실 🛏", *["x" * 100] * 3])
        self.put(TV, f"{folder}/텔레비전.fbx")
        typed = folder.replace("/", "\\")
        self.assertEqual(self.paths(f".\\{typed}\\"), [f"./{folder}/텔레비전.fbx"])
        self.assertEqual(self.paths(f"\\\\?\\{as_on_windows(self.here)}\\{typed}"), [f"Z:{self.here}/{folder}/텔레비전.fbx"])
        self.assert_can_be_fixed_and_undone(typed)

    def test_a_network_share(self):
        share = Path(self.enterContext(tempfile.TemporaryDirectory(dir=DEVICES / "unc/studio/art", prefix="p")))
        self.here, elsewhere = share, self.here
        self.put(TV, "My Art/tv.fbx")
        self.put(TV, "My Art/old.fbx")
        (share / "hullcheck.toml").write_text("exclude = ['My Art\\old.fbx']")
        typed = f"\\\\studio\\art\\{share.name}\\My Art"
        self.assertEqual(self.paths(typed, cwd=elsewhere), [f"//studio/art/{share.name}/My Art/tv.fbx"])
        self.assertEqual(self.uri(typed), f"file://studio/art/{share.name}/My%20Art/tv.fbx")
        self.assert_can_be_fixed_and_undone(typed, cwd=elsewhere)

    def test_a_baseline_and_a_copy_on_another_drive(self):
        (DEVICES / "q:").unlink(missing_ok=True)
        (DEVICES / "q:").symlink_to(self.enterContext(tempfile.TemporaryDirectory()))
        self.put(TV, "Art/tv.fbx")
        self.call(WINDOWS, "audit", "Art", "--write-baseline", "q:\\known.json")
        self.assertEqual(self.call(WINDOWS, "audit", "Art", "--baseline", "Q:known.json").returncode, 0)
        self.put(TV, "Art/new.fbx")
        self.assertEqual(self.call(WINDOWS, "audit", "Art", "--baseline", "Q:known.json").returncode, 1)
        self.call(WINDOWS, "fix", "Art", "--no-sim", "--out", "q:\\Fixed")
        self.assertEqual(self.paths("q:\\fixed"), ["Q:/Fixed/new.fbx", "Q:/Fixed/tv.fbx"])

    def test_a_name_in_another_case_is_the_same_file(self):
        self.put(TV, "Art/TV.fbx")
        self.put(TV, "Art/Old.fbx")
        (self.here / "hullcheck.toml").write_text('exclude = ["Art/Old.fbx"]')
        self.assertEqual(self.paths("art", "ART\\tv.FBX", "art\\old.fbx"), ["Art/TV.fbx"])
        self.assertIn(b"would overwrite the source", self.call(WINDOWS, "fix", "Art", "--no-sim", "--out", "ART").stdout)

    def test_two_copies_that_differ_only_in_case_do_not_replace_each_other(self):
        self.put(TV, "A/TV.fbx")
        self.put("bed_swallows_mattress.fbx", "B/tv.fbx")
        self.assertIn(b"already been written", self.call(WINDOWS, "fix", "A", "B", "--no-sim", "--out", "Fixed").stdout)
        self.assertEqual(list(contents(self.here / "Fixed")), ["TV.fbx"])

    def test_wildcards_and_a_backslash_that_took_the_closing_quotation_mark(self):
        for name in ("My Art/a.fbx", "My Art/b.FBX", "My Art/Deep/c.fbx"):
            self.put(TV, name)
        self.assertEqual(self.paths("my art\\*.fbx"), ["My Art/a.fbx", "My Art/b.FBX"])
        self.assertEqual(len(self.paths('My Art"')), 3)
        self.assertIn(b"My Art/*.glb: no such file", self.call(WINDOWS, "audit", "My Art\\*.glb").stderr)


class Output(InAFolder):
    def test_reports_are_the_bytes_that_linux_gives(self):
        self.put(TV, "Art/거실 #1.fbx")
        for form in ("text", "csv", "junit", "github"):
            ours, linux = (self.call(program, "audit", "Art", "--format", form).stdout for program in (WINDOWS, LINUX))
            self.assertEqual(ours, linux)
        table = self.call(WINDOWS, "audit", "Art", "--format", "csv").stdout.decode("utf-8-sig")
        self.assertEqual(table.count("\r"), len(list(csv.reader(io.StringIO(table)))))

    def test_sarif_has_true_uris(self):
        self.put(TV, "My Art/침.fbx")
        self.assertEqual(self.uri("My Art\\침.fbx"), "My%20Art/%EC%B9%A8.fbx")
        self.assertEqual(self.uri(as_on_windows(self.here)), f"file:///Z:{self.here}/My%20Art/%EC%B9%A8.fbx")

    def test_an_import_names_its_files_as_build_tools_expect(self):
        source = as_on_windows(self.put(TV, "My Art/tv.fbx"))
        self.assertEqual(self.call(WINDOWS, "import", source, "Build\\", "--depfile", "tv.d").returncode, 0)
        self.assertEqual((self.here / "tv.d").read_text(), f"Build/tv.fbx: \\\n  Z:{self.here}/My\\ Art/tv.fbx\n")
        self.assertEqual(self.call(LINUX, "audit", "Build").returncode, 0)

    def test_a_console_gets_korean_and_colour(self):
        self.put(TV, "거실.fbx")
        ours, theirs = pty.openpty()
        self.environment.pop("NO_COLOR", None)
        self.start(WINDOWS, "audit", ".", stdin=theirs, stdout=theirs, stderr=theirs)
        os.close(theirs)
        shown = b""
        with open(ours, "rb", buffering=0) as screen, suppress(OSError):
            while b"1 file audited" not in re.sub(rb"\x1b\[\d*C", b" ", shown):
                shown += screen.read(4096)
        self.assertIn("거실.fbx".encode(), shown)
        self.assertRegex(shown, rb"\[[0-9;]*31m")

    def test_a_dropped_folder_is_audited_and_its_page_opened(self):
        self.put(TV, "거실 Art/tv.fbx")
        browser = f'cmd /c copy "%1" {as_on_windows(self.here)}\\opened.html'
        self.call(WINE, "reg", "add", r"HKCR\htmlfile\shell\open\command", "/ve", "/d", browser, "/f")
        self.call(WINE, "reg", "add", r"HKCR\.html", "/ve", "/d", "htmlfile", "/f")
        dropped = self.call(WINDOWS, as_on_windows(self.here / "거실 Art"), cwd="/")
        self.assertEqual(dropped.returncode, 1, dropped.stderr)
        self.assertIn(b"1 file audited", dropped.stdout)
        page = self.here / "opened.html"
        self.assertTrue(wait_until(lambda: page.exists() and b"thin-plate" in page.read_bytes()))
        self.assertEqual(list(contents(self.here / "거실 Art")), ["tv.fbx"])

    def test_a_folder_that_is_named_like_a_command_is_no_drop(self):
        self.put(TV, "rules/tv.fbx")
        self.assertEqual(self.call(WINDOWS, "rules").stdout, self.call(LINUX, "rules").stdout)


class BetweenSystems(InAFolder):
    def setUp(self):
        super().setUp()
        self.put(TV, "Game/Art/TV.fbx")
        self.put("bed_frame_alone.fbx", "Game/Art/Bed.fbx")
        self.put("mattress_alone.glb", "Game/Art/Mattress.glb")
        (self.here / "Game/room.layout.xml").write_bytes(
            b'<layout>\n<place asset="art\\bed.fbx"/>\n<place asset="Art/MATTRESS.glb" role="dynamic"/>\n</layout>\n')
        self.game = self.here / "Game"

    def test_findings_and_baselines_are_the_same(self):
        ours, linux = (self.call(program, "audit", "Game").stdout for program in (WINDOWS, LINUX))
        self.assertIn(b"swallowed-body", ours)
        self.assertEqual(ours, linux)
        for maker, user in itertools.permutations((WINDOWS, LINUX)):
            self.call(maker, "audit", str(self.game), "--write-baseline", "Game/known.json")
            self.assertEqual(self.call(user, "audit", ".", "--baseline", "known.json", cwd=self.game).returncode, 0)

    def test_a_plan_applies_to_the_others_checkout_with_its_own_line_ends(self):
        for maker, user, folder in ((WINDOWS, LINUX, as_on_windows(self.game)), (LINUX, WINDOWS, str(self.game))):
            self.call(maker, "fix", folder, "--no-sim", "--plan", "Game/plan.json")
            checkout = Path(self.enterContext(tempfile.TemporaryDirectory())) / "Other"
            shutil.copytree(self.game, checkout)
            layout = checkout / "room.layout.xml"
            layout.write_bytes(layout.read_bytes().replace(b"\n", b"\r\n"))
            self.game.rename(self.here / "Away")
            applied = self.call(user, "apply", "plan.json", cwd=checkout)
            (self.here / "Away").rename(self.game)
            self.assertEqual(applied.returncode, 0, applied.stdout)
            self.assertEqual(self.call(user, "audit", ".", cwd=checkout).returncode, 0)


class Writing(InAFolder):
    def stop_at_each_step(self, stop):
        """Yields what a write that was stopped there leaves, and then checks that `undo` restores it."""
        art = self.put("tv_razor_doubled.gltf", "Art/tv.gltf").parent
        self.put("tv_razor_doubled.bin", "Art/tv_razor_doubled.bin")
        self.before = contents(art)
        fix = (WINDOWS, "fix", "Art", "--write", "--no-sim")
        # Each step that names a file is a request to Wine's server.
        if self.call("strace", "-o", "log", "-e", "trace=writev,fsync", *fix).returncode != 0:
            self.skipTest("strace cannot run here")
        self.after = contents(art)
        self.call(WINDOWS, "undo")
        first = (self.here / "log").read_text(errors="replace").split("fsync(")[0].count("writev(")
        for step in itertools.count(first - 10):
            stopped = self.call("strace", "-o", "log", "-e", f"inject=writev:signal={stop}:when={step}", *fix)
            yield contents(art)
            self.call(WINDOWS, "undo")
            for left in art.glob(".hullcheck-*.tmp"):
                left.unlink()
            self.assertEqual(contents(art), self.before)
            if stopped.returncode == 0:
                return

    def test_a_kill_at_any_step_loses_nothing(self):
        states = set()
        for files in self.stop_at_each_step("KILL"):
            for name in self.before:
                self.assertIn(files[name], (self.before[name], self.after[name]))
            states.add(sum(files[name] != self.before[name] for name in self.before))
        self.assertEqual(states, {0, 1, 2})

    def test_ctrl_c_waits_for_the_write(self):
        for files in self.stop_at_each_step("INT"):
            self.assertIn(files, (self.before, self.after))

    def test_a_read_only_file_goes_to_the_checkout_command(self):
        self.put(TV, "Art/a & 침대.fbx").chmod(0o444)
        self.assertIn(b"is read-only", self.call(WINDOWS, "fix", "Art", "--write", "--no-sim").stdout)
        self.assertEqual(self.call(WINDOWS, "fix", "Art", "--write", "--no-sim", "--checkout-command", "attrib -r").returncode, 0)


class Processes(InAFolder):
    def workers_here(self):
        found = []
        for process in Path("/proc").iterdir():
            with suppress(OSError):
                if b"--worker" in (process / "cmdline").read_bytes() and (process / "cwd").resolve() == self.here:
                    found.append(int(process.name))
        return found

    def start_a_long_run(self, output, *flags):
        for number in range(200):
            self.put("table_sound.fbx", f"{number}.fbx")
        run = self.start(WINDOWS, "sim", ".", "-j", "1", "--no-cache", "--format", "json", *flags, stdout=output, stderr=output)
        self.assertTrue(wait_until(self.workers_here))
        time.sleep(0.5)  # Wine can lose track of a process whose parent is killed while starting it.
        return run

    def test_workers_end_with_the_run(self):
        for stop in (signal.SIGINT, signal.SIGKILL):
            with open(self.here / "report", "wb") as output:
                run = self.start_a_long_run(output)
            run.send_signal(stop)
            run.wait(timeout=60)
            self.assertNotIn(b"summary", (self.here / "report").read_bytes())
            self.assertTrue(wait_until(lambda: not self.workers_here()))

    def test_the_time_limit_holds(self):
        self.put("bed_swallows_mattress.fbx", "bed.fbx")
        self.assertIn("limits.seconds", json.dumps(self.report("sim", ".", "--set", "limits.seconds=0.001")))

    def test_watch_sees_a_save(self):
        self.put("crate_sound.fbx", "Art/거실.fbx")
        with open(self.here / "log", "wb") as log:
            self.start(WINDOWS, "watch", "art", stdout=log, stderr=log)
        self.assertTrue(wait_until(lambda: b"Watching" in (self.here / "log").read_bytes()))
        self.put(TV, "Art/거실.fbx")
        self.assertTrue(wait_until(lambda: re.search("Art/거실.fbx.*thin-plate", (self.here / "log").read_text(), re.S)))


class Packages(InAFolder):
    def test_each_zip_holds_a_program_that_runs_by_itself(self):
        self.put(TV, "tv.fbx")
        archives = sorted(Path(WINDOWS).parents[1].glob("hullcheck-*windows-x64.zip"))
        self.assertEqual(len(archives), 2)
        for archive in archives:
            with zipfile.ZipFile(archive) as files:
                files.extractall(self.here / "풀기" / archive.stem)
            [program] = (self.here / "풀기" / archive.stem).rglob("hullcheck.exe")
            self.assertLessEqual({"LICENSE", "licences"}, {path.name for path in program.parent.iterdir()})
            self.assertIn(b"thin-plate", self.call(WINE, program, "audit", "tv.fbx").stdout)
            for binary in (program, *program.parent.glob("*.dll")):
                needed = re.findall(r"DLL Name: (\S+)", self.call("x86_64-w64-mingw32-objdump", "-p", binary).stdout.decode())
                self.assertLessEqual({name.lower() for name in needed}, {"kernel32.dll", "advapi32.dll", "msvcrt.dll", "ws2_32.dll", "mswsock.dll"})


if __name__ == "__main__":
    WINDOWS, LINUX = sys.argv[1:3]
    WINE = Path(WINDOWS).with_name("run")
    unittest.main(argv=sys.argv[:1] + sys.argv[3:])
