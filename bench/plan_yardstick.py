"""Solves plans.three_outlooks() as the textbook mixed-integer programme, with SciPy's HiGHS, to a gap of 0.5%.

It follows docs/plan.md, for only the keys that this plan uses. It writes the chance-weighted cost to the file named.
"""

import math
import sys
from collections import defaultdict
from importlib import import_module
from pathlib import Path

from plans import Fields, three_outlooks

HOURS = 730
BRIEFING = three_outlooks()
PLAN: Fields = BRIEFING["plan"]
OFFERS = {offer["id"]: offer for offer in BRIEFING["offers"]}
HORIZON: int = BRIEFING["assumptions"]["horizon_months"]
MONTHS = range(1, HORIZON + 1)

Terms = dict[int, float]


def discount(month: int) -> float:
    return math.pow(1 + BRIEFING["assumptions"]["discount_rate"] / 12, -month)


def month_number(date: str) -> int:
    def count(text: str) -> int:
        return 12 * int(text[:4]) + int(text[5:])

    return count(date) - count(PLAN["start"]) + 1


def useful_gpus(item: Fields) -> float:
    goodput: float = item.get("availability", 1)
    if "mtbf_gpu_hours" in item:
        uptime = 3600 * item["mtbf_gpu_hours"] / PLAN["job_gpus"]
        interval = math.sqrt(120 * uptime)
        goodput *= (1 - (600 + interval / 2) / uptime) / (1 + 60 / interval)
    return float(item["gpus_per_unit"] * PLAN["speeds"][item["accelerator"]] * goodput)


def drift(item: Fields, months: int) -> float:
    return math.pow(1 + item.get("price_change", 0), months / 12)


def rent(item: Fields) -> float:
    return float(item.get("price", 0) * (item["gpus_per_unit"] * HOURS if item.get("per") == "gpu-hour" else 1))


def running(item: Fields, months: range) -> float:
    monthly = item.get("it_kw", 0) * (item.get("colo_per_kw_month", 0) + 0.8 * 1.35 * HOURS * 0.087) + item.get("opex_per_month", 0)
    return float(sum(monthly * (1 + item.get("escalator", 0)) ** ((m - 1) // 12) * discount(m) for m in months))


def term_cost(offer: Fields, placed: int) -> float:
    term, arrives, charge = offer["term_months"], placed + offer["lead_months"], rent(offer) * drift(offer, placed)
    prepaid = offer["prepay"] * term * charge
    cost = prepaid * discount(placed) + offer.get("buyout", 0) * drift(offer, placed) * discount(arrives + term)
    for n in range(1, term + 1):
        credit = min(max(prepaid - (term - n) * charge, 0), charge) if "prepay_credit" in offer else prepaid / term
        cost += (charge - credit) * discount(arrives + n if "buyout" in offer else min(arrives + n, HORIZON))
    later = 0 if "buyout" in offer else max(arrives + term - HORIZON, 0)
    return float(cost - later * charge * BRIEFING["assumptions"]["worth_after_horizon"] * discount(HORIZON))


def unit_cost(offer: Fields, placed: int, serving: range) -> float:
    price = offer.get("capex", 0) * drift(offer, placed)
    if offer["kind"] == "buy":
        paid = price * (offer["deposit"] * discount(placed) + (1 - offer["deposit"]) * discount(serving[0] - 1))
    else:
        paid = term_cost(offer, placed)
    share = min(1 - (1 - offer.get("resale", 0)) * len(serving) / offer.get("resale_months", 1), drift(offer, HORIZON - placed))
    return float(paid + running(offer, serving) - price * share * discount(HORIZON))


def burst_hour(month: int) -> float:
    on_demand, spot = (rent(o) * drift(o, month - 1) / HOURS / useful_gpus(o) for o in (OFFERS["on-demand"], OFFERS["spot"]))
    return float(on_demand - PLAN["spot_share"] * max(on_demand - spot, 0))


def levels(case: Fields, month: int) -> list[float]:
    mean = min(case["gpus"] * (1 + case["growth"]) ** (month - 1), case["ceiling"])
    extra = sum(p["gpus"] for p in case["projects"] if month_number(p["from"]) <= month <= month_number(p["until"]))
    return [mean * level * len(case["shape"]) / sum(case["shape"]) + extra for level in case["shape"]]


class Programme:
    """Every row is "at most". What is done at signing has one column for all the cases."""

    def __init__(self) -> None:
        self.index: dict[object, int] = {}
        self.costs: Terms = defaultdict(float)
        self.kinds: list[tuple[float, bool]] = []
        self.rows: list[tuple[Terms, float]] = []
        self.constant = 0.0

    def column(self, name: object, cost: float, most: float, whole: bool = True) -> int:
        if name not in self.index:
            self.index[name] = len(self.kinds)
            self.kinds.append((most, whole))
        self.costs[self.index[name]] += cost
        return self.index[name]

    def least(self) -> float:
        optimize = import_module("scipy.optimize")
        cells = [(value, row, column) for row, (terms, _) in enumerate(self.rows) for column, value in terms.items()]
        values, rows, columns = zip(*cells)
        matrix = import_module("scipy.sparse").csr_matrix((values, (rows, columns)), shape=(len(self.rows), len(self.kinds)))
        found = optimize.milp([self.costs[n] / 1e3 for n in range(len(self.kinds))],
                              constraints=optimize.LinearConstraint(matrix, -math.inf, [most for _, most in self.rows]),
                              bounds=optimize.Bounds(0, [most for most, _ in self.kinds]),
                              integrality=[whole for _, whole in self.kinds], options={"mip_rel_gap": 0.005})
        return float(1e3 * found.fun + self.constant)


def add_case(programme: Programme, number: int, chance: float, case: Fields, peak: float) -> None:
    serves: dict[int, list[tuple[int, Fields]]] = defaultdict(list)
    for held in BRIEFING["fleet"]:
        serving = range(1, month_number(held["until"]) + 1)
        each = running(held, serving) + sum(rent(held) * discount(m) for m in serving) + held.get("sell_price", 0)
        kept = programme.column(held["id"], chance * (each - held.get("end_value", 0) * discount(serving[-1])), held["units"])
        in_use = programme.column((held["id"], "any"), chance * held.get("fixed_per_month", 0) * sum(map(discount, serving)), 1)
        programme.constant -= chance * held["units"] * held.get("sell_price", 0)
        programme.rows += [({kept: 1, in_use: -held["units"]}, 0), ({kept: -1}, 0 if "sell_price" in held else -held["units"])]
        for month in serving:
            serves[month].append((kept, held))
    capital: Terms = {}
    for offer in (offer for offer in OFFERS.values() if "lead_months" in offer):
        most = math.ceil(peak / useful_gpus(offer)) + offer.get("min_units", 1)
        for placed in range(0, HORIZON - offer["lead_months"], 3):
            arrives, name = placed + offer["lead_months"], (number if placed else 0, offer["id"], placed)
            serving = range(arrives + 1, (HORIZON if "capex" in offer else min(arrives + offer["term_months"], HORIZON)) + 1)
            units = programme.column(name, chance * unit_cost(offer, placed, serving), most)
            made = programme.column((name, "made"), chance * offer.get("setup", 0) * discount(placed), 1)
            programme.rows += [({units: 1, made: -most}, 0), ({units: -1, made: offer.get("min_units", 1)}, 0)]
            capital[units] = offer["capex"] * drift(offer, placed) if offer["kind"] == "buy" else 0
            for month in serving:
                serves[month].append((units, offer))
                if "fixed_per_month" in offer:
                    paying = programme.column((number, offer["id"], month, "fixed"), 0, 1, whole=False)
                    programme.costs[paying] = chance * offer["fixed_per_month"] * discount(month)
                    programme.rows.append(({made: 1, paying: -1}, 0))
    programme.rows.append((capital, PLAN["budget_capex"]))
    for month in MONTHS:
        programme.rows.append(({column: item.get("it_kw", 0) for column, item in serves[month]}, PLAN["site_kw"]))
        price = chance * burst_hour(month) * discount(month) * HOURS / len(case["shape"])
        for share, level in enumerate(levels(case, month)):
            burst = programme.column((number, month, share), price, math.inf, whole=False)
            programme.rows.append(({column: -useful_gpus(item) for column, item in serves[month]} | {burst: -1}, -level))


def main(target: str) -> None:
    cases = [(s["chance"], PLAN | {key.removeprefix("plan."): value for key, value in s["set"].items()})
             for s in BRIEFING["scenarios"]]
    cases.insert(0, (1 - sum(chance for chance, _ in cases), PLAN))
    peak = max(max(levels(case, month)) for _, case in cases for month in MONTHS)
    programme = Programme()
    for number, (chance, case) in enumerate(cases):
        add_case(programme, number, chance, case, peak)
    Path(target).write_text(str(programme.least()), encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
