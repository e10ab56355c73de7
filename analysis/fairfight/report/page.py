"""A report's files: the page, and each table and chart on its own."""

import base64
from collections.abc import Sequence

from jinja2 import Environment, PackageLoader, StrictUndefined

from fairfight.charts.style import picture
from fairfight.engine.outcomes import VERSION
from fairfight.engine.progress import progress_bar
from fairfight.report.exports import csv_text
from fairfight.report.folder import PAGE
from fairfight.report.lab import Lab
from fairfight.report.parts import Section


def report_files(title: str, sections: Sequence[Section], lab: Lab) -> dict[str, bytes]:
    files, images = {}, {}
    charts = [chart for section in sections for chart in section.charts]
    with progress_bar(len(charts), "charts") as bar:
        for chart in charts:
            files[f"{chart.name}.png"] = picture(chart.ax, "png")
            files[f"{chart.name}.svg"] = picture(chart.ax, "svg")
            images[chart.name] = base64.b64encode(files[f"{chart.name}.svg"]).decode()
            bar.update()
    for section in sections:
        for table in section.tables:
            files[f"{table.name}.csv"] = csv_text(table.data).encode()
    templates = Environment(
        loader=PackageLoader("fairfight.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    page = templates.get_template("page.html").render(
        title=title, sections=sections, images=images, lab=lab, version=VERSION
    )
    return files | {PAGE: page.encode()}
