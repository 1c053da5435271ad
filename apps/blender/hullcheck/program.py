"""Finding the hullcheck program, and asking it about a file."""
import json
import os
import subprocess
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generator, TypeVar

import bpy
from bpy.types import Context

Json = dict[str, Any]
Result = TypeVar("Result")
Work = Generator[subprocess.Popen[bytes], None, Result]  # Yields the running program each time that it must wait for it.

SCHEMA = 1
EXTENSION = ".exe" if os.name == "nt" else ""
BUNDLED = Path(__file__).with_name("hullcheck" + EXTENSION)


class Failure(Exception):
    """An error whose message is written for the artist, and shown to them."""


class Cancelled(Failure):
    """The artist pressed Esc."""


class Preferences(bpy.types.AddonPreferences):
    bl_idname = __package__

    # Blender declares a property by an annotation that is not a type.
    if not TYPE_CHECKING:
        program: bpy.props.StringProperty(name="Program", subtype="FILE_PATH",
                                          description="The hullcheck program. If empty, the add-on's own copy is used, or else the one on PATH")

    def draw(self, context: Context) -> None:
        self.layout.prop(self, "program")


def preferences(context: Context) -> Preferences | None:
    """Returns None if a script has registered the add-on without enabling it."""
    addon = context.preferences.addons.get(__package__)
    return addon.preferences if addon else None


def is_program(path: str | Path) -> bool:
    return os.path.isfile(path) and os.access(path, os.X_OK)


def find(name: str) -> str | None:
    """Unlike shutil.which on Windows, this does not try the current folder, which may be the untrusted folder of a downloaded .blend."""
    paths = [name] if os.path.dirname(name) else [os.path.join(folder, name) for folder in os.get_exec_path() if folder]
    return next((path + ending for path in paths for ending in (EXTENSION, "") if is_program(path + ending)), None)


def locate(context: Context) -> str:
    chosen = getattr(preferences(context), "program", "").strip(' "')  # Explorer's "Copy as path" adds quotes.
    if not chosen and is_program(BUNDLED):
        return str(BUNDLED)
    chosen = chosen or os.environ.get("HULLCHECK", "")
    found = find(bpy.path.abspath(chosen) if chosen else "hullcheck")
    if found is None:
        problem = f"{chosen} is not a program" if chosen else "The hullcheck program was not found"
        raise Failure(f"{problem}. Install hullcheck, or set its path under Preferences > Add-ons > hullcheck.")
    return found


def run(*command: str) -> Work[tuple[int, str, str]]:
    """Returns the exit code, stdout and stderr. Closing the generator kills the program."""
    # The output goes to files, because a pipe would fill up while Blender is not reading it.
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=output, stderr=errors,
                                   creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0))
        try:
            while process.poll() is None:
                yield process
        finally:
            process.kill()
            process.wait()
        output.seek(0)
        errors.seek(0)
        return process.returncode, output.read().decode("utf-8", "replace"), errors.read().decode("utf-8", "replace")


def finish(work: Work[Result]) -> Result:
    """Blocks until the work is done."""
    try:
        while True:
            next(work).wait()
    except StopIteration as end:
        result: Result = end.value
        return result
    finally:
        work.close()


def ask(context: Context, command: str, file: Path, destination: Path, *flags: str) -> Work[Json]:
    """The file's entry in the command's report, under the settings that it would have at `destination`."""
    program = locate(context)
    try:
        code, output, errors = yield from run(program, command, str(file), f"--as={destination}", "--format=json", "--no-cache", *flags)
        report = json.loads(output)
    except OSError as error:
        raise Failure(f"{program} cannot be run: {error.strerror}.") from error
    except json.JSONDecodeError as error:
        raise Failure(errors.strip() or f"{program} gave no report, and exit code {code}. Is it hullcheck?") from error
    if report["schema"] != SCHEMA:
        raise Failure(f"{program} is newer than this add-on. Install the add-on that came with it.")
    if not report["files"]:
        return {"status": "skipped", "findings": [], "fixes": [], "written": False, "fails": False}  # The config excludes it.
    entry: Json = report["files"][0]
    if entry["status"] != "audited":
        raise Failure(f"The export could not be audited: {entry['cause']}.")
    return {**entry, "fails": code == 1}
