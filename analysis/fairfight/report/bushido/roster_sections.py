"""A roster's balance as a report."""

from pathlib import Path

from fairfight.bushido.analysis.prices import display, verdicts
from fairfight.bushido.analysis.prices.tournament import Tournament, workings_of
from fairfight.bushido.cards.roster import roster_rows
from fairfight.charts.style import new_axes
from fairfight.common.display import card_of
from fairfight.common.safe_writing import write_folder
from fairfight.report.page import report_files
from fairfight.report.parts import Chart, Section, Table
from fairfight.studies.answer import Answer


def write_roster_report(found: Tournament, changed: Answer | None, folder: Path) -> None:
    about, sections = found.table.attrs, _sections(found)
    if changed:
        chart = Chart.of("changes", changed.plot(new_axes()))
        table = Table("changes", "Before and after", changed.table, *card_of(changed).table)
        setting = f"{changed.table.attrs['title']}. The other sections are on the first version."
        own = [note for note in changed.notes if note not in found.notes]
        title = "Who gained and who lost"
        sections.insert(
            0, Section("changes", title, changed.finding, setting, [chart], [table], own)
        )
    title, method = (
        f"{workings_of(found).roster.title}: melee balance",
        f"Exact, {about['rules']} rules.",
    )
    write_folder(
        folder, report_files(title, method, f"{about['title']}.", sections, ("xlsx", "csv"))
    )


def _sections(found: Tournament) -> list[Section]:
    def charts(*kinds: str) -> list[Chart]:
        return [Chart.of(kind, found.plot(kind, new_axes())) for kind in kinds]

    roster, count = workings_of(found).roster, len(found.table)
    draw_rate = found.table["draw_rate"].mean()
    return [
        Section(
            "prices",
            "Fair prices",
            found.finding,
            "A melee price is the cost that the roster's other models ask for that rating, and its "
            "interval holds 95% of such costs. A cost is called wrong only if it is outside "
            f"that and over {verdicts.TOLERANCE:.0%} off. A model that pays for more than melee is "
            "never called over-priced.",
            charts("prices") if workings_of(found).pricing.line else [],
            [Table("prices", "Each model", found.table, *display.price_rows(found.table))],
            [note for note in found.notes if note not in roster.notes],
        ),
        Section(
            "ratings",
            "Ratings",
            display.rating_finding(found.table),
            "Bradley-Terry ratings on Elo's scale, with 0 as this roster's average.",
            charts("ratings"),
            [],
        ),
        Section(
            "pairings",
            "Every pairing",
            f"Of all duels between two different models, {draw_rate:.1%} end with both standing.",
            "A win scores 100% and a draw 50%. Models that fight alike are solved once, which "
            f"leaves {workings_of(found).solved:,} pairings.",
            charts("scores", "draws"),
            [
                Table(name, name.title(), getattr(found, name), [], [])
                for name in ("scores", "draws")
            ],
        ),
        Section(
            "upsets",
            "Against the ratings",
            display.upset_finding(found.upsets, count),
            "One number cannot hold every matchup: a special or a trait may suit one enemy.",
            [],
            [Table("upsets", "Upsets", found.upsets, *display.upset_rows(found.upsets))],
        ),
        Section(
            "roster",
            "The roster as read",
            f"{len(roster)} profiles were read, and {len(roster.skipped)} skipped.",
            "Check these against the cards before trusting a price.",
            [],
            [Table("roster", "Profiles", roster.table, *roster_rows(roster))],
            roster.notes,
        ),
    ]
