"""Checks the map readers against other people's maps: their counts, and that they play.

Usage: maps.py BINARY LEVELS_FOLDER
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, NamedTuple


class SideScroller(NamedTuple):
    path: str
    hero_height: int
    # The top of the ground beneath the start, as the editor shows it.
    floor: int


SIDE_SCROLLERS = [
    SideScroller("tiled/arcade-ladders/tiled_maps/map_with_ladders.json", 112, 2048),
    SideScroller("tiled/arcade-zlib/tiled_maps/level_1.json", 112, 1664),
    SideScroller("tiled/arcade-zlib/tiled_maps/level_2.json", 112, 2432),
    SideScroller("tiled/phaser-platformer/tilemaps/platformer.tmx", 28, 224),
    SideScroller("tiled/sticker-knight/sandbox.tmx", 160, 991),
    SideScroller("tiled/sticker-knight/sandbox2.tmx", 160, 448),
    SideScroller("ldtk/platformer/Typical_2D_platformer_example.ldtk", 14, 208),
    SideScroller("ldtk/gridvania/WorldMap_GridVania_layout.ldtk", 14, 176),
]


class Fault(Exception):
    pass


def expect(holds: bool, fault: str) -> None:
    if not holds:
        raise Fault(fault)


def call(*command: str | Path) -> str:
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    expect(done.returncode == 0, f"{command[1]} failed: {done.stderr}{done.stdout}")
    return done.stdout


def check_counts(binary: Path, path: Path, expected: dict[str, Any]) -> None:
    counts = json.loads(call(binary, "import", path, "--json"))
    expect(counts == expected, f"counted {counts}, not {expected}")


def check_play(binary: Path, levels: Path, case: SideScroller) -> None:
    with tempfile.TemporaryDirectory() as folder:
        game, inputs = Path(folder, "game"), Path(folder, "inputs")
        call(binary, "import", levels / case.path, "--into", game)
        call(binary, "check", game)
        inputs.write_text("60 -\n10 jump\n90 -\n10 right\n")
        lines = call(binary, "run", game, "--inputs", inputs, "--every", "10", "--json")
    heroes = [json.loads(line)["players"][0] for line in lines.splitlines()]
    expect(all(hero["health"] == 100 for hero in heroes), "the hero was hurt")
    landed, jumped, back, ran = heroes[5], heroes[6], heroes[15], heroes[16]
    feet = landed["y"] + case.hero_height
    expect(
        abs(feet - case.floor) < 0.01, f"the hero landed at {feet}, not {case.floor}"
    )
    expect(ran["x"] > landed["x"] + case.hero_height / 3, "the hero did not run")
    expect(jumped["y"] < landed["y"] - case.hero_height / 3, "the hero did not jump")
    expect(back["y"] == landed["y"], "the hero did not come down where it jumped")


def main() -> int:
    binary, levels = Path(sys.argv[1]).resolve(), Path(sys.argv[2])
    expected = json.loads((levels / "expected.json").read_text(encoding="utf-8"))
    plays = {case.path: case for case in SIDE_SCROLLERS}
    faults = [f"{path}: not in expected.json" for path in plays if path not in expected]
    for path, counts in expected.items():
        try:
            check_counts(binary, levels / path, counts)
            if path in plays:
                check_play(binary, levels, plays[path])
        except Fault as fault:
            faults.append(f"{path}: {fault}")
    print(*faults, sep="\n", end="\n" if faults else "")
    print(f"maps: {len(expected)} counted, {len(plays)} played, {len(faults)} wrong")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
