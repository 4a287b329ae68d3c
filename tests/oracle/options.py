"""One option of the decision: its size and its cash, month by month."""

import math

from briefing import HOURS_PER_MONTH, Briefing, Entry
from offers import Costs


class Option:
    def __init__(
        self, briefing: Briefing, offer: Entry, pace: float, speed: float, bridge: "Option | None", units: int = 0
    ) -> None:
        self.briefing, self.offer, self.speed, self.bridge = briefing, offer, speed, bridge
        self.pace = pace
        self.costs = Costs(briefing, offer)
        self.kind = offer.text("kind")
        self.horizon = int(briefing.assumptions.number("horizon_months"))
        self.lead = int(offer.number("lead_months"))
        needed = briefing.need.number("gpus") * max(1 / pace, briefing.need.number("utilisation") / speed)
        self.units = units or math.ceil(round(needed / self.costs.unit, 9))
        self.gpus = self.units * self.costs.unit
        self.useful_hours = briefing.need.number("gpus") * briefing.need.number("utilisation") * HOURS_PER_MONTH
        self.cash = [0.0] * (self.horizon + 1)
        self.charges = list(self.cash)  # each month's rent and running costs, whenever they are paid
        self.term_payments: dict[int, float] = {}
        self.capex = self.residual = self.prepaid = self.monthly_charge = self.charges_after = self.settled = 0.0
        self.order_value = self.commitment = self.costs.money("setup")
        self._charge(0, self.costs.money("setup"))
        self.service = range(self.lead + 1, self.horizon + 1)
        self.sooner = int(offer.text("billing") == "advance")
        {"buy": self._buy, "reserved": self._reserve, "on-demand": self._rent}[self.kind]()
        for month in self.service:
            self._charge(month, self.costs.money("fixed_per_month"))
        if bridge:
            for month in range(1, self.lead + 1):
                self._charge(month, bridge.on_demand_month() + bridge.costs.money("fixed_per_month"))

    def _charge(self, month: int, amount: float, sooner: int = 0) -> None:
        self.charges[month] += amount
        self.cash[month - sooner] += amount

    def on_demand_month(self) -> float:
        return self.useful_hours / self.speed * self.costs.hourly

    def _rent(self) -> None:
        rent = self.useful_hours / self.speed * self.costs.per_gpu_hour("price") * self.costs.tax
        for month in self.service:
            self._charge(month, rent, self.sooner)
            self._charge(month, self.on_demand_month() - rent)

    def _buy(self) -> None:
        price = self.costs.money("capex") * self.units
        self.capex = price * self.costs.tax
        self.order_value = self.commitment = self.commitment + self.capex
        self.residual = price * self.offer.number("resale")
        self.cash[0] += self.capex * self.offer.number("deposit")
        self.cash[self.lead] += self.capex * (1 - self.offer.number("deposit"))
        for month in self.service:
            rise = (1 + self.offer.number("escalator")) ** ((month - 1) // 12)
            self._charge(month, self.units * self.costs.running * rise)

    def _reserve(self) -> None:
        term, hours = int(self.offer.number("term_months")), self.gpus * HOURS_PER_MONTH * self.costs.tax
        charge = self.monthly_charge = hours * self.costs.per_gpu_hour("price")
        credit = self.prepaid = self.offer.number("prepay") * charge * term
        self.commitment += charge * term
        self.order_value += term * (charge + self.units * self.costs.running + self.costs.money("fixed_per_month"))
        self.cash[0] += self.prepaid
        for month in range(self.lead + term, self.lead, -1):
            credited = min(credit, charge) if self.offer.text("prepay_credit") == "last" else self.prepaid / term
            credit -= credited
            self.term_payments[month - self.sooner] = charge - credited
            if month > self.horizon:
                self.settled += charge - credited
                self.charges_after += charge
            else:
                self.cash[month - self.sooner] += charge - credited
                self.charges[month] += charge
        self.cash[self.horizon] += self.settled
        self.residual = self.charges_after * self.briefing.assumptions.number("worth_after_horizon")
        renewal = self.costs.per_gpu_hour("renewal_price" if "renewal_price" in self.offer else "price")
        for month in self.service:
            self._charge(month, self.units * self.costs.running)
            self._charge(month, hours * renewal if month > self.lead + term else 0, self.sooner)

    def discount(self, month: int) -> float:
        return (1 + self.briefing.assumptions.number("discount_rate") / 12) ** -month

    @property
    def present_cost(self) -> float:
        paid = sum(amount * self.discount(month) for month, amount in enumerate(self.cash))
        return paid - self.residual * self.discount(self.horizon)

    @property
    def feasible(self) -> bool:
        need, demands = self.briefing.need, {"budget_cash": sum(self.cash)}
        if self.kind == "buy":
            if self.offer.text("cooling") == "liquid" and need.get("liquid_cooling") is False:
                return False
            demands["budget_capex"] = self.capex
            demands["site_kw"] = self.gpus * self.costs.it_w / 1000
        return all(amount <= need.number(limit) * (1 + 1e-12) for limit, amount in demands.items() if limit in need)

    def changed(self, **keys: object) -> "Option":
        return Option(self.briefing, self.offer.but(**keys), self.pace, self.speed, self.bridge)

    def within(self, briefing: Briefing) -> "Option":
        """With the quantity held."""
        bridge = self.bridge.within(briefing) if self.bridge else None
        return Option(briefing, self.offer, self.pace, self.speed, bridge, self.units)
