"""Comparisons and claims."""

from decimal import Decimal

from briefing import HOURS_PER_MONTH, Briefing, Entry
from expected import Expected, product, ratio
from offers import Costs, goodput
from runs import speedup, unlike

SUFFIXES = {"%": "0.01", "k": "1e3", "M": "1e6"}


def _side_goodput(comparison: Entry, run: Entry, offer: Entry) -> float:
    gpus = comparison.given("gpus") or run.given("gpus")
    return goodput(offer, gpus, run.text("mode")) if gpus else 1


def expect_comparison(briefing: Briefing, comparison: Entry, expected: Expected) -> None:
    sides = [comparison.part("base"), comparison.part("other")]
    runs = [briefing.runs.get(side.text("run"), Entry()) for side in sides]
    offers = [briefing.offers.get(side.text("offer"), Entry()) for side in sides]
    base, other = (Costs(briefing, offer) for offer in offers)
    base_cost, other_cost = (costs.hourly if costs.offer else None for costs in (base, other))
    shares = [_side_goodput(comparison, run, offer) for run, offer in zip(runs, offers)]
    gain = shares[1] / shares[0] if min(shares) > 0 else None
    faster = speedup(expected, *runs) if all(runs) else None
    break_even = ratio(ratio(other_cost, base_cost), gain)
    share_of_cost = ratio(break_even, faster)
    worth = product(base_cost, faster if any(runs) else 1, gain)
    payback = None
    if other.bought and not base.bought and worth is not None:
        saved = other.unit * HOURS_PER_MONTH * worth - other.running
        payback = other.money("capex") * other.tax / saved if saved > 0 else None
    subject = f"compare.{comparison.id}"
    expected.add(subject, {
        "speedup": faster,
        "speed_change": None if faster is None else faster - 1,
        "price_ratio": ratio(other_cost, base_cost),
        "break_even_speedup": break_even,
        "saving": None if share_of_cost is None else 1 - share_of_cost,
    })  # fmt: skip
    if any(runs):
        expected.add(subject, {"fair_price": worth})
    if all(runs) or not any(runs):
        expected.add(subject, {"payback_months": payback})
    differ = unlike(*runs) if all(runs) else False
    if differ is not None:
        expected.finding("unlike-runs", subject, "warning", differ)


def expect_claim(claim: Entry, expected: Expected) -> None:
    typed = claim.text("value")
    digits, scale = Decimal(typed.rstrip("%kM")), Decimal(SUFFIXES.get(typed[-1], "1"))
    half_unit = float(Decimal("0.5").scaleb(int(digits.as_tuple().exponent)) * scale)
    actual = expected.number(claim.text("figure"))
    if "over" in claim:
        actual = ratio(actual, expected.number(claim.text("over")))
    assert actual is not None
    holds = abs(float(digits * scale) - actual) <= max(0.02 * abs(actual), half_unit) * (1 + 1e-12)
    expected.add(f"claim.{claim.id}", {"actual": actual, "verdict": "holds" if holds else "wrong"})
    expected.finding("claim-mismatch", f"claim.{claim.id}", "warning", not holds)
