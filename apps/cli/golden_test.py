"""The program still says all that the released one said. Usage: golden_test.py PROGRAM [--record]

fixtures/golden holds the released program's output. Today's may add keys, commands, flags and choices, and may reword its sentences.
Record it again only from a release, or to correct a result that was wrong.
"""
import json
import math
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

FIXTURES = Path(__file__).resolve().parents[2] / "fixtures"
GOLDEN = FIXTURES / "golden"
REPORTS = ["audit", "inspect", "sim", "fix"]
COMMANDS = ["", "audit", "inspect", "sim", "merge", "fix", "apply", "undo", "watch", "import", "hook", "hook install",
            "hook uninstall", "hook run", "rules", "init", "config", "clean", "manual", "completions"]
# These run more kinds of trial than the released ones did, so they keep their keys and types, but not their values.
WIDER_SCENARIOS = {"carry", "scrape"}
PROSE_KEYS = {"message", "worst", "summary", "reason"}
LAYOUTS = {
    "bedroom.layout.xml": """<layout version="1">
        <place asset="props/bed_frame_alone.fbx" position="2 0 3" rotation="0 30 0"/>
        <place asset="props/mattress_alone.glb" position="2 0 3" rotation="0 30 0" role="dynamic"/>
        </layout>""",
    "names.layout.xml": """<layout>
        <place asset="props/crate_sound.fbx" position="0 0 0"/>
        <place asset="props/crate_sound.fbx" position="5 0 0" rotation="0 90 0" scale="2" role="static"/>
        <place asset="props/ball_sound.glb" position="10 0 0" scale="-1 1 1" name="Ball" role="trigger"/>
        <place asset="props/bed_sound.glb" position="20 0 0" name="Guest bed"/>
        <place asset="props/tv_razor_doubled.gltf" position="30 0 0" rotation="10 20 30"/>
        </layout>""",
}


def output_of(*arguments, folder=None):
    return subprocess.run([PROGRAM, *arguments], cwd=folder, capture_output=True, encoding="utf-8").stdout


def report_of(command, arguments):
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(FIXTURES / "props", Path(folder) / "props")
        for name, text in LAYOUTS.items():
            (Path(folder) / name).write_text(text)
        return output_of(command, *arguments, "--format", "json", "--isolated", "--no-cache", folder=folder)


def help_file(command):
    return GOLDEN / "help" / f"{command.replace(' ', '_') or 'hullcheck'}.txt"


def differences(released, now, where, may_change=False):
    """Yields each place where `now` lacks or contradicts something in `released`."""
    if isinstance(released, dict) and isinstance(now, dict):
        is_a_scenario = "verdict" in released
        may_change |= (is_a_scenario and released["name"] in WIDER_SCENARIOS) or where == "sim/summary/verdicts"
        for key, value in released.items():
            if key not in now:
                yield f"{where}/{key} is gone"
                continue
            is_prose = key in PROSE_KEYS and isinstance(value, str)
            yield from differences(value, now[key], f"{where}/{key}", may_change or is_prose)
    elif isinstance(released, list) and isinstance(now, list) and len(released) == len(now):
        for index, (old, new) in enumerate(zip(released, now)):
            name = old.get("path", index) if isinstance(old, dict) else index
            yield from differences(old, new, f"{where}/{name}")
    elif may_change and isinstance(now, type(released)):
        return
    elif isinstance(released, float) and isinstance(now, float):
        if not math.isclose(released, now, rel_tol=1e-6, abs_tol=1e-6):  # Files hold their coordinates as floats.
            yield f"{where}: {released} is now {now}"
    elif where.endswith(("/rules_run", "/rules_available")) and now >= released:
        return
    elif released != now:
        yield f"{where}: {released!r:.300} is now {now!r:.300}"


def interface_in(help_text):
    """The commands, arguments and flags that a help text lists, and each flag's choices."""
    names = set()
    for name, rest in re.findall(r"^  (\S+)(.*(?:\n {4,}.*)?)", help_text, re.MULTILINE):
        choices = re.search(r"\{(.*)\}|: ([\w-]+(?:, [\w-]+)+)$", rest)
        names |= {name, *(f"{name} {choice}" for choice in (re.split(", ?", choices[1] or choices[2]) if choices else []))}
    return names


class Released(unittest.TestCase):
    maxDiff = None

    def test_reports_only_gain_keys(self):
        for command in REPORTS:
            with self.subTest(command):
                released = json.loads((GOLDEN / f"{command}.json").read_text(encoding="utf-8"))
                scenarios = {each["name"] for file in released["files"] for each in file.get("scenarios", [])}
                choice = ["--scenario", ",".join(scenarios)] if scenarios else []  # A later release may add more.
                now = json.loads(report_of(command, [*(file["path"] for file in released["files"]), *choice]))
                self.assertEqual(list(differences(released, now, command)), [])

    def test_help_only_gains_commands_flags_and_choices(self):
        for command in COMMANDS:
            with self.subTest(command):
                released = interface_in(help_file(command).read_text(encoding="utf-8"))
                self.assertIn("-h,--help", released)
                self.assertEqual(released - interface_in(output_of(*command.split(), "--help")), set())


def record():
    (GOLDEN / "help").mkdir(parents=True, exist_ok=True)
    for command in REPORTS:
        (GOLDEN / f"{command}.json").write_text(report_of(command, ["props", *LAYOUTS]), encoding="utf-8")
    for command in COMMANDS:
        help_file(command).write_text(output_of(*command.split(), "--help"), encoding="utf-8")


if __name__ == "__main__":
    PROGRAM = Path(sys.argv.pop(1)).resolve()
    if "--record" in sys.argv:
        record()
    else:
        unittest.main()
