"""Offers and goodput."""

import math
from dataclasses import dataclass

from briefing import HOURS_PER_MONTH, Briefing, Entry
from expected import Expected


@dataclass
class Costs:
    """An offer's figures, in the briefing's currency."""

    briefing: Briefing
    offer: Entry

    def money(self, key: str) -> float:
        return self.offer.number(key) * (self.briefing.assumptions.part("fx").given(self.offer.text("currency")) or 1)

    def per_gpu_hour(self, key: str) -> float:
        size, period = self.offer.text("per").split("-")
        return self.money(key) / (self.unit if size == "unit" else 1) / (HOURS_PER_MONTH if period == "month" else 1)

    @property
    def bought(self) -> bool:
        return self.offer.text("kind") == "buy"

    @property
    def tax(self) -> float:
        """The price with sales tax, over the price."""
        return 1 + ((self.offer if "sales_tax" in self.offer else self.briefing.assumptions).given("sales_tax") or 0)

    @property
    def unit(self) -> float:
        return self.offer.number("gpus_per_unit")

    @property
    def tdp_w(self) -> float:
        return self.briefing.accelerator_of(self.offer).number("tdp_w")

    @property
    def it_w(self) -> float:
        if "it_kw" in self.offer:
            return self.offer.number("it_kw") * 1000 / self.unit
        return self.tdp_w * self.briefing.assumptions.number("host_overhead")

    @property
    def facility_w(self) -> float:
        assumed = self.briefing.assumptions.number
        return self.offer.given("facility_w_per_gpu") or self.it_w * assumed("power_draw") * assumed("pue")

    @property
    def capital(self) -> float:
        interest, months = self.briefing.assumptions.number("discount_rate") / 12, 12 * self.offer.number("life_years")
        recovery = interest / (1 - math.pow(1 + interest, -months)) if interest else 1 / months
        return self.money("capex") * self.tax * recovery

    @property
    def running(self) -> float:
        if not self.bought:
            return self.money("opex_per_month")
        hosting = self.it_w * self.money("colo_per_kw_month")
        power = self.facility_w * HOURS_PER_MONTH * self.briefing.assumptions.number("electricity_per_kwh")
        return (hosting + power) * self.unit / 1000 + self.money("opex_per_month")

    @property
    def hourly(self) -> float:
        hours = self.unit * HOURS_PER_MONTH
        return self.running / hours + (self.capital / hours if self.bought else self.per_gpu_hour("price") * self.tax)


def goodput(offer: Entry, gpus: float, mode: str) -> float:
    if "mtbf_gpu_hours" not in offer or mode in ("forward", "serving"):
        return offer.number("availability")
    between_s, write_s = offer.number("mtbf_gpu_hours") * 3600 / gpus, offer.number("checkpoint_write_s")
    interval_s = offer.given("checkpoint_interval_s") or math.sqrt(2 * write_s * between_s)
    lost = (offer.number("restart_s") + interval_s / 2) / between_s
    return offer.number("availability") * (1 - lost) / (1 + write_s / interval_s)


def expect_offer(briefing: Briefing, offer: Entry, expected: Expected) -> None:
    costs, subject = Costs(briefing, offer), f"offer.{offer.id}"
    expected.add(subject, {
        "it_w_per_gpu": costs.it_w,
        "facility_w_per_gpu": costs.facility_w,
        "gpu_electricity_per_hour": costs.tdp_w / 1000 * briefing.assumptions.number("electricity_per_kwh"),
        "capex": offer.given("capex"),
        "opex_per_month": offer.number("opex_per_month"),
        "capital_per_month": costs.capital if costs.bought else None,
        "running_per_month": costs.running,
        "price_per_gpu_hour": None if costs.bought else costs.per_gpu_hour("price"),
        "cost_per_gpu_hour": costs.hourly,
        "cost_per_unit_month": costs.hourly * costs.unit * HOURS_PER_MONTH,
    })  # fmt: skip
    expected.finding("quote-expired", subject, "warning", offer.text("valid_until", "9999") < briefing.date)
