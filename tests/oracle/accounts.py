"""The order and the accounts of an option: tax, leases, fiscal periods and payback, each month by month."""

from itertools import accumulate

from briefing import Briefing
from dice import Dice
from expected import Expected, Value
from options import Option

ALLOWANCES = {"macrs-5": [0.2, 0.32, 0.192, 0.1152, 0.1152, 0.0576], "first-year": [1.0]}
CENT = 0.005
LEAST_RATE_FOUND = -3  # below it, a spreadsheet's search may find no rate


def add_accounting_keys(dice: Dice, briefing: Briefing) -> None:
    assumed = briefing.assumptions
    assumed.update(dice.some(0.3, sales_tax=0.08, worth_after_horizon=dice.choice([0, 0.6])))
    assumed["borrowing_rate"] = dice.choice([0, 0.08])
    if dice.chance(0.7):
        assumed.update(income_tax=0.21, tax_depreciation=dice.choice(["straight-line", *ALLOWANCES]))
    for offer in briefing.offers.values():
        if offer["kind"] == "all-in":
            continue
        offer.update(dice.some(0.2, sales_tax=dice.choice([0, 0.2])))
        if offer["kind"] != "buy":
            offer.update(dice.some(0.3, billing="advance"))
        if offer["kind"] == "reserved":
            offer.update(dice.some(0.5, lease_accounting=dice.choice(["ifrs16", "asc842-operating", "asc842-finance"])))


class Books:
    """What is charged in each month from 0 to the horizon."""

    def __init__(self, option: Option) -> None:
        self.option, offer = option, option.offer
        self.months = range(option.horizon + 1)
        self.expense, self.interest = list(option.charges), [0.0] * len(self.months)
        self.liability = self.right_of_use = None
        asset, life = option.capex, 12 * offer.number("life_years")
        if "lease_accounting" in offer:
            self.liability, self.right_of_use = self._value_lease()
            if offer["lease_accounting"] != "asc842-operating":
                asset, life = self.right_of_use, offer.number("term_months")
                self._capitalise(self.liability)
        used = [min(max(month - option.lead, 0), life) / life for month in self.months]
        self.depreciation = [asset * (now - before) for before, now in zip([0.0, *used], used)]

    @property
    def _rate(self) -> float:
        return self.option.briefing.assumptions.number("borrowing_rate") / 12

    def _value_lease(self) -> tuple[float, float]:
        lead, payments = self.option.lead, self.option.term_payments
        owed = sum(amount / (1 + self._rate) ** (month - lead) for month, amount in payments.items() if month > lead)
        return owed, owed + self.option.prepaid + payments.get(lead, 0)

    def _capitalise(self, owed: float) -> None:
        option = self.option
        for month in range(option.lead + 1, min(option.lead + int(option.offer.number("term_months")), option.horizon) + 1):
            self.interest[month] = owed * self._rate
            owed += self.interest[month] - option.term_payments.get(month, 0)
            self.expense[month] -= option.monthly_charge

    def months_into_year(self, month: int) -> int:
        """Counted from the opening of the fiscal year of signing."""
        briefing = self.option.briefing
        start = briefing.need.text("start")
        first = int(start[5:7]) if start else int(briefing.date[5:7]) + 1
        return (first - 1 - int(briefing.need.given("fiscal_year_starts") or 1)) % 12 + month

    def periods(self, length: int) -> list[list[int]]:
        numbers = [self.months_into_year(month) // length for month in self.months]
        return [[month for month in self.months if numbers[month] == number] for number in sorted(set(numbers))]

    def after_tax_cost(self) -> float | None:
        option, assumed = self.option, self.option.briefing.assumptions
        if "income_tax" not in assumed:
            return None
        shares = ALLOWANCES.get(assumed.text("tax_depreciation"))
        years, basis, saved = self.periods(12), option.capex + option.charges_after, 0.0
        for number, months in enumerate(years):
            age = number - self.months_into_year(option.lead + 1) // 12
            if months is years[-1]:
                allowed = basis - option.residual
            elif shares is None:
                allowed = sum(self.depreciation[month] for month in months) if option.capex else 0
            else:
                allowed = option.capex * shares[age] if 0 <= age < len(shares) else 0
            basis -= allowed
            year_ends = 12 * number + 11 - self.months_into_year(0)
            saved += (allowed + sum(option.charges[month] for month in months)) * option.discount(year_ends)
        return option.present_cost - assumed.number("income_tax") * saved


def _monthly_return(savings: list[float]) -> float:
    def worth(growth: float) -> float:
        return sum(saving / growth**month for month, saving in enumerate(savings))

    low, high = 1e-3, 1e6
    for _ in range(200):
        middle = (low * high) ** 0.5
        low, high = (middle, high) if (worth(middle) > 0) == (worth(low) > 0) else (low, middle)
    return low - 1


def _payback(option: Option, baseline: Option) -> dict[str, Value]:
    savings = [otherwise - paid for otherwise, paid in zip(baseline.cash, option.cash)]
    savings[-1] += option.residual - baseline.residual
    behind = [month for month, total in enumerate(accumulate(savings)) if total < -CENT]
    ahead_from = behind[-1] + 1 if behind else 0
    signs = [saving > 0 for saving in savings if abs(saving) >= CENT]
    turns = sum(before != now for before, now in zip(signs, signs[1:]))
    figures: dict[str, Value] = {"payback_month": ahead_from if ahead_from <= option.horizon else None}
    rate = 12 * _monthly_return(savings) if turns == 1 else None
    return figures if rate is not None and rate < LEAST_RATE_FOUND else figures | {"irr": rate}


def expect_accounts(option: Option, baseline: Option | None, expected: Expected) -> None:
    books, name = Books(option), option.offer.id
    loss = option.capex - sum(books.depreciation) - option.residual if option.capex else None
    expected.add(f"option.{name}", {
        "order_value": option.order_value,
        "disposal_loss": loss,
        "after_tax_cost": books.after_tax_cost(),
        "lease_liability": books.liability,
        "right_of_use_asset": books.right_of_use,
        "unexplained": 0,
    })  # fmt: skip
    if baseline and baseline.offer.id != name:
        expected.add(f"option.{name}", _payback(option, baseline))
    cash = [*option.cash[:-1], option.cash[-1] - option.settled]
    for kind, length, expense in (("year", 12, "opex"), ("quarter", 3, "expense")):
        rows = {"cash": cash, expense: books.expense}
        if any(books.depreciation):
            rows["depreciation"] = books.depreciation
        if any(books.interest) and kind == "quarter":
            rows["interest"] = books.interest
        for number, months in enumerate(books.periods(length), 1):
            totals = {column: sum(row[month] for month in months) for column, row in rows.items()}
            expected.add(f"{kind}.{name}.{number}", totals)
