"""Writes the lists in docs/figures.md from the registry. With --check, it only fails if they are out of date."""

import sys
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PAGE = ROOT / "docs" / "figures.md"
START, END = "<!-- scripts/figures writes from here -->\n", "<!-- to here -->\n"


@dataclass
class Kind:
    title: str
    key: str
    meaning: str
    rows: list[str] = field(default_factory=list)


def row(role: str, name: str, detail: str, meaning: str) -> str:
    if role == "series":
        return f"| `{name}` | series | | {meaning}. Its columns are `{'`, `'.join(detail.split())}`. |"
    if role == "link":
        return f"| `{name}` | link to {detail} | | {meaning} |"
    return f"| `{name}` | {role} | {detail} | {meaning} |"


def read_registry() -> dict[str, Kind]:
    kinds: dict[str, Kind] = {}
    current: list[Kind] = []
    for path in sorted((ROOT / "registry").glob("*.txt")):
        for line in path.read_text(encoding="utf-8").splitlines():
            role, _, rest = line.partition(" ")
            fields = [part.strip() for part in rest.split("|")]
            if role == "kind":
                kinds[fields[0]] = Kind(fields[1], fields[2], fields[3])
            elif role == "in":
                current = [kinds[name.partition(":")[0].strip()] for name in rest.split(",")]
            elif role not in ("", "#", "group", "sheet", "table", "chief"):
                for kind in current:
                    kind.rows.append(row(role, *fields))
    return kinds


def lists() -> str:
    lines = [""]
    for kind in read_registry().values():
        lines += [f"## {kind.title}: `{kind.key}`", "", kind.meaning, ""]
        if kind.rows:
            lines += ["| Name | Is | Unit | Meaning |", "|---|---|---|---|", *kind.rows, ""]
    return "\n".join(lines) + "\n"


def main() -> int:
    page = PAGE.read_text(encoding="utf-8")
    wanted = page[: page.index(START) + len(START)] + lists() + page[page.index(END) :]
    if "--check" not in sys.argv:
        PAGE.write_text(wanted, encoding="utf-8")
    elif wanted != page:
        print("docs/figures.md is behind the registry. Run scripts/figures.", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
