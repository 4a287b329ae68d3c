"""The ranges of MFU that come from published runs.

It works each range out a second time and compares the program's. Then it leaves each run out in turn, prints how often
the range from the others holds it, and checks that docs/sizing.md says the same.
"""

import csv
import statistics
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from briefing import Briefing, Entry
from check import differences
from expected import Expected

ROOT = Path(__file__).parents[2]
Row = dict[str, str]


def catalog(name: str) -> dict[str, Row]:
    with Path(ROOT, "inputs", "catalog", f"{name}.csv").open(encoding="utf-8") as file:
        return {row["id"]: row for row in csv.DictReader(file)}


@dataclass(eq=False)
class Result:
    kin: tuple[str, str, bool]  # accelerator, precision, and whether the model is dense
    publisher: str
    model: str
    mfu: float
    weights_mfu: float  # with attention left out


def read_results() -> list[Result]:
    models, accelerators, results = catalog("models"), catalog("accelerators"), []
    for row in catalog("references").values():
        shape, length = models[row["model"]], float(row["seq_len"])
        if row["step_time_s"]:
            speed = float(row["global_batch"]) * length / float(row["step_time_s"]) / float(row["gpus"])
        else:
            speed = float(row["tokens_per_s_per_gpu"])
        share = speed / 1e12 / float(accelerators[row["accelerator"]][f"dense_{row['precision']}_tflops"])
        weights = 6 * float(shape["matrix_weights"])
        widths = int(shape["qk_dim"]) + int(shape["v_dim"])
        attention = 6 * int(shape["layers"]) * int(shape["heads"]) * widths * length
        kin = (row["accelerator"], row["precision"], shape["experts"] == "0")
        results.append(Result(kin, row["publisher"], row["model"], share * (weights + attention), share * weights))
    return results


def newest(results: list[Result], kin: tuple[str, str, bool]) -> list[Result]:
    return list({(each.publisher, each.model): each for each in results if each.kin == kin}.values())


def range_of(values: list[float]) -> tuple[float, float, float]:
    typical = statistics.median(values)
    below, above = (0.6, 1.25) if len(values) < 3 else (0.75, 1.1)
    return min(*values, below * typical), typical, max(*values, above * typical)


def compare_program(program: str, results: list[Result]) -> list[str]:
    """Each accelerator and precision is asked for by a model with a shape, and by one with only a size."""
    briefing, expected = Briefing(), Expected()
    briefing.models["dense"] = Entry(id="dense", params=3e10)
    briefing.models["sparse"] = Entry(id="sparse", params=1e11, active_params=1e10)
    for kin in sorted({each.kin for each in results}):
        accelerator, precision, dense = kin
        briefing.offers[accelerator] = Entry(id=accelerator, accelerator=accelerator, price=3, per="gpu-hour")
        for shaped in (False, True):
            name = f"w{len(briefing.workloads)}"
            model = ("qwen3-32b" if dense else "glm-5") if shaped else "dense" if dense else "sparse"
            briefing.workloads[name] = Entry(
                id=name, model=model, tokens=1e12, seq_len=4096, precision=precision, offers=[accelerator]
            )
            low, typical, high = range_of([each.mfu if shaped else each.weights_mfu for each in newest(results, kin)])
            expected.add(f"estimate.{name}.{accelerator}", {"slow_mfu": low, "mfu": typical, "fast_mfu": high})
            if not shaped:
                peak = float(catalog("accelerators")[accelerator][f"dense_{precision}_tflops"]) * 1e12
                at_peak = 6 * (3e10 if dense else 1e10) * 1e12 / peak / 3600 * 3
                costs = {"slow_cost": at_peak / low, "cost": at_peak / typical, "fast_cost": at_peak / high}
                expected.add(f"job.{name}.estimate.{accelerator}", costs)
    return differences(program, briefing, expected)


def leave_out(results: list[Result], goes_too: Callable[[Result, Result], bool]) -> str:
    """The cells of a row of the table in the docs."""
    tried = slower = faster = 0
    for result in results:
        others = newest([each for each in results if not goes_too(result, each)], result.kin)
        if others:
            low, _, high = range_of([each.mfu for each in others])
            tried, slower, faster = tried + 1, slower + (result.mfu < low), faster + (result.mfu > high)
    inside = tried - slower - faster
    return f"{tried} | {inside} ({inside / tried:.0%}) | {slower} | {faster}"


def main(program: str) -> int:
    results = read_results()
    faults = compare_program(program, results)
    faults += [f"{one.model} on {one.kin} has an MFU of {one.mfu:.0%}" for one in results if not 0.05 < one.mfu < 0.7]
    ways: dict[str, Callable[[Result, Result], bool]] = {
        "The run alone": lambda one, other: one is other,
        "With its publisher's other runs of that model": lambda one, other: (
            (one.publisher, one.model) == (other.publisher, other.model)
        ),
        "With all of its publisher's runs": lambda one, other: one.publisher == other.publisher,
    }
    docs = Path(ROOT, "docs", "sizing.md").read_text(encoding="utf-8")
    for way, goes_too in ways.items():
        row = f"| {way} | {leave_out(results, goes_too)} |"
        print(row)
        faults += [] if row in docs else [f"docs/sizing.md lacks the row {row}"]
    print("\n".join(faults) or f"The ranges from {len(results)} published runs agree.")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
