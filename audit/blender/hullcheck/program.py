"""Finding the hullcheck program, and asking it about a file."""
import json
import os
import shutil
import subprocess
from pathlib import Path
from typing import TYPE_CHECKING, Any

import bpy
from bpy.types import Context

Json = dict[str, Any]
SCHEMA = 1


class Failure(Exception):
    """Something that the artist must be told, in words for them."""


class Preferences(bpy.types.AddonPreferences):
    bl_idname = __package__

    # Blender declares a property by an annotation that is not a type.
    if not TYPE_CHECKING:
        program: bpy.props.StringProperty(name="Program", subtype="FILE_PATH",
                                          description="The hullcheck program. If empty, it is looked for on PATH")

    def draw(self, context: Context) -> None:
        self.layout.prop(self, "program")


def preferences(context: Context) -> Preferences | None:
    """None where a script has registered the add-on without enabling it."""
    addon = context.preferences.addons.get(__package__)
    return addon.preferences if addon else None


def locate(context: Context) -> str:
    chosen = getattr(preferences(context), "program", "") or os.environ.get("HULLCHECK", "")
    found = shutil.which(bpy.path.abspath(chosen) if chosen else "hullcheck")
    if found is None:
        problem = f"{chosen} is not a program" if chosen else "The hullcheck program was not found"
        raise Failure(f"{problem}. Install hullcheck, or set its path under Preferences > Add-ons > hullcheck.")
    return found


def ask(context: Context, command: str, file: Path, destination: Path, *flags: str) -> Json:
    """The file's entry in the command's report, under the settings that it would have at `destination`."""
    program = locate(context)
    try:
        done = subprocess.run([program, command, str(file), f"--as={destination}", "--format=json", "--no-cache", *flags],
                              capture_output=True, stdin=subprocess.DEVNULL, encoding="utf-8", errors="replace")
        report = json.loads(done.stdout)
    except OSError as error:
        raise Failure(f"{program} cannot be run: {error.strerror}.") from error
    except json.JSONDecodeError as error:
        raise Failure(done.stderr.strip() or f"{program} gave no report. Is it hullcheck?") from error
    if report["schema"] != SCHEMA:
        raise Failure(f"{program} is newer than this add-on. Install the add-on that came with it.")
    if not report["files"]:
        return {"status": "skipped", "findings": [], "fixes": [], "written": False, "fails": False}  # The config excludes it.
    entry: Json = report["files"][0]
    if entry["status"] != "audited":
        raise Failure(f"The export could not be audited: {entry['cause']}.")
    return {**entry, "fails": done.returncode == 1}
