"""The section on what each special is worth in a duel."""

from fairfight.bushido import Profile, worth
from fairfight.bushido.analysis.worth import plot_worth, worth_rows
from fairfight.charts import style
from fairfight.report.lab import Lab
from fairfight.report.parts import Chart, Section, Table
from fairfight.report.sentences import best, listed


def special_worth(lab: Lab) -> Section:
    model = Profile(melee=4)
    data = worth(model, model)
    points = (100 * data["gain"]).set_axis(data["ability"])
    free, paid = (points[data["cost"].eq(cost).fillna(False).to_numpy(bool)] for cost in (0, 1))
    useless = free.index[free == 0]
    finding = (
        f"In a duel under best play, {best(free)} is the best free special, worth "
        f"{free.max():.1f} points of score, and {best(paid)} the best at a cost of one die "
        f"({paid.max():.1f}); one more die is worth {points['One more die']:.1f}."
    )
    if len(useless):
        finding += f" Even when free, nothing is gained by {listed(useless)}."
    setting = (
        f"Two models with Melee {model.melee} and {model.wounds} wounds duel for up to 12 "
        "exchanges, each making its best mix of plays. A win scores 100 points and a draw 50. A "
        "figure is the score with the ability less that without it, worked out exactly."
    )
    name = "worth"
    chart = Chart.of(name, plot_worth(data, style.new_axes()))
    table = Table(
        name,
        "Points gained, and the share of exchanges in which it is used",
        data,
        *worth_rows(data),
    )
    title = "What each special is worth"
    return Section(name, title, finding, setting, [chart], [table], data.attrs["notes"])
