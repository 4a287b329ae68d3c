"""yardstick.py DIR CHARTS PAGES FORMULAS VALUES: a report of that size made with matplotlib, ReportLab and XlsxWriter.

It reads nothing and works nothing out, its charts are plain bars and its formulas are short, so it is less work
than the briefing that it is set against.
"""

import sys
from pathlib import Path

import xlsxwriter
from matplotlib.figure import Figure
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.platypus import Image, PageBreak, Paragraph, SimpleDocTemplate, Table

COLUMNS = 10


def draw_chart(stem: Path, number: int) -> str:
    figure = Figure(figsize=(8, 4.5), dpi=200)
    plot = figure.add_subplot(title=f"Present cost of each option, view {number}", xlabel="$ million")
    plot.bar_label(plot.barh([f"Option {letter}" for letter in "ABCDEFG"], [9 + (number + 3 * n) % 5 for n in range(7)]))
    for suffix in (".svg", ".png"):
        figure.savefig(stem.with_suffix(suffix))
    return str(stem.with_suffix(".png"))


def write_pdf(path: Path, charts: list[str], pages: int) -> None:
    style = getSampleStyleSheet()["Normal"]
    flow = []
    for page in range(pages):
        flow.append(Paragraph("Reserving for a year costs less than buying at this utilisation. " * 8, style))
        flow.extend(Image(chart, 320, 180) for chart in charts[page::pages][:2])
        flow.append(Table([[f"{1.5 * row + column:.1f}" for column in range(6)] for row in range(9)]))
        flow.append(PageBreak())
    SimpleDocTemplate(str(path)).build(flow)


def write_workbook(path: Path, charts: list[str], formulas: int, values: int) -> None:
    book = xlsxwriter.Workbook(path)
    inputs, model, pictures = (book.add_worksheet(name) for name in ("Inputs", "Model", "Charts"))
    for cell in range(values):
        inputs.write(*divmod(cell, COLUMNS), f"Label {cell % 1000}" if cell % 2 else 1.5 * cell)
    for cell in range(formulas):
        row, column = divmod(cell, COLUMNS)
        model.write_formula(row, column, f"=Inputs!$A{row + 1}/{column + 1}")
    for number, chart in enumerate(charts):
        pictures.insert_image(number * 24, 0, chart)
    book.close()


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    folder.mkdir(exist_ok=True)
    drawn = [draw_chart(folder / f"chart-{n}", n) for n in range(int(sys.argv[2]))]
    write_pdf(folder / "report.pdf", drawn, int(sys.argv[3]))
    write_workbook(folder / "report.xlsx", drawn, int(sys.argv[4]), int(sys.argv[5]))
