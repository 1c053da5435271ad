"""Speed and memory of whole runs, as ratios between measurements made together. Run it through `./dev bench [PART...]`."""
import csv
import json
import os
import resource
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from growth import growth_part
from measuring import BUILD, ROOT, Cost, audit, measure, show
from meshes import boulder, cube, write_glb
from studio import studio_part


def bare_loading(folder: Path, repeats: int = 5) -> Cost:
    files = sorted(str(path) for path in folder.rglob("*") if path.suffix.lower() in (".fbx", ".glb", ".gltf"))
    return measure([str(BUILD / "bare_assimp")], "\n".join(files), repeats)


def content_folder(folder: Path, files: int) -> Path:
    """The sample props, most of them faulty, and a quarter as many rocks of 500 to 12,000 triangles."""
    folder.mkdir()
    models = sorted(path for path in (ROOT / "fixtures/props").iterdir() if path.suffix.lower() in (".fbx", ".glb"))
    models += [write_glb(folder.parent / f"rock{i}.glb", boulder(500 * i)) for i in range(1, 25)]
    for i in range(files):
        target = folder / f"{i // 200}" / f"{i}{models[i % len(models)].suffix}"
        target.parent.mkdir(exist_ok=True)
        shutil.copyfile(models[i % len(models)], target)
    return folder


def folder_part(scratch: Path) -> None:
    small, cache = content_folder(scratch / "small", 2000), scratch / "cache"
    os.sync()  # Otherwise the new files would be flushed to disk during the measurements.
    one = measure(audit(small, "-j1", "--no-cache"))
    two = measure(audit(small, "-j2", "--no-cache"))
    show("Cold audit, one job, against bare Assimp", one.seconds, bare_loading(small).seconds, "at most 3")
    show("Two jobs against one, speed", one.seconds, two.seconds, "at least 1.8")
    alone = shlex.join(audit(small, "-j1", "--no-cache"))
    side_by_side = measure(["sh", "-c", f"{alone} & {alone}; wait"], repeats=3)
    show("Two separate one-job runs at once, speed", 2 * one.seconds, side_by_side.seconds, "none: the machine's own ceiling")
    cached = audit(small, "-j2", "--cache-dir", str(cache))
    cold = measure(cached, before=lambda: shutil.rmtree(cache, ignore_errors=True))
    show("Unchanged rerun against cold, speed", cold.seconds, measure(cached).seconds, "at least 10")
    large = content_folder(scratch / "large", 20000)
    os.sync()
    many = measure(audit(large, "-j2", "--no-cache"), repeats=2)
    show("20,000 files against 2,000", many.seconds, two.seconds, "at most 11")
    print(f"{'20,000 files, memory of three processes at most':58} {3 * many.megabytes:6.0f} MB (target under 300)")


def size_part(scratch: Path) -> None:
    pairs = {"1,000,000 triangles against 100,000": [write_glb(scratch / f"t{n}.glb", boulder(n)) for n in (1_000_000, 100_000)],
             "5,000 bodies against 500": [write_glb(scratch / f"b{n}.glb", boulder(200), n) for n in (5000, 500)]}
    for what, paths in pairs.items():
        large, small = (measure(audit(path, "--no-cache"), repeats=3) for path in paths)
        show(f"{what}, time", large.seconds, small.seconds, "at most 12")
        show(f"{what}, memory", large.megabytes, small.megabytes, "at most 12", "MB")


def placements_part(scratch: Path) -> None:
    def layout(name: str, places: list[str]) -> list[str]:
        path = scratch / f"{name}.layout.xml"
        path.write_text("<layout>\n" + "".join(f"<place {place}/>\n" for place in places) + "</layout>")
        return audit(path, "--no-cache")

    def on_grid(i: int, side: int, height: float = 0) -> str:
        return f'position="{3 * (i % side)} {height} {3 * (i // side)}" rotation="0 {37 * i % 360} 0"'

    shutil.copyfile(ROOT / "fixtures/props/boulder_dense_hull.fbx", scratch / "hull.fbx")
    write_glb(scratch / "floor.glb", cube())
    floor = 'asset="floor.glb" position="0 -0.5 0" scale="1000 1 1000" role="static"'
    many, one = (measure(layout(f"hulls{n}", [floor] + [f'asset="hull.fbx" {on_grid(i, 32)}' for i in range(n)])) for n in (1000, 1))
    show("A dense hull placed 1,000 times against once, time", many.seconds, one.seconds, "at most 10")
    show("A dense hull placed 1,000 times against once, memory", many.megabytes, one.megabytes, "at most 10", "MB")
    (scratch / "rocks").mkdir()
    for i in range(200):
        write_glb(scratch / f"rocks/{i}.glb", boulder(400 + 5 * i))
    level = measure(layout("level", [floor] + [f'asset="rocks/{i % 200}.glb" {on_grid(i, 142, 0.5)}' for i in range(20000)]))
    alone = measure(audit(scratch / "rocks", "-j1", "--no-cache"))
    show("20,000 placements of 200 meshes against the meshes, time", level.seconds, alone.seconds, "none")
    show("20,000 placements of 200 meshes against the meshes, memory", level.megabytes, alone.megabytes, "none", "MB")


def level_part(scratch: Path) -> None:
    sys.path.insert(0, str(ROOT / "fixtures"))
    from unreal_packages import Level, Project, boxes
    game, level = Project(scratch / "Game"), Level()
    meshes = []
    for i in range(200):
        points, corners = boulder(400 + 5 * i)
        meshes.append(game.mesh(f"Rocks/SM_Rock{i}", ([50 * number for number in points], corners), boxes([((0, 0, 0), (90, 90, 90))])))
    level.mesh("Floor", "/Engine/BasicShapes/Cube", (0, 0, -50), RelativeScale3D=(1000, 1000, 1))
    for i in range(20000):  # Each has a scale of its own, and one in fifty simulates.
        level.mesh(f"Rock{i}", meshes[i % 200], (i % 142 * 300, i // 142 * 300, 70), i % 50 == 0, RelativeScale3D=(1 + i / 40000,) * 3)
    game.save("Level", level)
    whole, alone = (measure(audit(folder, "-j1", "--no-cache")) for folder in (scratch / "Game", game.content / "Rocks"))
    show("An Unreal level of 20,000 placements against its 200 meshes", whole.seconds, alone.seconds, "at most 2, plus 1 s")
    print(f"{'Its memory':58} {whole.megabytes:6.0f} MB  (target under 500)")


def prefabs_part(scratch: Path) -> None:
    sys.path.insert(0, str(ROOT / "fixtures"))
    from editor_scenes import UnityFile, link, model_settings, save_asset, unity_project

    def project(prefabs: int) -> Path:
        game = unity_project(scratch / f"Game{prefabs}")
        for i in range(200):
            points, corners = boulder(400 + 5 * i)
            lines = ["v {} {} {}".format(*points[k:k + 3]) for k in range(0, len(points), 3)]
            lines += ["f {} {} {}".format(*(n + 1 for n in corners[k:k + 3])) for k in range(0, len(corners), 3)]
            save_asset(game, f"Rock{i}.obj", "\n".join(lines), model_settings("default"))
        for i in range(prefabs):
            prefab = UnityFile()
            root = prefab.game_object(f"Rock{i}", scale=(1 + i / 4000,) * 3)
            prefab.draw(root, link(4300000, f"Rock{i % 200}.obj"))
            prefab.box(root, ((0, 0, 0), (1, 1, 1)))
            save_asset(game, f"Rock{i}.prefab", prefab.text())
        return game

    many, few = (audit(project(prefabs), "-j1", "--no-cache") for prefabs in (2000, 200))
    show("2,000 prefabs that share 200 models against 200", measure(many).seconds, measure(few).seconds, "at most 11")
    subprocess.run(["strace", "-f", "-qq", "-e", "trace=openat", "-o", scratch / "opened", *many], stdout=subprocess.DEVNULL)
    print(f"{'Times that each model is opened':58} {(scratch / 'opened').read_text().count('.obj' + chr(34)) / 200:6.2f}   (target 1)")


def corpus_part(_: Path) -> None:
    if "HULLCHECK_SHARED" not in os.environ:
        print("Real files: skipped, HULLCHECK_SHARED is not set")
        return
    folder = Path(os.environ["HULLCHECK_SHARED"], "corpus/fbx")
    ours = measure(audit(folder, "-j1", "--no-cache"), repeats=15)
    show("Real FBX files, cold, one job, against bare Assimp", ours.seconds, bare_loading(folder, 15).seconds, "at most 0.7")


def packages_part(scratch: Path) -> None:
    if "HULLCHECK_SHARED" not in os.environ:
        print("Unreal packages: skipped, HULLCHECK_SHARED is not set")
        return
    folder = Path(os.environ["HULLCHECK_SHARED"], "corpus/uasset")
    packages = sorted(str(path) for path in folder.rglob("*.uasset"))
    seconds = measure(audit(Path("-"), "-j1", "--no-cache"), "\n".join(packages)).seconds
    print(f"{'Unreal packages, cold, one job':58} {len(packages) / seconds:6.0f} a second")
    files = json.loads(subprocess.run(audit(folder, "--no-cache"), capture_output=True).stdout)["files"]
    other = next(entry["path"] for entry in files if entry["status"] == "skipped")
    small, large = (shutil.copyfile(other, scratch / name) for name in ("small.uasset", "large.uasset"))
    os.truncate(large, 500 << 20)
    large_cost, small_cost = (measure(audit(path, "--no-cache"), repeats=15) for path in (large, small))
    show("Skipping a 500 MB package against a small one", large_cost.seconds, small_cost.seconds, "about 1")


def split_part(_: Path) -> None:
    if "HULLCHECK_SHARED" not in os.environ:
        print("Splitting: skipped, HULLCHECK_SHARED is not set")
        return
    folder = Path(os.environ["HULLCHECK_SHARED"], "furniture")
    with open(folder / "coacd.tsv") as table:
        peer = list(csv.DictReader(table, delimiter="\t"))
    command = [str(BUILD / "hullcheck"), "fix", "--isolated", "--max-pieces", "8", "--format", "json",
               *(str(folder / row["file"]) for row in peer)]
    spent_before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    fixes = [entry["fixes"][0] for entry in json.loads(subprocess.run(command, capture_output=True).stdout)["files"]]
    seconds = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - spent_before
    for name, blocked in (("hullcheck", [fix["fit"]["blocked"] for fix in fixes]), ("CoACD", [float(row["blocked"]) for row in peer])):
        print(f"{'Free space blocked, ' + name:58} mean {statistics.mean(blocked):.2%}, median {statistics.median(blocked):.2%}")
    kinds = [edit["after"]["kind"] for fix in fixes for edit in fix["edits"] if "after" in edit]
    print(f"{'Pieces':58} {len(kinds)}, of which {kinds.count('box')} boxes; least covered {min(fix['fit']['covered'] for fix in fixes):.1%}")
    show("CoACD's CPU time, recorded in another run, against ours", sum(float(row["cpu_s"]) for row in peer), seconds, "at least 100")


def prop_part(_: Path) -> None:
    subprocess.run([BUILD / "bench_prop"], check=True)


PARTS = {"folder": folder_part, "size": size_part, "placements": placements_part, "level": level_part, "prefabs": prefabs_part,
         "growth": growth_part, "studio": studio_part, "corpus": corpus_part, "packages": packages_part, "split": split_part, "prop": prop_part}

if __name__ == "__main__":
    if not set(sys.argv[1:]) <= set(PARTS):
        sys.exit(f"the parts are: {', '.join(PARTS)}")
    for part in sys.argv[1:] or PARTS:
        with tempfile.TemporaryDirectory() as place:
            PARTS[part](Path(place))
