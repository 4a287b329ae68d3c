"""Builds made-up briefings from seeds, and compares the program's figures and findings with docs/method.md.

The modules beside this one work the method out a second time, sharing nothing with the program.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path

import made_up_demand as demand
import made_up_supply as supply
from accounts import add_accounting_keys
from briefing import Briefing, Entry
from comparisons import expect_claim, expect_comparison
from decision import expect_decision
from dice import Dice
from expected import Expected
from jobs import expect_workload
from offers import expect_offer
from runs import expect_run


def make_briefing(dice: Dice) -> Briefing:
    briefing = Briefing(assumptions=supply.make_assumptions(dice))
    for name in ["zeta", "theta", "kappa"][: dice.randint(1, 3)]:
        briefing.accelerators[name] = supply.make_accelerator(dice, name)
    for name in ["alder", "birch"]:
        briefing.models[name] = supply.make_model(dice, name)
    for name in (f"r{index}" for index in range(dice.randint(2, 6))):
        briefing.runs[name] = supply.make_run(dice, briefing, name)
    kinds = ["on-demand", *dice.choices(["buy", "reserved", "on-demand", "all-in"], [3, 4, 1, 1], k=dice.randint(1, 7))]
    for index, kind in enumerate(dice.sample(kinds, len(kinds))):
        briefing.offers[f"o{index}"] = supply.make_offer(dice, briefing, f"o{index}", kind)
    if dice.chance(0.25):
        briefing.offers["twin"] = dice.choice(list(briefing.offers.values())).but(id="twin")
    for name in ["w0", "w1"]:
        briefing.workloads[name] = demand.make_workload(dice, briefing, name)
    if dice.chance(0.4):
        briefing.models["served"] = Entry(id="served", params=8e9)
        briefing.runs.update({run.id: run for run in supply.make_sweep(dice, briefing)})
        briefing.workloads["chat"] = Entry(id="chat", model="served", tokens=1e9, tpot_p99_ms=dice.amount(10, 120))
    for name in ["c0", "c1", "c2", "c3"]:
        briefing.comparisons[name] = demand.make_comparison(dice, briefing, name)
    if dice.chance(0.9):
        demand.add_need(dice, briefing)
    if dice.chance(0.6):
        add_accounting_keys(dice, briefing)
    return briefing


def make_case(seed: int) -> tuple[Briefing, Expected]:
    dice, expected = Dice(seed), Expected()
    briefing = make_briefing(dice)
    for run in briefing.runs.values():
        expect_run(briefing, run, expected)
    for offer in briefing.offers.values():
        expect_offer(briefing, offer, expected)
    for workload in briefing.workloads.values():
        expect_workload(briefing, workload, expected)
    for comparison in briefing.comparisons.values():
        expect_comparison(briefing, comparison, expected)
    if briefing.need:
        demand.add_leads(dice, briefing, expected)
        expect_decision(briefing, expected)
    briefing.claims = {name: demand.make_claim(dice, expected, name) for name in ["k0", "k1", "k2", "k3"]}
    for claim in briefing.claims.values():
        expect_claim(claim, expected)
    return briefing, expected


def differences(program: str, briefing: Briefing, expected: Expected) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "briefing.yaml").write_text(briefing.as_yaml(), encoding="utf-8")
        command = [program, "build", folder, "-o", f"{folder}/out", "--only", "json", "--quiet"]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        if done.returncode != 0:
            return [f"exit status {done.returncode}: {done.stderr}"]
        built = json.loads(Path(folder, "out", "briefing.json").read_text(encoding="utf-8"))
    figures = {name: figure["value"] for name, figure in built["figures"].items()}
    return expected.differences(figures, {(f["code"], f["subject"], f["severity"]) for f in built["findings"]})


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="the gpubrief to check")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=40, help="how many briefings")
    parser.add_argument("--show", action="store_true", help="print each briefing")
    arguments = parser.parse_args()
    compared = failed = 0
    for seed in range(arguments.first, arguments.first + arguments.count):
        briefing, expected = make_case(seed)
        if arguments.show:
            print(briefing.as_yaml())
        found = differences(arguments.program, briefing, expected)
        for line in found:
            print(f"seed {seed}: {line}")
        compared += len(expected.figures) + len(expected.findings)
        failed += len(found)
    print(f"{arguments.count} briefings, {compared} figures and findings, {failed} differences")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
