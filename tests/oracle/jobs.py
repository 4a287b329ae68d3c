"""Jobs and serving sweeps."""

from briefing import HOURS_PER_MONTH, Briefing, Entry
from expected import Expected, product, ratio
from offers import Costs, goodput
from runs import rate

MOST_OFFERS = 5


def _facility_w(costs: Costs, run: Entry) -> float:
    if "facility_w_per_gpu" in costs.offer or "gpu_w" not in run:
        return costs.facility_w
    return (run.number("gpu_w") + costs.it_w - costs.tdp_w) * costs.briefing.assumptions.number("pue")


def _expect_job(workload: Entry, run: Entry, costs: Costs, expected: Expected) -> None:
    subject, assumed = f"job.{workload.id}.{run.id}.{costs.offer.id}", costs.briefing.assumptions.number
    gpus, tokens = workload.given("gpus") or run.number("gpus"), workload.given("tokens")
    work = "tokens" if tokens else "samples"
    speed, share = rate(expected, run, work), goodput(costs.offer, gpus, run.text("mode"))
    if speed is None:
        expected.add(subject, {"gpu_hours": None, "cost": None})
        return
    hours = workload.number(work) / speed / 3600 / share if share > 0 else None
    cost, energy = product(hours, costs.hourly), product(hours, _facility_w(costs, run) / 1000)
    households, gain = ratio(energy, assumed("household_kwh")), workload.given("software_gain")
    expected.add(subject, {
        "goodput": share,
        "gpu_hours": hours,
        "days": ratio(hours, gpus * 24),
        "cost": cost,
        "cost_per_mtok": ratio(product(cost, 1e6), tokens),
        "cost_per_sample": ratio(cost, workload.given("samples")),
        "facility_w_per_gpu": _facility_w(costs, run),
        "energy_kwh": energy,
        "joules_per_token": ratio(product(energy, 3.6e6), tokens),
        "households": households,
        "tokens_per_household": ratio(tokens, households),
        "tco2e": product(energy, assumed("grid_g_per_kwh"), 1e-6),
        "programme_cost": product(cost, workload.given("programme_multiple")),
        "programme_households": product(households, workload.given("programme_multiple")),
        "cost_after_software_gain": None if gain is None else ratio(cost, 1 + gain),
    })  # fmt: skip
    if share > 0:
        always_on = product(gpus, HOURS_PER_MONTH, workload.given("months"), costs.hourly)
        fits = hours is not None and hours <= gpus * HOURS_PER_MONTH * (workload.given("months") or 0)
        expected.add(subject, {"always_on_cost": always_on if fits else None})
    expected.finding("no-progress", subject, "error", share <= 0)
    expected.finding("extrapolated", subject, "note", gpus != run.number("gpus"))


def _paired_offers(briefing: Briefing, workload: Entry, run: Entry) -> list[Entry]:
    named = workload.texts("offers")
    offers = [briefing.offers[name] for name in named or briefing.offers]
    offers = [offer for offer in offers if offer["accelerator"] == run["accelerator"]]
    return offers if named else sorted(offers, key=lambda offer: Costs(briefing, offer).hourly)[:MOST_OFFERS]


def at_target(points: list[tuple[float, float]], limit_ms: float) -> float | None:
    """The throughput at a latency, from (latency, throughput) points."""
    frontier = sorted(p for p in points if not any(q != p and q[0] <= p[0] and q[1] >= p[1] for q in points))
    if limit_ms < frontier[0][0]:
        return None
    for (low_ms, low), (high_ms, high) in zip(frontier, frontier[1:]):
        if limit_ms <= high_ms:
            return low + (high - low) * (limit_ms - low_ms) / (high_ms - low_ms)
    return frontier[-1][1]


def _expect_sweep(briefing: Briefing, workload: Entry, runs: list[Entry], expected: Expected) -> None:
    """The generator gives a workload with a target the runs of one sweep, in order of concurrency."""
    points = [(run.number("tpot_p99_ms"), run.number("tokens_per_s") / run.number("gpus")) for run in runs]
    speed = at_target(points, workload.number("tpot_p99_ms"))
    sweep = f"{workload.id}.{runs[0].id}"
    expected.add(f"sweep.{sweep}", {"tokens_per_s_per_gpu": speed, "met": "no" if speed is None else "yes"})
    for offer in _paired_offers(briefing, workload, runs[0]):
        per_mtok = ratio(Costs(briefing, offer).hourly * 1e6 / 3600 / offer.number("availability"), speed)
        expected.add(f"service.{sweep}.{offer.id}", {"cost_per_mtok": per_mtok})


def expect_workload(briefing: Briefing, workload: Entry, expected: Expected) -> None:
    runs = [briefing.runs[name] for name in workload.texts("runs")]
    runs = runs or [run for run in briefing.runs.values() if run.get("model") == workload["model"]]
    for run in runs:
        paired = _paired_offers(briefing, workload, run)
        for offer in briefing.offers.values():
            if offer in paired:
                _expect_job(workload, run, Costs(briefing, offer), expected)
            else:
                expected.add(f"job.{workload.id}.{run.id}.{offer.id}", {"cost": None})
    if "tpot_p99_ms" in workload:
        _expect_sweep(briefing, workload, runs, expected)
