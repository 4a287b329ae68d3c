"""circles.py BUILD: fails if source files depend on each other in a circle.

One file depends on another if it uses a function or a table that the other defines, which the object files in BUILD
show however the headers are arranged. A header depends on the headers that it includes.
"""

import re
import subprocess
import sys
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

SOURCES = Path(__file__).resolve().parents[1] / "src"

# For each file, the files that it depends on, each with a name that it takes from there.
Graph = dict[str, dict[str, str]]


def symbols(build: Path, source: str) -> list[tuple[str, str]]:
    """The names that a source file defines or uses, each with nm's letter for which."""
    found = next(build.glob(f"CMakeFiles/*.dir/src/{source}.o"), None)
    if not found:
        sys.exit(f"circles: src/{source} has not been compiled in {build}. Build it first.")
    listing = subprocess.run(["nm", "--extern-only", "--portability", found], check=True, capture_output=True, text=True)
    return [(name, letter) for name, letter, *_ in map(str.split, listing.stdout.splitlines())]


def files(pattern: str) -> list[str]:
    return sorted(str(path.relative_to(SOURCES)) for path in SOURCES.rglob(pattern))


def calls(build: Path) -> Graph:
    names = {source: symbols(build, source) for source in files("*.c")}
    homes = {name: source for source in names for name, letter in names[source] if letter != "U"}
    return {source: {homes[name]: name for name, letter in names[source] if letter == "U" and name in homes}
            for source in names}


def includes() -> Graph:
    return {header: dict.fromkeys(re.findall(r'^#include "(.+)"', (SOURCES / header).read_text(), re.M), "#include")
            for header in files("*.h")}


def circles(graph: Graph) -> list[str]:
    """Describes circles, cutting each one as it is found, until none is left."""
    found: list[str] = []
    while True:
        try:
            TopologicalSorter(graph).prepare()
            return found
        except CycleError as error:
            circle = error.args[1][::-1]
            steps = [f"{used} ({graph[user][used]})" for user, used in zip(circle, circle[1:])]
            found.append(" -> ".join([circle[0], *steps]))
            del graph[circle[-2]][circle[-1]]


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    described = circles(calls(Path(sys.argv[1])) | includes())
    print("\n".join(described) or "circles: none")
    sys.exit(bool(described))
