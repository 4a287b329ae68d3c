"""The decision. Break-evens are found by costing the options again, not from a closed form."""

from collections.abc import Callable
from dataclasses import replace

from accounts import expect_accounts
from briefing import Briefing, Entry
from expected import Expected, Value
from offers import goodput
from options import Option
from runs import speedup

BREAK_EVENS = ("break_even_price", "break_even_renewal_price", "break_even_resale", "break_even_utilisation")
COSTS = ("cash.0", "cash_at_signing", "total_cash", "commitment", "present_cost", "cost_per_useful_gpu_hour")


def option_offers(briefing: Briefing) -> list[Entry]:
    named = [briefing.offers[name] for name in briefing.need.texts("offers")]
    return named or [offer for offer in briefing.offers.values() if offer["kind"] != "all-in"]


def _with_failure_rate(offer: Entry, offers: list[Entry]) -> Entry:
    stating = [other for other in offers if "mtbf_gpu_hours" in other]
    if "mtbf_gpu_hours" in offer or not stating:
        return offer
    alike = [other for other in stating if other["accelerator"] == offer["accelerator"]]
    return offer.but(mtbf_gpu_hours=min(other.number("mtbf_gpu_hours") for other in alike or stating))


def option_speed(briefing: Briefing, offer: Entry, expected: Expected) -> tuple[float, float]:
    """The pace, and the speed that is left of it after failures."""
    need = briefing.need
    runs = [briefing.runs[name] for name in need.texts("runs")]
    run = next((run for run in runs if run["accelerator"] == offer["accelerator"]), Entry())
    relative = speedup(expected, runs[0], run) if run else need.part("speeds").given(offer.text("accelerator"))
    failing = _with_failure_rate(offer, option_offers(briefing))
    pace = relative or 1
    return pace, pace * goodput(failing, need.given("job_gpus") or need.number("gpus"), run.text("mode"))


def _root(gap: Callable[[float], float]) -> float | None:
    """Where a straight line crosses zero."""
    start, slope = gap(0), gap(1) - gap(0)
    return -start / slope if abs(slope) > 1e-6 else None


def _cheapest(options: list[Option]) -> Option | None:
    return min(options, key=lambda option: round(option.present_cost, 4)) if options else None


def _break_evens(option: Option, rival: Option) -> dict[str, Value]:
    figures: dict[str, Value] = {}
    offer, briefing = option.offer, option.briefing

    def gap(**keys: float) -> float:
        return option.changed(**keys).present_cost - rival.present_cost

    def gap_at_utilisation(share: float) -> float:
        varied = replace(briefing, need=briefing.need.but(utilisation=share))
        return option.within(varied).present_cost - rival.within(varied).present_cost

    if option.kind == "buy":
        figures["break_even_resale"] = _root(lambda share: gap(resale=share))
    elif option.kind == "on-demand":
        figures["break_even_utilisation"] = _root(gap_at_utilisation)
    else:
        price = offer.number("price")
        typed, renewal = price / option.costs.per_gpu_hour("price"), (offer.given("renewal_price") or price) / price
        figures["break_even_price"] = _root(lambda x: gap(price=x * typed, renewal_price=x * typed * renewal))
        figures["break_even_renewal_price"] = _root(lambda x: gap(renewal_price=x * typed))
    return figures


def _expect_option(option: Option, feasible: list[Option], expected: Expected) -> None:
    subject, offer = f"option.{option.offer.id}", option.offer
    hours = sum(option.useful_hours * option.discount(month) for month in range(1, option.horizon + 1))
    expected.add(subject, {f"cash.{month}": amount for month, amount in enumerate(option.cash)})
    others = [other for other in feasible if other is not option]
    rival = _cheapest([other for other in others if option.kind != "on-demand" or other.kind != "on-demand"])
    expected.add(subject, dict.fromkeys(BREAK_EVENS) | (_break_evens(option, rival) if rival else {}))
    expected.add(subject, {
        "speed": option.speed,
        "gpus": option.gpus,
        "units": option.units,
        "cash_at_signing": option.cash[0],
        "total_cash": sum(option.cash),
        "commitment": option.commitment,
        "residual_value": option.residual,
        "present_cost": option.present_cost,
        "cost_per_useful_gpu_hour": option.present_cost / hours,
        "feasible": "yes" if option.feasible else "no",
    })  # fmt: skip
    outlives = option.kind == "buy" and option.horizon - option.lead > 12 * offer.number("life_years")
    expected.finding("infeasible", subject, "warning", not option.feasible)
    expected.finding("outlives-asset", subject, "warning", outlives)
    expected.finding("no-progress", subject, "error", False)


def expect_decision(briefing: Briefing, expected: Expected) -> None:
    bridge, offers, options = None, option_offers(briefing), []
    if "bridge" in briefing.need:
        offer = briefing.offers[briefing.need.text("bridge")]
        bridge = Option(briefing, offer, *option_speed(briefing, offer, expected), None)
    for offer in offers:
        (pace, speed), subject = option_speed(briefing, offer, expected), f"option.{offer.id}"
        if speed > 0:
            options.append(Option(briefing, offer, pace, speed, bridge))
        else:
            expected.add(subject, {**dict.fromkeys(COSTS + BREAK_EVENS), "feasible": "no"})
            expected.finding("no-progress", subject, "error", True)
        if _with_failure_rate(offer, offers) is not offer and not _is_inference(briefing):
            expected.finding("not-quoted", subject, "note", True)
    feasible = [option for option in options if option.feasible]
    rentals = [option for option in options if option.kind == "on-demand"]
    baseline = _cheapest([option for option in rentals if not bridge or option.offer.id == bridge.offer.id])
    for option in options:
        _expect_option(option, feasible, expected)
        expect_accounts(option, baseline, expected)
    best = _cheapest(feasible)
    expected.add("decision", {"recommended": best.offer.id if best else "none"})


def _is_inference(briefing: Briefing) -> bool:
    return any(briefing.runs[name].text("mode") in ("forward", "serving") for name in briefing.need.texts("runs"))
