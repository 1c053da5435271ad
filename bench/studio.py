"""A studio's whole project, for each engine: 20,000 assets, and 50 levels of 5,000 placements."""
import os
import random
import select
import shutil
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Callable, Iterator

from measuring import BUILD, ROOT, audit, measure, show
from meshes import boulder, write_nodes

sys.path.insert(0, str(ROOT / "fixtures"))
import editor_scenes  # noqa: E402
import unreal_packages  # noqa: E402

ASSETS, LEVELS, PLACEMENTS = 20000, 50, 5000
ASSETS_IN_A_LEVEL = 500
SHAPES = [boulder(200 + 20 * i) for i in range(40)]


@dataclass
class Game:
    folder: Path
    assets: Path  # The subfolder that holds everything but the levels.
    levels: Path
    save_asset: Callable[[int, bool], object]  # Saves one asset, sound or with a fault.


def placements_in(level: int) -> Iterator[tuple[int, float, float]]:
    """Each is an asset's number, and a place on a grid in metres."""
    chance = random.Random(level)
    palette = chance.sample(range(ASSETS), ASSETS_IN_A_LEVEL - 1) + [0] * (level == 0)
    return ((palette[i % len(palette)], 3 * (i % 71), 3 * (i // 71)) for i in range(PLACEMENTS))


def name_of(asset: int) -> str:
    return f"Props/{asset // 200}/Rock{asset}"


def unreal_game(folder: Path) -> Game:
    game = unreal_packages.Project(folder)

    def save_asset(asset: int, is_faulty: bool) -> None:
        points, corners = SHAPES[asset % len(SHAPES)]
        game.mesh(name_of(asset), ([100 * number for number in points], corners), unreal_packages.boxes([((0, 0, 0), (100,) * 3)] * (1 + is_faulty)))

    for number in range(LEVELS):
        level = unreal_packages.Level()
        for i, (asset, x, y) in enumerate(placements_in(number)):
            level.mesh(f"Rock{i}", "/Game/" + name_of(asset), (100 * x, 100 * y, 50), i % 50 == 0)
        game.save(f"Levels/Level{number}", level)
    return Game(folder, game.content / "Props", game.content / "Levels", save_asset)


def godot_game(folder: Path) -> Game:
    """Half of its assets are models, and half are the scenes that give them collision."""
    (folder / "Levels").mkdir(parents=True)
    (folder / "project.godot").write_text("config_version=5\n")

    def save_asset(asset: int, is_faulty: bool) -> None:
        name = name_of(asset - asset % 2)
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        if asset % 2:
            write_nodes(folder / f"{name}.glb", [SHAPES[asset // 2 % len(SHAPES)]], [{"name": "Rock", "mesh": 0}])
            return
        scene = editor_scenes.GodotScene("Rock", "RigidBody3D" if asset % 50 == 0 else "StaticBody3D")
        scene.node("Model", f"{name}.glb")
        for i in range(1 + is_faulty):
            scene.box(f"Shape{i}", ((0, 0, 0), (1, 1, 1)))
        (folder / f"{name}.tscn").write_text(scene.text())

    for number in range(LEVELS):
        level = editor_scenes.GodotScene("Level")
        for i, (asset, x, z) in enumerate(placements_in(number)):
            level.node(f"Rock{i}", name_of(asset - asset % 2) + ".tscn", (x, 0.5, z))
        (folder / f"Levels/Level{number}.tscn").write_text(level.text())
    return Game(folder, folder / "Props", folder / "Levels", save_asset)


def unity_game(folder: Path) -> Game:
    """Half of its assets are models, and half are the prefabs that give them collision."""
    editor_scenes.unity_project(folder)
    (folder / "Assets/Levels").mkdir()

    def save_asset(asset: int, is_faulty: bool) -> None:
        name = name_of(asset - asset % 2)
        (folder / "Assets" / name).parent.mkdir(parents=True, exist_ok=True)
        if asset % 2:
            points, corners = SHAPES[asset // 2 % len(SHAPES)]
            lines = ["v {:.4f} {:.4f} {:.4f}".format(*points[k:k + 3]) for k in range(0, len(points), 3)]
            lines += ["f {} {} {}".format(*(n + 1 for n in corners[k:k + 3])) for k in range(0, len(corners), 3)]
            editor_scenes.save_asset(folder, f"{name}.obj", "\n".join(lines), editor_scenes.model_settings("default"))
            return
        prefab = editor_scenes.UnityFile()
        root = prefab.game_object("Rock")
        prefab.draw(root, editor_scenes.link(4300000, f"{name}.obj"))
        for _ in range(1 + is_faulty):
            prefab.box(root, ((0, 0, 0), (1, 1, 1)))
        if asset % 50 == 0:
            prefab.rigidbody(root)
        editor_scenes.save_asset(folder, f"{name}.prefab", prefab.text())

    for number in range(LEVELS):
        level = editor_scenes.UnityFile()
        for asset, x, z in placements_in(number):
            level.instance(name_of(asset - asset % 2) + ".prefab", at=(x, 0.5, z))
        editor_scenes.save_asset(folder, f"Levels/Level{number}.unity", level.text())
    return Game(folder, folder / "Assets/Props", folder / "Assets/Levels", save_asset)


GAMES = {"Unreal": unreal_game, "Godot": godot_game, "Unity": unity_game}


def make_game(engine: str, folder: Path) -> Game:
    game = GAMES[engine](folder)
    for asset in range(ASSETS):
        game.save_asset(asset, False)
    os.sync()  # Otherwise the new files would be flushed to disk during the measurements.
    return game


def seconds_until_watch_reports(game: Game, cache: Path) -> float:
    command = [str(BUILD / "hullcheck"), "watch", str(game.folder), "--isolated", "--cache-dir", str(cache)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, bufsize=0) as watcher:
        assert watcher.stdout is not None
        next(line for line in watcher.stdout if line.startswith(b"Watching"))
        delays = []
        for turn in range(4):
            time.sleep(3.3)
            while select.select([watcher.stdout], [], [], 0)[0]:
                watcher.stdout.readline()
            game.save_asset(0, turn % 2 == 0)
            start = time.perf_counter()
            next(line for line in watcher.stdout if b"duplicate-collider" in line)
            delays.append(time.perf_counter() - start)
        watcher.terminate()
    return max(delays)


def shards_match(game: Game, scratch: Path, whole_cpu_seconds: float) -> None:
    reports = [str(scratch / f"shard{i}.json") for i in range(4)]
    costs = [measure(audit(game.folder, "--no-cache", "--shard", f"{i + 1}/4", "-o", report), repeats=1) for i, report in enumerate(reports)]
    show("  The largest of four shards against the whole, CPU", max(cost.cpu_seconds for cost in costs), whole_cpu_seconds, "near 0.25")
    merged = subprocess.run([BUILD / "hullcheck", "merge", *reports, "--format", "json"], capture_output=True).stdout
    print(f"{'  The merged shards are the same bytes':64} {merged == subprocess.run(audit(game.folder, '--no-cache'), capture_output=True).stdout}")


def studio_part(scratch: Path) -> None:
    for engine in GAMES:
        game, cache = make_game(engine, scratch / engine), scratch / "cache"
        whole, alone = (measure(audit(folder, "-j2", "--no-cache"), repeats=2) for folder in (game.folder, game.assets))
        show(f"{engine}: the whole project against its assets alone", whole.seconds, alone.seconds, "at most 1.5")
        print(f"{'  Memory, as three times the largest process':64} {3 * whole.megabytes:6.0f} MB (target under 1000)")
        show("  Two jobs against one, speed", measure(audit(game.folder, "-j1", "--no-cache"), repeats=1).seconds, whole.seconds, "at least 1.8")
        shards_match(game, scratch, whole.cpu_seconds)
        cached = audit(game.folder, "-j2", "--cache-dir", str(cache))
        cold = measure(cached, repeats=1)
        states = iter([True, False])
        rerun = measure(cached, repeats=2, before=lambda: game.save_asset(0, next(states)))
        show("  A rerun after one asset changes against a cold run", rerun.seconds, cold.seconds, "at most 0.05")
        print(f"{'  The longest that watch takes to report that change':64} {seconds_until_watch_reports(game, cache):6.2f} s  (target 1 s)")
        level = [str(next(game.levels.glob("Level0.*[!a]")))]
        one, two = (measure([*audit(game.assets / "0", jobs, "--no-cache"), *level], repeats=3) for jobs in ("-j1", "-j2"))
        show("  Two jobs against one where a level dominates, speed", one.seconds, two.seconds, "at least 1.8")
        shutil.rmtree(game.folder)
        shutil.rmtree(cache)
