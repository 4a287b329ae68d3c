"""Services, APIs and deadlines: builds made-up briefings from seeds, and compares them with docs/sizing.md."""

import math
import sys
from dataclasses import dataclass, field

import made_up_supply as supply
from briefing import HOURS_PER_MONTH, Briefing, Entry, Section
from check import differences
from dice import Dice
from expected import Expected
from jobs import at_target
from offers import Costs, goodput

MOST_GPUS = 100_000


@dataclass
class Question(Briefing):
    apis: Section = field(default_factory=dict)


def whole_units(offer: Entry, gpus: float) -> float:
    unit = offer.number("gpus_per_unit")
    return max(math.ceil(round(gpus / unit, 9)), offer.given("min_units") or 1) * unit


def monthly_bill(costs: Costs, gpus: float) -> float:
    return gpus * HOURS_PER_MONTH * costs.hourly + costs.money("fixed_per_month")


def is_on_offer(offer: Entry, gpus: float) -> bool:
    return gpus <= (offer.given("max_units") or math.inf) * offer.number("gpus_per_unit")


def expect_service(briefing: Question, chat: Entry, runs: list[Entry], expected: Expected) -> None:
    rate, peak, out = chat.number("requests_per_minute"), chat.given("peak_factor") or 1, chat.number("output_len")
    spares, size = chat.given("spare_replicas") or 0, runs[0].number("gpus")
    points = [(run.number("tpot_p99_ms"), run.number("tokens_per_s")) for run in runs]
    speed = at_target(points, chat.given("tpot_p99_ms") or math.inf)
    expected.finding("target-not-met", "workload.chat", "warning", speed is None)
    bills, smallest = [], []
    for offer in briefing.offers.values():
        subject, costs = f"sizing.chat.{runs[0].id}.{offer.id}", Costs(briefing, offer)
        if speed is None or offer["accelerator"] != runs[0]["accelerator"]:
            expected.add(subject, {"replicas": None, "cost_per_month": None})
            continue
        output = speed * offer.number("availability")
        replicas = math.ceil(rate * peak * out / 60 / output) + spares
        gpus = whole_units(offer, replicas * size)
        expected.add(subject, {
            "replicas": replicas,
            "gpus": gpus,
            "cost_per_month": gpus * HOURS_PER_MONTH * costs.hourly,
            "bill": monthly_bill(costs, gpus),
            "most_requests_per_minute": (gpus // size - spares) * output * 60 / out / peak,
        })  # fmt: skip
        bills += [monthly_bill(costs, gpus)] if is_on_offer(offer, gpus) else []
        smallest.append((monthly_bill(costs, whole_units(offer, (1 + spares) * size)), output * 60 / out / peak))
    floor, carried = min(smallest, key=lambda pair: pair[0], default=(math.inf, 0))
    charges = []
    for api in briefing.apis.values():
        each = (chat.number("input_len") * api.number("input_per_mtok") + out * api.number("output_per_mtok")) / 1e6
        each *= briefing.assumptions.part("fx").given(api.text("currency")) or 1
        slope = each * (1 + (briefing.assumptions.given("sales_tax") or 0)) * 60 * HOURS_PER_MONTH
        charges.append(slope * rate)
        expected.add(f"api.chat.{api.id}", {
            "cost_per_month": slope * rate,
            "break_even_requests_per_minute": floor / slope if floor / slope <= carried else None,
        })  # fmt: skip
    on_gpus, by_token = min(bills, default=math.inf), min(charges, default=math.inf)
    answer = "gpus" if on_gpus < by_token else "api" if charges else "none"
    expected.add("workload.chat", {"answer": answer, "cost_per_month": min(bills + charges, default=None)})


def fewest_in_time(offer: Entry, hours: float, days: float, floor: float) -> float | None:
    """By trying every size."""
    for gpus in range(int(whole_units(offer, floor)), MOST_GPUS + 1, int(offer.number("gpus_per_unit"))):
        if is_on_offer(offer, gpus) and gpus * goodput(offer, gpus, "training") * days * 24 >= hours:
            return gpus
    return None


def expect_deadline(briefing: Question, train: Entry, run: Entry, expected: Expected) -> None:
    hours = train.number("tokens") / (run.number("tokens_per_s") / run.number("gpus")) / 3600
    state_gb = 16e-9 * briefing.models["trained"].number("params")
    floor = min(run.number("gpus"), math.ceil(state_gb / briefing.accelerator_of(run).number("memory_gb")))
    costs = []
    for name in train.texts("offers"):
        offer, subject = briefing.offers[name], f"job.train.{run.id}.{name}"
        gpus = fewest_in_time(offer, hours, train.number("days"), floor)
        expected.add(subject, {"gpus": gpus, "in_time": "yes" if gpus else "no"})
        if gpus:
            paid = hours / goodput(offer, gpus, "training")
            costs.append(paid * Costs(briefing, offer).hourly)
            expected.add(subject, {"days": paid / gpus / 24, "cost": costs[-1]})
    expected.add("workload.train", {"best_cost": min(costs, default=None)})


def make_case(seed: int) -> tuple[Question, Expected]:
    dice, expected = Dice(seed), Expected()
    briefing = Question(assumptions=supply.make_assumptions(dice))
    briefing.accelerators["zeta"] = supply.make_accelerator(dice, "zeta")
    briefing.models = {"served": Entry(id="served", params=8e9), "trained": Entry(id="trained", params=7e9)}
    for name in ["o0", "o1", "o2"]:
        offer = supply.make_offer(dice, briefing, name, dice.choice(["buy", "reserved", "on-demand"]))
        briefing.offers[name] = offer.but(**dice.some(0.2, min_units=2, max_units=dice.choice([4, 40])))
    for name in ["a0", "a1"][: dice.randint(0, 2)]:
        prices = Entry(input_per_mtok=dice.amount(0.1, 10), output_per_mtok=dice.amount(0.5, 60))
        briefing.apis[name] = prices.but(id=name, **dice.some(0.3, currency="EUR"))
    sweep = supply.make_sweep(dice, briefing)
    run = Entry(id="trial", accelerator="zeta", model="trained", gpus=8, tokens_per_s=dice.amount(4e3, 2e4))
    briefing.runs = {each.id: each for each in [*sweep, run]}
    chat = dice.some(0.7, peak_factor=dice.amount(1, 4), spare_replicas=dice.randint(0, 2))
    chat.update(dice.some(0.7, tpot_p99_ms=dice.amount(10, 120)))
    chat.update(id="chat", model="served", requests_per_minute=dice.amount(1, 5000))
    chat.update(input_len=dice.randint(50, 4000), output_len=dice.randint(20, 1000))
    train = Entry(id="train", model="trained", tokens=dice.amount(1e9, 1e13), days=dice.amount(0.5, 90))
    briefing.workloads = {"chat": chat, "train": train.but(offers=list(briefing.offers))}
    expect_service(briefing, chat, sweep, expected)
    expect_deadline(briefing, briefing.workloads["train"], run, expected)
    return briefing, expected


def main(program: str, count: str = "60") -> int:
    compared = failed = 0
    for seed in range(int(count)):
        briefing, expected = make_case(seed)
        for line in differences(program, briefing, expected):
            print(f"seed {seed}: {line}")
            failed += 1
        compared += len(expected.figures) + len(expected.findings)
    print(f"{count} briefings, {compared} figures and findings, {failed} differences")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
