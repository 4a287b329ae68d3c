"""Holds gpubrief to what release 0.1 wrote: check.py PROGRAM.

0.1/release.tar.xz has that release's examples, the briefing.json that it wrote for each, and the templates that it wrote
with `init --template`. 0.1/corrected.txt lists the values that have since been corrected.
"""

import fnmatch
import json
import math
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

RELEASE = Path(__file__).parent / "0.1"
UPGRADING = Path(__file__).parents[2] / "docs" / "upgrading.md"
LAST_QUARTER = ["--previous", "written/last-quarter/briefing.json"]
# Each folder of written/ whose name is not an example's, and the arguments that made it.
OTHER_CASES = {
    "last-quarter": ["examples/purchase-request/last-quarter"],
    "with-previous": ["examples/purchase-request", *LAST_QUARTER],
    "fully-used": ["examples/purchase-request", "--set", "need.utilisation=100%"],
}
# The release's templates that a case is built with, where those are not quarterly and benchmark.
TEMPLATES: dict[str, list[str]] = {
    "with-previous": ["purchase-request", "quarterly", "benchmark"],
    "purchase-request": ["purchase-request"],
    "last-quarter": [],
    "fully-used": [],
    "drafted": [],
}


def build(program: str, folder: Path, arguments: list[str]) -> Iterator[str]:
    command = [program, "build", *arguments, "--quiet", "-o", "now"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if done.returncode != 0:
        yield f"'build {' '.join(arguments)}' ends with status {done.returncode}: {done.stderr[:1500]}"


def is_same(was: Any, now: Any) -> bool:
    if isinstance(was, list) and isinstance(now, list):
        return len(was) == len(now) and all(map(is_same, was, now))
    if isinstance(was, (int, float)) and isinstance(now, (int, float)):
        return math.isclose(was, now, rel_tol=1e-9, abs_tol=1e-9)
    return bool(was == now)


def shapes(value: Any, path: str = "") -> set[str]:
    """The path of each key and the kind of its value. The items of an array share one path."""
    if isinstance(value, dict):
        return {path + " (object)"}.union(*(shapes(inner, f"{path}/{key}") for key, inner in value.items()))
    if isinstance(value, list):
        return {path + " (array)"}.union(*(shapes(inner, path + "/*") for inner in value))
    return {path + (" (text)" if isinstance(value, str) else " (value)")}


def values(briefing: dict[str, Any]) -> dict[str, Any]:
    """What a program may rely on. Labels, messages and the words in a series may be reworded, and cells moved."""
    found = {key: briefing[key] for key in ("version", "date", "currency")}
    for name, figure in briefing["figures"].items():
        found |= {name: figure["value"], f"{name}:unit": figure["unit"]}
    for name, series in briefing["series"].items():
        for index, column in enumerate(series["columns"]):
            found[f"series:{name}:{column}"] = [row[index] for row in series["rows"] if not isinstance(row[index], str)]
    return found


def corrected_in(case: str) -> list[str]:
    patterns = []
    for line in (RELEASE / "corrected.txt").read_text().splitlines():
        if line and not line.startswith("#"):
            cases, names, words = (field.strip() for field in line.split("|"))
            if words not in UPGRADING.read_text():
                sys.exit(f"docs/upgrading.md does not say '{words}'")
            patterns += names.split() if case in cases.split() else []
    return patterns


def differences(was: dict[str, Any], now: dict[str, Any], corrected: list[str]) -> Iterator[str]:
    for shape in sorted(shapes(was) - shapes(now)):
        yield f"{shape} is gone"
    got = values(now)
    for name, value in values(was).items():
        is_corrected = not name.endswith(":unit") and any(fnmatch.fnmatch(name, pattern) for pattern in corrected)
        if name not in got:
            yield f"{name} is gone"
        elif not is_corrected and not is_same(value, got[name]):
            yield f"{name} was {str(value)[:80]}, and is {str(got[name])[:80]}"


def check_case(program: str, folder: Path, stored: Path) -> Iterator[str]:
    case, was = stored.parent.name, json.loads(stored.read_text())
    arguments = [*OTHER_CASES.get(case, [f"examples/{case}"]), "--date", was["date"]]
    failures = list(build(program, folder, [*arguments, "--only", "json"]))
    yield from failures
    if not failures:
        yield from differences(was, json.loads((folder / "now/briefing.json").read_text()), corrected_in(case))
    if "--previous" not in arguments:
        yield from build(program, folder, [*arguments, "--only", "pdf", "--previous", str(stored)])
    for template in TEMPLATES.get(case, ["quarterly", "benchmark"]):
        yield from build(program, folder, [*arguments, "--only", "pdf", "--template", f"templates/{template}.xml"])


def main(program: str) -> int:
    with tempfile.TemporaryDirectory() as name, tarfile.open(RELEASE / "release.tar.xz") as archive:
        archive.extractall(name)
        stored = sorted(Path(name).glob("written/*/briefing.json"))
        faults = [f"{path.parent.name}: {fault}" for path in stored for fault in check_case(program, Path(name), path)]
    print(*faults[:60], f"{len(stored)} briefings of release 0.1, {len(faults)} faults", sep="\n")
    return 1 if faults or not stored else 0


if __name__ == "__main__":
    sys.exit(main(str(Path(sys.argv[1]).resolve())))
