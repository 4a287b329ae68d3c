"""Purchase briefings and edits to them, made from a seed. Every price and term is made up."""

from random import Random
from typing import Any

Fields = dict[str, Any]


def _maybe(random: Random, share: float, **fields: Any) -> Fields:
    return fields if random.random() < share else {}


def _fleet_costs(random: Random, horizon: int) -> Fields:
    return {
        **_maybe(random, 0.6, lead_months=random.randint(0, min(5, horizon - 1))),
        **_maybe(random, 0.5, setup=random.randrange(0, 90_000, 500)),
        **_maybe(random, 0.5, fixed_per_month=random.randrange(0, 40_000, 250)),
        **_maybe(random, 0.6, mtbf_gpu_hours=random.randrange(15_000, 80_000, 100)),
        **_maybe(random, 0.4, sales_tax=round(random.uniform(0, 0.1), 3)),
        **_maybe(random, 0.3, availability=round(random.uniform(0.94, 1), 3)),
    }


def _purchase(random: Random) -> Fields:
    rack = random.random() < 0.4
    capex = random.randrange(3_000_000, 4_200_000, 1000) if rack else random.randrange(180_000, 300_000, 100)
    return {
        "kind": "buy",
        "accelerator": "gb200" if rack else "h100-sxm",
        "gpus_per_unit": 72 if rack else 8,
        "capex": random.choice([capex, {"server": capex, "network": capex // 5}]),
        "resale": round(random.uniform(0, 0.3), 2),
        "life_years": random.randint(2, 6),
        **_maybe(random, 0.7, it_kw=round((130 if rack else 10) * random.uniform(0.9, 1.1), 1)),
        **_maybe(random, 0.7, colo_per_kw_month=random.randint(100, 220)),
        **_maybe(random, 0.7, opex_per_month={"support": random.randint(50, 900), "internet": "included"}),
        **_maybe(random, 0.5, deposit=round(random.uniform(0.1, 1), 2)),
        **_maybe(random, 0.5, escalator=round(random.uniform(0, 0.06), 3)),
        **_maybe(random, 0.7 if rack else 0, cooling="liquid"),
    }


def _reservation(random: Random) -> Fields:
    per, hours = random.choice([("gpu-hour", 1), ("unit-hour", 8), ("gpu-month", 730), ("unit-month", 8 * 730)])
    return {
        "kind": "reserved",
        "accelerator": "h100-sxm",
        "gpus_per_unit": 8,
        "price": round(random.uniform(1.4, 2.8) * hours, 2),
        "per": per,
        "term_months": random.choice([6, 12, 24, 36, 48]),
        "prepay_credit": random.choice(["even", "last"]),
        **_maybe(random, 0.7, prepay=round(random.uniform(0, 0.5), 2)),
        **_maybe(random, 0.6, renewal_price=round(random.uniform(1.2, 2.4) * hours, 2)),
        **_maybe(random, 0.4, opex_per_month=random.randint(0, 400)),
        **_maybe(random, 0.4, billing="advance"),
        **_maybe(random, 0.5, lease_accounting=random.choice(["ifrs16", "asc842-operating", "asc842-finance"])),
        **_maybe(random, 0.3, currency="EUR"),
    }


def briefing(seed: int) -> Fields:
    """A decision among one on-demand offer and two to four others."""
    random = Random(seed)
    horizon = random.choice([6, 12, 18, 30, 36])
    makers = [_purchase, _reservation] + random.choices([_purchase, _reservation], k=random.randint(0, 2))
    offers: list[Fields] = [{"id": f"bid-{n}", **make(random), **_fleet_costs(random, horizon)}
                            for n, make in enumerate(makers)]
    offers.append({"id": "cloud", "kind": "on-demand", "accelerator": "h100-sxm", "per": "gpu-hour",
                   "price": round(random.uniform(2.2, 3.6), 2)})
    run = {"model": "llama3-70b", "precision": "fp8", "gpus": 64, "global_batch": 128, "seq_len": 8192}
    return {
        "title": f"Made-up purchase {seed}",
        "date": "2027-01-11",
        "template": "purchase-request",
        "assumptions": {"horizon_months": horizon, "discount_rate": round(random.uniform(0.04, 0.15), 3),
                        "fx": {"EUR": 1.08}, "borrowing_rate": 0.07,
                        **_maybe(random, 0.7, income_tax=0.21,
                                 tax_depreciation=random.choice(["straight-line", "macrs-5", "first-year"]))},
        "runs": [{"id": "hopper", "accelerator": "h100-sxm", "step_time_s": round(random.uniform(10, 13), 3), **run},
                 {"id": "blackwell", "accelerator": "gb200", "step_time_s": round(random.uniform(4, 6), 3), **run}],
        "offers": offers,
        "workloads": [{"id": "training", "model": "llama3-70b", "tokens": "200B"}],
        "comparisons": [{"id": "own-or-rent", "base": {"offer": "cloud"}, "other": {"offer": "bid-0"}}],
        "need": {
            "gpus": random.randrange(64, 512, 8),
            "runs": ["hopper", "blackwell"],
            "utilisation": round(random.uniform(0.4, 1), 2),
            "start": f"2027-{random.randint(2, 12):02}",
            "fiscal_year_starts": random.randint(1, 12),
            "bridge": "cloud",
            "budget_cash": 10**9,
            "budget_capex": random.randrange(4, 30) * 10**6,
            "site_kw": random.randrange(200, 900, 10),
            **_maybe(random, 0.3, liquid_cooling=False),
        },
    }


def edits(seed: int, values: dict[str, Any]) -> dict[str, float | str]:
    """What a controller might type, given the inputs' values by figure id."""
    random = Random(-seed)
    horizon = int(values["assumption.horizon_months"])
    typed: dict[str, float | str] = {
        "need.utilisation": round(random.uniform(0.15, 1), 2),
        "assumption.discount_rate": 0 if seed % 4 == 0 else round(random.uniform(0.01, 0.3), 3),
        "need.budget_capex": random.randrange(1, 30) * 10**6,
        "need.budget_cash": 1000 if seed % 5 == 0 else random.randrange(5, 60) * 10**6,
    }
    if seed % 2:
        horizon = random.randint(horizon // 3, horizon - 1)
        typed["assumption.horizon_months"] = horizon
    for name, value in sorted(values.items()):
        if not name.startswith("offer.") or random.random() < 0.3:
            continue
        column = name.split(".")[2]
        if column in ("price", "renewal_price", "capex") and value:
            typed[name] = round(value * random.uniform(0.6, 1.4), 2)
        elif column == "lead_months":
            typed[name] = random.randint(0, min(8, horizon - 1))
        elif column == "term_months":
            typed[name] = random.randint(1, 48)
        elif column == "prepay_credit":
            typed[name] = random.choice(["even", "last"])
    return typed
