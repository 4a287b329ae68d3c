"""Types over a plan's grid of orders, has LibreOffice work it out again, and compares every figure with --set.

Usage: recalc_plan.py GPUBRIEF. Exits with 77 where LibreOffice or openpyxl is missing.
"""

import shutil
import sys
import zipfile
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from recalc import SKIPPED, Trial, beside, build, compare_figures, formula_faults, load, recalculate, type_into

SOURCE = Path(__file__).resolve().parents[2] / "inputs/examples/capacity-plan"
EDITS: dict[str, float | str] = {"order.reserved-1y.3.units": 4, "order.lease-b200.24.units": 1, "holding.a100s.sold": 5,
                                 "plan.growth": 0.045}


def verdicts(book: Any) -> dict[str, str]:
    return {row[0]: row[2] for row in book["Plan"].iter_rows(max_col=3, values_only=True) if row[2] in ("kept", "broken")}


def find_faults(program: str, scratch: Path) -> Iterator[str]:
    built = build(program, SOURCE, scratch / "built", "--only", "xlsx,json")
    original = scratch / "built" / "briefing.xlsx"
    wanted = build(program, SOURCE, scratch / "set", "--only", "json", *(f"--set={k}={v}" for k, v in EDITS.items()))
    typed = EDITS | {name: figure["value"] for name, figure in wanted.items() if figure["basis"] == "planned"}
    yield from (f"{name} is not on the sheet Plan" for name in typed if not built[name]["cell"].startswith("Plan!"))
    yield from formula_faults(original)
    with zipfile.ZipFile(original) as package:
        if b"'Plan by month'!" not in package.read("xl/charts/chart1.xml"):
            yield "the first chart does not follow the plan's rows"
    sound = Trial(type_into(original, scratch / "sound.xlsx", built, typed), built, wanted, edited=True)
    too_many = Trial(type_into(original, scratch / "many.xlsx", built, {"order.buy-b200.0.units": 30}), built, {}, edited=True)
    too_few = Trial(type_into(original, scratch / "few.xlsx", built, {"order.reserved-2y.6.units": 1}), built, {}, edited=True)
    results = recalculate(scratch, [sound, too_many, too_few])
    for trial, broken in ((sound, None), (too_many, "Power to spare at the site (kW)"),
                          (too_few, "Orders and sales that break their terms")):
        book = load(results / trial.path.name, results=True)
        if ("failing" if broken else "All pass") not in str(beside(book["Summary"], "Checks")):
            yield f"{trial.path.stem}: the checks read {beside(book['Summary'], 'Checks')!r}"
        if broken and verdicts(book).get(broken) != "broken":
            yield f"{trial.path.stem}: the limits read {verdicts(book)}"
        if not broken:
            yield from compare_figures(trial, book)


def main(program: str) -> int:
    if not shutil.which("soffice") or not find_spec("openpyxl"):
        print("Skipped: this needs LibreOffice Calc and openpyxl.")
        return SKIPPED
    with TemporaryDirectory() as folder:
        faults = list(find_faults(program, Path(folder)))
    print(*faults[:20], f"{len(faults)} faults.", sep="\n")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
