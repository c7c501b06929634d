"""Checks that every save in a folder gives the values in its expected.json.

usage: saves.py BINARY FOLDER
"""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

ITEMS = ("healingItems", "reviveItems", "POKEBALLS")
STATS = ("name", "level", "experienceMeter", "attackRange", "defenseRange", "healthPool", "health")


def values(binary: str, path: Path) -> dict[str, Any]:
    command = [binary, "collection", "--json", "--save", str(path)]
    save = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
    master = save["PokemiltonMaster"]
    creatures = master["pokemilton™Collection"]
    return {
        "master": master["name"],
        "day": save["day"],
        "logs": len(save["logs"]),
        **{item: master[item] for item in ITEMS},
        "creatures": [{stat: creature[stat] for stat in STATS} for creature in creatures],
    }


def main(binary: str, folder: Path) -> int:
    expected = json.loads((folder / "expected.json").read_text(encoding="utf-8"))
    right = 0
    for name, wanted in expected.items():
        found = values(binary, folder / name)
        if found == wanted:
            right += 1
        else:
            print(f"{name}:\n  wanted {wanted}\n  found  {found}")
    print(f"saves: {right} of {len(expected)} right")
    return 0 if expected and right == len(expected) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], Path(sys.argv[2])))
