"""Made-up workloads, comparisons, claims and needs."""

from briefing import Briefing, Entry
from decision import option_offers, option_speed
from dice import Dice
from expected import Expected


def make_workload(dice: Dice, briefing: Briefing, name: str) -> Entry:
    run = dice.choice([run for run in briefing.runs.values() if run.get("model") != "served"])
    work = Entry(tokens=dice.amount(1e9, 1e13)) if dice.chance(0.75) else Entry(samples=dice.amount(1e5, 1e9))
    scope = Entry(model=run["model"]) if "model" in run and dice.chance(0.5) else Entry(runs=[run.id])
    offers = [offer.id for offer in briefing.offers.values() if offer["accelerator"] == run["accelerator"]]
    if offers and dice.chance(0.3):
        scope["offers"] = dice.sample(offers, dice.randint(1, len(offers)))
    extras = dice.some(
        0.35,
        gpus=dice.choice([8, 1024, 16384]),
        months=dice.choice([1, 12]),
        programme_multiple=dice.amount(1.5, 4),
        software_gain=dice.amount(0.1, 0.6),
    )
    return Entry(id=name, **work, **scope, **extras)


def _side(dice: Dice, briefing: Briefing, keys: list[str]) -> Entry:
    run = dice.choice(list(briefing.runs.values()))
    offers = [offer.id for offer in briefing.offers.values() if offer["accelerator"] == run["accelerator"]]
    if "run" not in keys:
        return Entry(offer=dice.choice(list(briefing.offers)))
    return Entry(run=run.id, offer=dice.choice(offers)) if offers and "offer" in keys else Entry(run=run.id)


def make_comparison(dice: Dice, briefing: Briefing, name: str) -> Entry:
    shapes = [["run", "offer"], ["run", "offer"], ["run"], ["offer"]]
    base = dice.choice(shapes)
    other = base if dice.chance(0.7) else dice.choice(shapes)
    return dice.some(0.4, gpus=dice.choice([64, 4096])).but(
        id=name, base=_side(dice, briefing, base), other=_side(dice, briefing, other)
    )


def make_claim(dice: Dice, expected: Expected, name: str) -> Entry:
    """A claim just inside or outside 2%, or rounded to few digits."""
    numbers = {key: value for key, value in expected.figures.items() if isinstance(value, float) and abs(value) > 1e-3}
    figure, over = dice.choices(list(numbers), k=2)
    claim = dice.some(0.25, over=over).but(id=name, says="A made-up claim", figure=figure)
    value = numbers[figure] / (numbers[over] if "over" in claim else 1)
    value *= dice.choice([1, 1.0199, 1.0201, 0.9801, 0.9799, 1.2])
    spellings = [f"{value:.7f}", f"{value:.1f}", f"{value:.0f}", f"{value * 100:.0f}%", f"{value / 1000:.0f}k"]
    return claim.but(value=dice.choice(spellings))


def _add_speeds(dice: Dice, briefing: Briefing) -> None:
    """Runs that are sound and alike, stated ratios, or neither where one accelerator is on offer."""
    used = {offer.text("accelerator") for offer in briefing.offers.values()}
    names = dice.sample(sorted(used), len(used))
    if len(names) == 1 and dice.chance(0.5):
        return
    if dice.chance(0.4):
        briefing.need["speeds"] = Entry({name: dice.choice([1, 0.8, 2.1]) for name in names})
        return
    mode, speed = dice.choice(["training", "lora", "forward"]), dice.choice(["tokens_per_s", "samples_per_s"])
    for name in names:
        run = Entry(id=f"pace-{name}", accelerator=name, gpus=dice.choice([8, 16]), mode=mode)
        briefing.runs[run.id] = run.but(**{speed: dice.amount(2000, 6000)})
    briefing.need["runs"] = [f"pace-{name}" for name in names]


def add_need(dice: Dice, briefing: Briefing) -> None:
    gpus = dice.choice([8, 100, 256, 1024])
    scale = gpus * briefing.assumptions.number("horizon_months")
    briefing.need = dice.some(0.6, utilisation=dice.amount(0.3, 1), start="2027-04").but(gpus=gpus, **dice.some(
        0.25,
        job_gpus=dice.choice([8, 2048]),
        budget_cash=dice.amount(500, 5000) * scale,
        budget_capex=dice.amount(1e4, 8e4) * gpus,
        site_kw=dice.amount(0.8, 3) * gpus,
        liquid_cooling=dice.chance(0.3),
        fiscal_year_starts=dice.randint(1, 12),
    ))  # fmt: skip
    candidates = [offer.id for offer in option_offers(briefing)]
    if dice.chance(0.4):
        briefing.need["offers"] = dice.sample(candidates, dice.randint(1, len(candidates)))
    _add_speeds(dice, briefing)


def add_leads(dice: Dice, briefing: Briefing, expected: Expected) -> None:
    rentals = [offer for offer in briefing.offers.values() if offer["kind"] == "on-demand"]
    bridges = [offer.id for offer in rentals if option_speed(briefing, offer, expected)[1] > 0]
    if bridges and dice.chance(0.8):
        briefing.need["bridge"] = dice.choice(bridges)
        for offer in option_offers(briefing):
            offer.update(dice.some(0.5, lead_months=dice.choice([1, 2, 6])))
