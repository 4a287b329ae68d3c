"""Edits inputs in workbooks, has LibreOffice work them out again, and compares every figure with --set.

Usage: recalc.py GPUBRIEF [FIRST_SEED [COUNT]]. Exits with 77 where LibreOffice or openpyxl is missing.
"""

import json
import math
import shutil
import subprocess
import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import briefings

SKIPPED = 77
LONGEST_FORMULA = 150
HORIZON = "assumption.horizon_months"
Figures = dict[str, dict[str, Any]]

# Without this LibreOffice trusts the stored results.
RECALCULATE_ON_LOAD = """<?xml version="1.0"?>
<oor:items xmlns:oor="http://openoffice.org/2001/registry">
  <item oor:path="/org.openoffice.Office.Calc/Formula/Load">
    <prop oor:name="OOXMLRecalcMode"><value>0</value></prop>
  </item>
</oor:items>
"""


@dataclass(frozen=True)
class Trial:
    """A workbook to work out again, and what it must then hold."""

    path: Path
    built: Figures
    wanted: Figures
    edited: bool
    sound: bool = True
    stored: Path | None = None  # a workbook whose stored results must all come out again


def run(*command: str | Path) -> None:
    done = subprocess.run(command, capture_output=True, text=True, timeout=1200, check=False)
    if done.returncode:
        sys.exit(f"{' '.join(map(str, command))} exited with {done.returncode}:\n{done.stderr}")


def build(program: str, source: Path, out: Path, *options: str) -> Figures:
    run(program, "build", source, "-o", out, "--quiet", *options)
    figures: Figures = json.loads((out / "briefing.json").read_text(encoding="utf-8"))["figures"]
    return figures


def load(path: Path, results: bool) -> Any:
    return import_module("openpyxl").load_workbook(path, data_only=results)


def cell_of(book: Any, figure: Mapping[str, Any]) -> Any:
    sheet, address = figure["cell"].rsplit("!", 1)
    return book[sheet.strip("'")][address]


def type_into(source: Path, target: Path, figures: Figures, typed: Mapping[str, float | str]) -> Path:
    book = load(source, results=False)
    for name, value in typed.items():
        cell_of(book, figures[name]).value = value
    book.save(target)
    return target


def formula_faults(path: Path) -> Iterator[str]:
    """Formulas stay short, and IFERROR is only for a rate of return, whose failure no test can foresee."""
    for sheet in load(path, results=False):
        for cell in (cell for row in sheet.iter_rows() for cell in row if cell.data_type == "f"):
            if len(cell.value) > LONGEST_FORMULA:
                yield f"{sheet.title}!{cell.coordinate} has {len(cell.value)} characters: {cell.value}"
            if "IFERROR" in cell.value and "IRR(" not in cell.value:
                yield f"{sheet.title}!{cell.coordinate} hides errors: {cell.value}"


def prepare(program: str, scratch: Path, seed: int, with_faults: bool) -> Iterator[Trial]:
    folder = scratch / str(seed)
    folder.mkdir()
    source = folder / "briefing.yaml"
    source.write_text(json.dumps(briefings.briefing(seed), indent=1), encoding="utf-8")
    built = build(program, source, folder / "built", "--only", "xlsx,json")
    typed = briefings.edits(seed, {name: f["value"] for name, f in built.items() if f["basis"] != "derived"})
    wanted = build(program, source, folder / "set", "--only", "json", *(f"--set={k}={v}" for k, v in typed.items()))
    original = folder / "built" / "briefing.xlsx"
    yield Trial(type_into(original, scratch / f"seed-{seed}.xlsx", built, typed), built, wanted, edited=True)
    if with_faults:
        yield Trial(type_into(original, scratch / "untouched.xlsx", built, {}), built, built, edited=False,
                    stored=original)
        faults: dict[str, dict[str, float | str]] = {
            "over-limit": {"need.utilisation": 1.4},
            "words": {"offer.cloud.price": "ask"},
            "longer-horizon": {HORIZON: built[HORIZON]["value"] + 1},
            "typed-over": {"option.cloud.cash.2": 5},
            "edited-and-typed-over": {"need.utilisation": 0.123, "option.cloud.present_cost": 5},
        }
        for name, fault in faults.items():
            path = type_into(original, scratch / f"{name}.xlsx", built, fault)
            yield Trial(path, built, {}, edited=name != "typed-over", sound=False)
        book = load(type_into(original, scratch / "summary.xlsx", built, {"need.utilisation": 0.123}), results=False)
        next(row[1] for row in book["Summary"].iter_rows() if row[0].value == "Present cost").value = 5
        book.save(scratch / "summary.xlsx")
        yield Trial(scratch / "summary.xlsx", built, {}, edited=True, sound=False)


def recalculate(scratch: Path, trials: list[Trial]) -> Path:
    settings = scratch / "profile" / "user" / "registrymodifications.xcu"
    settings.parent.mkdir(parents=True)
    settings.write_text(RECALCULATE_ON_LOAD, encoding="utf-8")
    run("soffice", f"-env:UserInstallation={(scratch / 'profile').as_uri()}", "--headless", "--convert-to", "xlsx",
        "--outdir", scratch / "results", *(trial.path for trial in trials))
    return scratch / "results"


def agrees(got: object, want: object) -> bool:
    if isinstance(got, (int, float)) and isinstance(want, (int, float)):
        return math.isclose(got, want, rel_tol=1e-9, abs_tol=1e-6)
    return got == want


def beside(sheet: Any, label: str) -> object:
    """What stands to the right of the first cell of column A that holds `label`."""
    return next((row[1] for row in sheet.iter_rows(max_col=2, values_only=True) if row[0] == label), None)


def is_past_horizon(name: str, trial: Trial) -> bool:
    """Whether a build with the shorter horizon has no such month or period, though the workbook keeps its cell."""
    horizon: int = trial.wanted[HORIZON]["value"]
    if horizon == trial.built[HORIZON]["value"]:
        return False
    last = name.rsplit(".", 1)[1]
    return int(last) > horizon if last.isdigit() else name.startswith(("year.", "quarter.", "allowance."))


def compare_figures(trial: Trial, book: Any) -> Iterator[str]:
    for name, figure in (trial.wanted | trial.built).items():
        if name not in trial.wanted and is_past_horizon(name, trial):
            continue
        got, want = cell_of(book, figure).value, trial.wanted.get(name, {"value": "n/a"})["value"]
        if not agrees(got, want):
            yield f"{name} at {figure['cell']} is {got!r}, want {want!r}"
    for sheet in book:
        for row in sheet.iter_rows():
            yield from (f"{sheet.title}!{cell.coordinate} is {cell.value}" for cell in row if cell.data_type == "e")


def compare_stored(trial: Trial, book: Any) -> Iterator[str]:
    for sheet in load(trial.stored, results=True) if trial.stored else ():
        for cell in (cell for row in sheet.iter_rows() for cell in row if cell.value is not None):
            got = book[sheet.title][cell.coordinate].value
            if not agrees(got, cell.value):
                yield f"{sheet.title}!{cell.coordinate} is stored as {cell.value!r}, but works out as {got!r}"


def option_names(book: Any) -> dict[str, str]:
    """By id. The names head the columns, and the ids stand under them."""
    rows = next(rows for sheet in book if (rows := list(sheet.values)) and beside(sheet, "Speed and size"))
    at = next(number for number, row in enumerate(rows) if row[0] == "Speed and size")
    return {key: name for key, name in zip(rows[at + 1][2:], rows[at][2:]) if key}


def compare_ranks(trial: Trial, book: Any) -> Iterator[str]:
    def standing(key: str) -> tuple[int, float]:
        costs = (trial.wanted.get(f"option.{key}.{column}") for column in ("rank_cost", "present_cost"))
        return next(((group, cost["value"]) for group, cost in enumerate(costs) if cost), (2, 0))

    names = option_names(book)
    for rank, key in enumerate(sorted(names, key=standing), 1):
        label = f"{rank}. {names[key]}{' (not feasible)' if standing(key)[0] else ''}"
        want = trial.wanted.get(f"option.{key}.present_cost", {"value": "n/a"})["value"]
        if not agrees(beside(book["Summary"], label), want):
            yield f"Summary gives {beside(book['Summary'], label)!r} for {label}, want {want!r}"


def compare_summary(trial: Trial, book: Any) -> Iterator[str]:
    summary = book["Summary"]
    checks, inputs = str(beside(summary, "Checks")), str(beside(summary, "Inputs"))
    if ("All pass" if trial.sound else "failing") not in checks:
        yield f"the checks read {checks!r}"
    if ("changed" if trial.edited else "As built") not in inputs:
        yield f"the inputs read {inputs!r}"
    if book["Analyses"]["A3"].value != ("stale" if trial.edited else "current"):
        yield f"what is pasted reads {book['Analyses']['A3'].value!r}"
    if trial.sound:
        winner = trial.wanted["decision.recommended"]["value"]
        names = option_names(book)
        cost = trial.wanted.get(f"option.{winner}.present_cost", {"value": "n/a"})["value"]
        year = trial.wanted.get(f"year.{winner}.1.fiscal_year", {"value": "n/a"})["value"]
        name = names.get(winner, "No option is feasible")
        for label, want in (("Recommended", name), ("Present cost", cost), ("Year 1", year)):
            if not agrees(beside(summary, label), want):
                yield f"Summary gives {beside(summary, label)!r} as {label}, want {want!r}"


def main(program: str, first_seed: str = "1", count: str = "8") -> int:
    if not shutil.which("soffice") or not find_spec("openpyxl"):
        print("Skipped: this needs LibreOffice Calc and openpyxl.")
        return SKIPPED
    seeds = range(int(first_seed), int(first_seed) + int(count))
    faults = []
    with TemporaryDirectory() as folder:
        scratch = Path(folder)
        trials = [trial for seed in seeds for trial in prepare(program, scratch, seed, with_faults=seed == seeds[0])]
        results = recalculate(scratch, trials)
        for trial in trials:
            book = load(results / trial.path.name, results=True)
            found = [*compare_summary(trial, book), *compare_stored(trial, book)]
            found += [*compare_figures(trial, book), *compare_ranks(trial, book)] if trial.sound else []
            found += formula_faults(trial.path) if trial.sound else []
            faults += [f"{trial.path.stem}: {fault}" for fault in found[:20]]
    sound = [trial for trial in trials if trial.sound]
    flips = sum(t.built["decision.recommended"]["value"] != t.wanted["decision.recommended"]["value"] for t in sound)
    if not flips:
        faults.append("no edit changed a recommendation, so that was not tested")
    print(*faults, sep="\n")
    print(f"{sum(len(trial.built) for trial in sound)} figures in {len(sound)} workbooks; "
          f"{flips} recommendations changed; {len(faults)} faults.")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
