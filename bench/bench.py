"""Measures gpubrief beside its yardsticks in one run, and prints the ratios. Run it through bench/run."""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
import zipfile
from dataclasses import dataclass
from pathlib import Path

import bills
import inputs
import plans
import usage

ROOT = Path(__file__).resolve().parents[1]
PROGRAM = os.environ.get("GPUBRIEF", str(ROOT / "build/gpubrief"))

Command = list[str | Path]


@dataclass
class Cost:
    seconds: float
    mebibytes: float


def run_once(command: Command) -> Cost:
    # Output goes to a file, because grep stops at its first match when writing to /dev/null. GNU time measures the
    # memory, because a child of Python starts with Python's own peak.
    with tempfile.TemporaryFile() as output, tempfile.NamedTemporaryFile("r") as memory:
        start = time.perf_counter()
        subprocess.run(["/usr/bin/time", "-f", "%M", "-o", memory.name, *command], stdout=output, check=True)
        return Cost(time.perf_counter() - start, int(memory.read()) / 1024)


def measure(rounds: int, *commands: Command) -> list[Cost]:
    """Each command's median over the rounds. They take turns, so that a busy moment falls on all alike."""
    costs = [[run_once(command) for command in commands] for _ in range(rounds)]
    return [sorted(costs, key=lambda turn: turn[n].seconds)[rounds // 2][n] for n in range(len(commands))]


def report(what: str, figure: str, met: bool, target: str) -> bool:
    print(f"{what:<62}{figure:<40}{'meets' if met else 'MISSES'} {target}", flush=True)
    return met


def count_cells(workbook: Path) -> tuple[int, int]:
    """Its formulas, and its other cells that hold something."""
    with zipfile.ZipFile(workbook) as parts:
        sheets = b"".join(parts.read(name) for name in parts.namelist() if name.startswith("xl/worksheets/sheet"))
    return sheets.count(b"</f>"), sheets.count(b"</c>") - sheets.count(b"</f>")


def against_python(folder: Path, what: str, arguments: Command, target: int) -> list[bool]:
    build: Command = [PROGRAM, "build", *arguments, "--quiet", "-o", folder / "ours"]
    run_once(build)
    charts = len(list((folder / "ours/charts").glob("*.png")))
    info = subprocess.run(["pdfinfo", folder / "ours/briefing.pdf"], capture_output=True, text=True, check=True).stdout
    pages = re.findall(r"Pages: +([0-9]+)", info)[0]
    formulas, values = count_cells(folder / "ours/briefing.xlsx")
    sizes = [str(size) for size in (charts, pages, formulas, values)]
    ours, theirs = measure(7, build, [sys.executable, ROOT / "bench/yardstick.py", folder / "theirs", *sizes])
    ratio = theirs.seconds / ours.seconds
    return [report(f"{what}: {charts} charts, {pages} pages, {formulas + values:,} cells, against Python",
                   f"{ratio:.1f} times faster ({ours.seconds:.3f} s, {theirs.seconds:.2f} s)", ratio >= target, f"{target} times")]


def documents(folder: Path) -> list[bool]:
    return against_python(folder, "example", [ROOT / "inputs/examples/h100-vs-gb200"], 10)


def large_log(folder: Path) -> list[bool]:
    log = folder / "large.log"
    inputs.write_log(log, steps=inputs.steps_in(1_000_000_000))
    grep, inspect, digest, build = measure(
        5, ["grep", "-c", "elapsed time per iteration", log], [PROGRAM, "inspect", log],
        ["openssl", "dgst", "-sha256", log], [PROGRAM, "build", log, "--quiet", "-o", folder / "large"])
    log.unlink()
    reading, slower = inspect.seconds / grep.seconds, max(inspect.seconds, digest.seconds)
    return [report("inspect of 1 GB, against grep -c", f"{reading:.2f} times ({inspect.seconds:.2f} s, {grep.seconds:.2f} s)",
                   reading <= 4, "4 times"),
            report("  its memory", f"{inspect.mebibytes:.0f} MiB", inspect.mebibytes <= 100, "100 MiB"),
            report("build of 1 GB, against inspect or SHA-256",
                   f"{build.seconds / slower:.2f} times ({build.seconds:.2f} s, {slower:.2f} s)",
                   build.seconds <= 2 * slower, "2 times")]


def home_made_log(folder: Path) -> list[bool]:
    log = folder / "home-made.log"
    inputs.write_home_made_log(log, steps=inputs.steps_in(1_000_000_000))
    grep, inspect = measure(5, ["grep", "-c", "step time", log], [PROGRAM, "inspect", log])
    size = log.stat().st_size / 1e9
    log.unlink()
    reading = inspect.seconds / grep.seconds
    return [report(f"inspect of a home-made log of {size:.1f} GB, against grep -c",
                   f"{reading:.2f} times ({inspect.seconds:.2f} s, {grep.seconds:.2f} s)", reading <= 4, "4 times")]


def logs(folder: Path) -> list[bool]:
    return large_log(folder) + home_made_log(folder)


def decision(folder: Path) -> list[bool]:
    inputs.write_decision(folder / "decision.yaml", options=200, months=120, scenarios=50)
    (cost,) = measure(3, [PROGRAM, "build", folder / "decision.yaml", "--quiet", "-o", folder / "decision"])
    return [report("200 options, 120 months and 50 scenarios", f"{cost.seconds:.1f} s, in {cost.mebibytes:.0f} MiB",
                   cost.seconds <= 5, "5 s")]


def growth(folder: Path) -> list[bool]:
    counts = (100, 1000)
    for count in counts:
        inputs.write_fleet(folder / f"in{count}", count, offers=count // 10)
    builds: list[Command] = [[PROGRAM, "build", folder / f"in{n}", "--quiet", "-o", folder / f"out{n}"] for n in counts]
    small, large = measure(3, *builds)
    ledgers = [json.loads((folder / f"out{n}/briefing.json").read_text()) for n in counts]
    sizes = [len(ledger["files"]) + len(ledger["figures"]) for ledger in ledgers]
    grown, slower = sizes[1] / sizes[0], large.seconds / small.seconds
    bigger = large.mebibytes / small.mebibytes
    return [report("1,000 logs and 100 offers, against a tenth", f"{slower:.1f} times ({large.seconds:.2f} s, {small.seconds:.2f} s)",
                   slower <= grown, f"{grown:.1f} times, as inputs plus figures"),
            report("  its memory", f"{bigger:.1f} times, {large.mebibytes:.0f} MiB",
                   bigger <= grown and large.mebibytes < 500, "the same, and 500 MiB")]


def planning(folder: Path) -> list[bool]:
    def build(name: str, briefing: plans.Fields) -> Command:
        (folder / f"{name}.yaml").write_text(json.dumps(briefing))
        return [PROGRAM, "build", folder / f"{name}.yaml", "--quiet", "--only", "json", "-o", folder / name]

    def outcome(name: str, attribute: str) -> float:
        return float(json.loads((folder / name / "briefing.json").read_text())["entities"]["plan"]["attributes"][attribute])

    ours, theirs = measure(3, build("three", plans.three_outlooks()),
                           [sys.executable, "-B", ROOT / "bench/plan_yardstick.py", folder / "least"])
    large = run_once(build("ten", plans.ten_offers()))
    ratio, dearer = theirs.seconds / ours.seconds, outcome("three", "expected_cost") / float((folder / "least").read_text()) - 1
    return [report("A plan for three outlooks, against HiGHS",
                   f"{ratio:.1f} times faster ({ours.seconds:.2f} s, {theirs.seconds:.1f} s)", ratio >= 5, "5 times"),
            report("  its cost, against theirs", f"{dearer:+.2%}", abs(dearer) <= 0.005, "within 0.5%"),
            report("Ten offers, 60 months and three chances",
                   f"{large.seconds:.0f} s, proved within {outcome('ten', 'gap'):.2%}", large.seconds < 60, "a minute")]


def jobs(folder: Path) -> list[bool]:
    export, tenth = folder / "sacct.txt", folder / "tenth.txt"
    gpu_hours = usage.write_jobs(export, 2_000_000)
    usage.write_jobs(tenth, 200_000)
    awk, inspect, small, build = measure(
        5, ["awk", "-F|", "{sum += $8} END {print sum}", export], [PROGRAM, "inspect", export], [PROGRAM, "inspect", tenth],
        [PROGRAM, "build", export, "--quiet", "-o", folder / "jobs"])
    export.unlink()
    read = json.loads((folder / "jobs/briefing.json").read_text())["figures"]["usage.gpu_hours"]["value"]
    ratio, growing, most = inspect.seconds / awk.seconds, inspect.seconds / small.seconds, max(inspect.mebibytes, build.mebibytes)
    return [report("inspect of 2 million jobs, against awk", f"{ratio:.2f} times ({inspect.seconds:.2f} s, {awk.seconds:.2f} s)",
                   ratio <= 2, "2 times"),
            report("  its memory, or that of build", f"{most:.0f} MiB", most <= 200, "200 MiB"),
            report("  against a tenth of the jobs", f"{growing:.1f} times", growing <= 10, "10 times"),
            report("  build's GPU-hours", f"{read:,.0f} in {build.seconds:.2f} s", abs(read - gpu_hours) < 1, f"{gpu_hours:,.0f}")]


def large_bill(folder: Path) -> list[bool]:
    large, small = folder / "bill.csv", folder / "tenth.csv"
    bills.write_bill(large, 5_000_000)
    bills.write_bill(small, 500_000)
    awk, ours, tenth = measure(3, ["awk", "-F,", f"{{ sum += ${bills.COST_COLUMN} }} END {{ print sum }}", large],
                               [PROGRAM, "inspect", large], [PROGRAM, "inspect", small])
    large.unlink()
    reading, growing = ours.seconds / awk.seconds, ours.seconds / tenth.seconds
    return [report("a bill of 5 million rows, against awk", f"{reading:.2f} times ({ours.seconds:.2f} s, {awk.seconds:.2f} s)",
                   reading <= 2, "2 times"),
            report("  its memory", f"{ours.mebibytes:.0f} MiB", ours.mebibytes <= 200, "200 MiB"),
            report("  against a tenth of the rows", f"{growing:.1f} times", growing <= 10, "10 times")]


def demo(folder: Path) -> list[bool]:
    example = ROOT / "inputs/examples/quarterly"
    run_once([PROGRAM, "build", example / "last-quarter", "--only", "json", "--quiet", "-o", folder / "last-quarter"])
    return against_python(folder, "demo", [example, "--previous", folder / "last-quarter/briefing.json"], 3)


def main(names: list[str]) -> int:
    parts = {"documents": documents, "log": logs, "growth": growth, "decision": decision, "plan": planning,
             "usage": jobs, "bill": large_bill, "demo": demo}
    if not set(names) <= parts.keys():
        sys.exit(f"Usage: bench/run [{'|'.join(parts)}]...")
    with tempfile.TemporaryDirectory() as folder:
        return 0 if all([met for name in names or parts for met in parts[name](Path(folder))]) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
