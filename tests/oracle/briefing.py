"""A briefing held in memory, with typed access to its keys."""

from __future__ import annotations

import json
from dataclasses import dataclass, field

HOURS_PER_MONTH = 730
DEFAULTS = {
    "discount_rate": 0.10, "horizon_months": 36, "electricity_per_kwh": 0.087, "pue": 1.35, "power_draw": 0.8,
    "host_overhead": 1.8, "household_kwh": 10791, "grid_g_per_kwh": 369,
    "gpus_per_unit": 1, "life_years": 5, "deposit": 1, "escalator": 0, "prepay": 0, "lead_months": 0,
    "opex_per_month": 0, "colo_per_kw_month": 0, "setup": 0, "fixed_per_month": 0,
    "availability": 1, "checkpoint_write_s": 60, "restart_s": 600, "utilisation": 1, "worth_after_horizon": 1,
}  # fmt: skip


class Entry(dict[str, object]):
    """One mapping of the briefing: a run, an offer, the assumptions."""

    def given(self, key: str) -> float | None:
        """The number under a key, with named lines summed, or None."""
        value = self.get(key)
        if isinstance(value, Entry):
            return sum(value.number(line) for line in value)
        return float(value) if isinstance(value, (int, float)) else None

    def number(self, key: str) -> float:
        value = self.given(key)
        return DEFAULTS[key] if value is None else value

    def text(self, key: str, default: str = "") -> str:
        return str(self.get(key, default))

    def texts(self, key: str) -> list[str]:
        value = self.get(key)
        return [str(item) for item in value] if isinstance(value, list) else []

    def part(self, key: str) -> Entry:
        value = self.get(key)
        return value if isinstance(value, Entry) else Entry()

    def but(self, **changes: object) -> Entry:
        return Entry({**self, **changes})

    @property
    def id(self) -> str:
        return self.text("id")


Section = dict[str, Entry]


@dataclass
class Briefing:
    date: str = "2027-01-11"
    assumptions: Entry = field(default_factory=Entry)
    accelerators: Section = field(default_factory=dict)
    models: Section = field(default_factory=dict)
    runs: Section = field(default_factory=dict)
    offers: Section = field(default_factory=dict)
    workloads: Section = field(default_factory=dict)
    comparisons: Section = field(default_factory=dict)
    claims: Section = field(default_factory=dict)
    need: Entry = field(default_factory=Entry)

    def accelerator_of(self, entry: Entry) -> Entry:
        return self.accelerators[entry.text("accelerator")]

    def as_yaml(self) -> str:
        """YAML in flow style, one entry a line."""
        lines = []
        for name, value in vars(self).items():
            if value and isinstance(value, (str, Entry)):
                lines.append(f"{name}: {json.dumps(value)}")
            elif value:
                lines += [f"{name}:", *(f"  - {json.dumps(entry)}" for entry in value.values())]
        return "\n".join(lines) + "\n"
