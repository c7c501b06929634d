#!/usr/bin/env python3
"""Get the binary as users do, and try it outside the checkout.

With `--install` it is also installed from git, which is a second release build.
"""

import json
import os
import subprocess
import sys
import tempfile
import urllib.request
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def install_from_git(folder: Path) -> Path:
    # Sharing the checkout's target folder saves building the dependencies twice.
    flags = ["--locked", "--git", ROOT.as_uri(), "--root", folder, "--target-dir", ROOT / "target"]
    subprocess.run(["cargo", "install", *flags, "broodling"], cwd=folder, check=True)
    return folder / "bin/broodling"


def unpack_archive(folder: Path) -> Path:
    printed = subprocess.check_output(["cargo", "xtask", "dist"], cwd=ROOT, text=True)
    subprocess.run(["tar", "-xf", ROOT / printed.splitlines()[-1]], cwd=folder, check=True)
    return next(folder.glob("*/broodling"))


def try_everything(binary: Path, folder: Path) -> None:
    home = {"HOME": str(folder), "XDG_DATA_HOME": str(folder / "data"), "PATH": os.defpath}

    def run(words: str, typed: str = "") -> str:
        command = [binary, *words.split()]
        return subprocess.check_output(command, cwd=folder, env=home, input=typed, text=True)

    run("new mine --from builtin:trail")
    run("new small --from platformer")
    levels = json.loads(run("check small --prove --json"))["levels"]
    assert len(levels) >= 2, levels
    (folder / "proof.txt").write_text(levels[0]["inputs"])
    assert json.loads(run("run small --inputs proof.txt --json"))["completed"] == [levels[0]["id"]]

    run("export mine -o mine.html")
    assert "WebAssembly" in (folder / "mine.html").read_text()

    run("tame --plain --seed 1", typed="Ada\n1\n")
    assert json.loads(run("collection --json"))["PokemiltonMaster"]["name"] == "Ada"

    serve = [binary, "serve", "--port", "0"]
    with subprocess.Popen(serve, cwd=folder, env=home, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            url = server.stdout.readline().split()[-1]
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            assert json.load(direct.open(f"{url}/eggs", timeout=30))
            assert b"<script" in direct.open(url, timeout=30).read()
        finally:
            server.terminate()


def main() -> None:
    ways = [unpack_archive, install_from_git] if "--install" in sys.argv else [unpack_archive]
    for get_binary in ways:
        with tempfile.TemporaryDirectory() as place, tempfile.TemporaryDirectory() as elsewhere:
            try_everything(get_binary(Path(place)), Path(elsewhere))
            print(f"{get_binary.__name__}: the binary does everything from an empty folder")


if __name__ == "__main__":
    main()
