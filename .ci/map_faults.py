"""Checks that each kind of fault once found in importing a map stays mended.

Each folder holds a small map, and a note of what is expected of it.

Usage: map_faults.py BINARY FAULTS_FOLDER
"""

import json
import shutil
import struct
import subprocess
import sys
import tempfile
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from maps import Fault, call, expect

VIEW_WIDTH, HERO_HEIGHT = 320, 14
Box = tuple[int, int, int, int]


class Game:
    """A fault's map, imported."""

    def __init__(self, binary: Path, folder: Path) -> None:
        self.binary, self.folder = binary, folder
        [self.map] = [*folder.rglob("*.tmx"), *folder.rglob("*.ldtk")]
        self.path = folder / "game"
        self.report = call(binary, "import", self.map, "--into", self.path)

    def run(self, inputs: str, *flags: str) -> list[dict[str, Any]]:
        command = [self.binary, "run", self.path, "--inputs", "-", "--json", *flags]
        done = subprocess.run(
            command, input=inputs, capture_output=True, text=True, check=False
        )
        expect(done.stdout != "", f"run failed: {done.stderr}")
        text = done.stdout.splitlines() if flags else [done.stdout]
        return [json.loads(state) for state in text]

    def end(self, inputs: str) -> dict[str, Any]:
        return self.run(inputs)[0]

    def wins(self, inputs: str) -> dict[str, Any]:
        end = self.end(inputs)
        expect(end["outcome"] == "won", f"the run ended as {end['outcome']}")
        return end

    def rests_at(self, feet: int) -> None:
        [hero] = self.end("180 -")["players"]
        expect(hero["y"] == feet - HERO_HEIGHT, f"the hero is not on {feet}: {hero}")

    def picture(self, ticks: int) -> list[list[bytes]]:
        shot = self.folder / "shot.png"
        shot.unlink(missing_ok=True)
        call(self.binary, "run", self.path, "--ticks", str(ticks), "--screenshot", shot)
        return read_png(shot)

    def shows(self, ticks: int, boxes: dict[str, Box | None]) -> None:
        """Each colour fills this box of the view, or is nowhere."""
        rows = self.picture(ticks)
        for colour, box in boxes.items():
            found = box_of(rows, colour)
            expect(found == box, f"{colour} is at {found}, not {box}")


def read_png(path: Path) -> list[list[bytes]]:
    """The pixels of an 8-bit RGB or RGBA picture, a row at a time."""
    data, chunks, at = path.read_bytes(), {}, 8
    while at < len(data):
        length, kind = struct.unpack_from(">I4s", data, at)
        chunks[kind] = chunks.get(kind, b"") + data[at + 8 : at + 8 + length]
        at += length + 12
    width, height, _, colour_type = struct.unpack_from(">IIBB", chunks[b"IHDR"])
    step = {2: 3, 6: 4}[colour_type]
    packed, stride = zlib.decompress(chunks[b"IDAT"]), width * step + 1
    rows, above = [], bytearray(stride + step)
    for start in range(0, height * stride, stride):
        row = bytearray(step) + packed[start + 1 : start + stride]
        for i in range(step, len(row)):
            guess = predicted(packed[start], row[i - step], above[i], above[i - step])
            row[i] = (row[i] + guess) % 256
        rows.append([bytes(row[i : i + 3]) for i in range(step, len(row), step)])
        above = row
    scale = width // VIEW_WIDTH
    return [row[::scale] for row in rows[::scale]]


def predicted(method: int, left: int, up: int, corner: int) -> int:
    if method < 4:
        return (0, left, up, (left + up) // 2)[method]
    return min(left, up, corner, key=lambda it: abs(left + up - corner - it))


def box_of(rows: list[list[bytes]], colour: str) -> Box | None:
    wanted = bytes.fromhex(colour)
    found = [
        (x, y) for y, row in enumerate(rows) for x, it in enumerate(row) if it == wanted
    ]
    if not found:
        return None
    xs, ys = zip(*found, strict=True)
    return min(xs), min(ys), max(xs) + 1 - min(xs), max(ys) + 1 - min(ys)


MAGENTA, GREEN, CYAN, BLUE = "fa00fa", "00fa00", "00fafa", "0000fa"


def colour_property(game: Game) -> None:
    game.shows(2, {BLUE: (144, 96, 16, 16)})


def empty_level(game: Game) -> None:
    expect('"Spare" is left out' in game.report, "nothing says that Spare is left out")
    game.wins("600 right")


def entity_tile_modes(game: Game) -> None:
    game.shows(
        2,
        {
            MAGENTA: (64, 144, 16, 32),
            GREEN: (120, 160, 16, 16),
            CYAN: (176, 160, 16, 16),
            BLUE: (224, 160, 16, 16),
        },
    )


def file_property(game: Game) -> None:
    expect((game.path / "art/gem.png").is_file(), "gem.png was not copied")
    game.shows(2, {MAGENTA: (144, 96, 16, 16)})
    shutil.rmtree(game.path)
    game.path = game.folder
    call(game.binary, "import", game.map, "--into", game.path)
    game.shows(2, {MAGENTA: (144, 96, 16, 16)})


def goal_names(game: Game) -> None:
    call(game.binary, "check", game.path, "--prove")
    states = game.run("1500 right", "--every", "1")
    expect(states[-1]["outcome"] == "won", "the levels were not all finished")
    expect(len(states[-1]["completed"]) == 5, "there are not five levels")
    reached = states[-1]["players"][0]["x"]
    expect(reached > 270, f"the fifth level ended at x {reached}, before its Goal")


def hazard_names(game: Game) -> None:
    # Each is tried alone, as one hurt shields the hero from the next for a while.
    text = game.map.read_text(encoding="utf-8")
    for x in (72, 120, 168, 216, 264):
        moved = text.replace('type="hero" x="24"', f'type="hero" x="{x}"')
        (game.path / "map.tmx").write_text(moved, encoding="utf-8")
        [hero] = game.end("10 -")["players"]
        expect(hero["health"] < 100, f"nothing hurts at x {x}")


def hidden_object_layer(game: Game) -> None:
    rows = game.picture(2)
    seen = {pixel for row in rows[160:176] for pixel in row[144:160]}
    expect(len(seen) == 1, "something is drawn where the hidden coin is")
    game.shows(2, {MAGENTA: None})
    coins = game.wins("300 right")["variables"]["coins"]
    expect(coins == 1, "the hidden coin was not collected")


def lava_as_floor(game: Game) -> None:
    game.rests_at(144)


def offset_layer(game: Game) -> None:
    [hero] = game.end("60 right")["players"]
    expect(hero["y"] == 144 - HERO_HEIGHT, f"the hero is not up the slope: {hero}")
    # These stop with the hero over the ladder's left edge, its middle and its right edge.
    for ticks in (105, 108, 111):
        [hero] = game.end(f"{ticks} right\n30 -\n120 up")["players"]
        expect(hero["y"] == 96 - HERO_HEIGHT, f"the hero is not up the ladder: {hero}")


def parallax_scaling(game: Game) -> None:
    game.shows(2, {MAGENTA: (152, 88, 16, 16)})


def pickup_and_enemy_names(game: Game) -> None:
    end = game.end("300 right")
    expect(end["variables"]["coins"] == 3, f"the hero got {end['variables']}")
    expect(end["players"][0]["health"] < 100, "the enemy did not hurt")


def platform_class(game: Game) -> None:
    game.rests_at(128)


def role_from_layer_name(game: Game) -> None:
    [hero] = game.end("1 -")["players"]
    expect(hero["x"] + 6 == 152, f"the hero started at x {hero['x']}")
    game.wins("300 right")


def solid_background(game: Game) -> None:
    game.wins("300 right")


def tile_tags(game: Game) -> None:
    game.wins("300 right")


def zero_duration_frame(game: Game) -> None:
    game.shows(2, {MAGENTA: (144, 96, 16, 16)})
    for ticks in (30, 37):
        game.shows(ticks, {GREEN: (144, 96, 16, 16), MAGENTA: None})


CHECKS: list[Callable[[Game], None]] = [
    colour_property,
    empty_level,
    entity_tile_modes,
    file_property,
    goal_names,
    hazard_names,
    hidden_object_layer,
    lava_as_floor,
    offset_layer,
    parallax_scaling,
    pickup_and_enemy_names,
    platform_class,
    role_from_layer_name,
    solid_background,
    tile_tags,
    zero_duration_frame,
]


def main() -> int:
    binary, folder = Path(sys.argv[1]).resolve(), Path(sys.argv[2])
    checks = {check.__name__.replace("_", "-"): check for check in CHECKS}
    names = {path.name for path in folder.iterdir() if path.is_dir()}
    faults = [f"{name}: no check, or no folder" for name in names ^ checks.keys()]
    for name in sorted(names & checks.keys()):
        with tempfile.TemporaryDirectory() as scratch:
            copy = Path(scratch, name)
            shutil.copytree(folder / name, copy, copy_function=shutil.copyfile)
            for part in (copy, *copy.rglob("*/")):
                part.chmod(0o700)
            try:
                checks[name](Game(binary, copy))
            except Fault as fault:
                faults.append(f"{name}: {fault}")
    print(*faults, sep="\n", end="\n" if faults else "")
    print(f"map faults: {len(names)} checked, {len(faults)} wrong")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
