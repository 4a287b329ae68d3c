#!/usr/bin/python3
"""Writes the example purchase request's quotation, a PDF from a made-up seller with made-up prices.

Usage: scripts/demo_quotation.py [FILE]. It needs only Python, and gives the same bytes each time.
"""
import sys
from pathlib import Path

DEFAULT = Path(__file__).parent.parent / "inputs/examples/purchase-request/rack-works-quotation.pdf"
SERVERS = 32
LEFT, DESCRIPTION, QUANTITY, LIST, PRICE, AMOUNT = 54, 54, 345, 415, 485, 558
# Helvetica's widths, in thousandths of the size, for setting figures flush right. A digit is 556.
WIDTHS = {",": 278, ".": 278, " ": 278, "/": 278, "t": 278, "i": 222, "r": 333, "m": 833, "L": 556, "Q": 778, "Y": 667, "A": 667}


class Page:
    """Text and rules, from the top down."""

    def __init__(self, number: int, count: int) -> None:
        self.operators: list[str] = []
        self.y = 740.0
        self.put(LEFT, "Rack Works", 18, bold=True)
        self.put(455, "QUOTATION", 16, bold=True)
        self.y = 40
        self.put(LEFT, "Made up as an example. Rack Works does not exist, and none of these prices is real.", 8)
        self.put(510, f"Page {number} of {count}", 8)
        self.y = 710

    def put(self, x: float, text: str, size: float = 9, bold: bool = False) -> None:
        escaped = text.replace("\\", "\\\\").replace("(", "\\(").replace(")", "\\)")
        self.operators.append(f"BT /F{2 if bold else 1} {size} Tf {x:.1f} {self.y:.1f} Td ({escaped}) Tj ET")

    def put_right(self, x: float, text: str, bold: bool = False) -> None:
        self.put(x - sum(WIDTHS.get(letter, 556) for letter in text) * 9 / 1000, text, bold=bold)

    def line(self, text: str, indent: float = 0, bold: bool = False) -> None:
        self.put(LEFT + indent, text, bold=bold)
        self.y -= 13

    def pair(self, label: str, value: str) -> None:
        self.put(LEFT + 100, value)
        self.line(label, bold=True)

    def heading(self, price: str = "Your price", amount: str = "Amount") -> None:
        self.y -= 12
        self.put(DESCRIPTION, "Description", bold=True)
        for x, text in ((QUANTITY, "Qty"), (LIST, "List price"), (PRICE, price), (AMOUNT, amount)):
            self.put_right(x, text, bold=True)
        self.operators.append(f"0.5 w {LEFT} {self.y - 5:.1f} m {AMOUNT} {self.y - 5:.1f} l S")
        self.y -= 20

    def item(self, name: str, quantity: int, listed: int, price: int, per: str = "") -> int:
        self.y -= 5
        self.put_right(QUANTITY, str(quantity))
        self.put_right(LIST, f"${listed:,}")
        self.put_right(PRICE, f"${price:,}{per}")
        self.put_right(AMOUNT, f"${quantity * price:,}")
        self.line(name, bold=True)
        return quantity * price

    def part(self, name: str, quantity: int) -> None:
        self.put_right(QUANTITY, str(quantity))
        self.line(name, 12)

    def total(self, label: str, amount: int) -> None:
        self.y -= 5
        self.put_right(AMOUNT, f"${amount:,}", bold=True)
        self.line(label, 345, bold=True)


def make_pages() -> list[Page]:
    first, second, third = (Page(number, 3) for number in (1, 2, 3))
    for label, value in (("Quote number:", "RW-2291"), ("Date:", "6 January 2027"), ("Prepared for:", "Example Labs, ML platform")):
        first.pair(label, value)
    first.y -= 10
    first.line("Thank you for your enquiry. This quotation covers a training cluster, with its fabric and its shared storage.")
    first.line("All prices are in USD.")
    first.heading()
    total = first.item("RW-880 accelerated server", SERVERS, 265_000, 192_000)
    for name, each in (
        ("8U air-cooled chassis, with rails", 1),
        ("56-core processor", 2),
        ("64 GB DDR5 memory module", 32),
        ("NVIDIA HGX H100 8-GPU SXM 80GB baseboard", 1),
        ("3.84 TB NVMe drive", 8),
        ("960 GB boot drive", 2),
        ("3,000 W power supply", 6),
        ("Power cord, 2 m", 6),
    ):
        first.part(name, each * SERVERS)
    second.heading()
    for name, each in (("400 Gb/s adapter", 8), ("Management controller licence", 1), ("Burn-in test, 72 hours", 1)):
        second.part(name, each * SERVERS)
    total += second.item("Network", 1, 1_900_000, 44_000 * SERVERS)
    second.line("A non-blocking InfiniBand fabric: leaf and spine switches,", 12)
    second.line("optics and cables.", 12)
    total += second.item("Storage", 4, 150_000, 14_000 * SERVERS // 4)
    second.line("All-flash shelves, with a parallel file system.", 12)
    total += second.item("Installation", 1, 75_000, 60_000)
    second.line("Racking, cabling and an acceptance test on site.", 12)
    second.total("Total", total)
    second.y -= 14
    second.line("The following items are optional, and are not included in the total:")
    second.item("Memory upgrade to 4 TB (Optional)", SERVERS, 24_000, 17_500)
    second.item("On-site spares kit (Optional)", 1, 96_000, 71_000)
    third.line("Recurring charges", bold=True)
    third.heading("Rate", "Monthly fee")
    third.total("Total monthly", third.item("Support", SERVERS, 560, 420))
    third.y -= 20
    for label, value in (
        ("Valid until:", "5 February 2027"),
        ("Lead time:", "6 to 8 weeks from the order"),
        ("Deposit:", "30% with the order, and the rest on delivery"),
        ("Terms:", "Made up. Three-year warranty"),
    ):
        third.pair(label, value)
    return [first, second, third]


def make_pdf(pages: list[Page]) -> bytes:
    kids = " ".join(f"{5 + 2 * index} 0 R" for index in range(len(pages)))
    objects = ["<< /Type /Catalog /Pages 2 0 R >>", f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>"]
    objects += [f"<< /Type /Font /Subtype /Type1 /BaseFont /{font} /Encoding /WinAnsiEncoding >>" for font in ("Helvetica", "Helvetica-Bold")]
    for page in pages:
        content = "\n".join(page.operators)
        objects.append(
            f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents {len(objects) + 2} 0 R "
            "/Resources << /Font << /F1 3 0 R /F2 4 0 R >> >> >>"
        )
        objects.append(f"<< /Length {len(content)} >>\nstream\n{content}\nendstream")
    text, table = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        table += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n{body}\nendobj\n"
    size = len(objects) + 1
    return f"{text}xref\n0 {size}\n{table}trailer\n<< /Size {size} /Root 1 0 R >>\nstartxref\n{len(text)}\n%%EOF\n".encode("ascii")


if __name__ == "__main__":
    Path(sys.argv[1] if len(sys.argv) > 1 else DEFAULT).write_bytes(make_pdf(make_pages()))
