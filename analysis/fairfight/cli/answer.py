"""Turning a function that makes a scenario into a command that answers it."""

import functools
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Any

from fairfight import InputError, Outcomes, Scenario, exact, simulate
from fairfight.cli.options import Format, Options
from fairfight.cli.printing import print_outcomes


def answered(make: Callable[..., Scenario]) -> Callable[..., None]:
    """The command takes the function's own arguments and every one of `Options`."""
    shared = inspect.signature(Options).parameters

    @functools.wraps(make)
    def command(**arguments: Any) -> None:
        options = Options(**{name: arguments.pop(name) for name in shared})
        _answer(make(**arguments), options)

    parameters = [*inspect.signature(make).parameters.values(), *shared.values()]
    command.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    command.__annotations__ = {each.name: each.annotation for each in parameters}
    return command


def _answer(scenario: Scenario, options: Options) -> None:
    _refuse_early(scenario, options)
    outcomes = _run(scenario, options)
    if options.given is not None:
        outcomes = outcomes.given(options.given)
    metric = outcomes._main_metric if options.metric is None else options.metric
    if options.plot:
        _plot(outcomes, metric, options.plot)
    print_outcomes(outcomes, metric, options)


def _refuse_early(scenario: Scenario, options: Options) -> None:
    """Mistakes that would otherwise show only after a long run."""
    if options.exact:
        for name in ("trials", "precision", "min_trials"):
            if getattr(options, name) is not None:
                raise InputError(f"--exact plays no trials, so drop --{name.replace('_', '-')}")
    if options.distribution and options.format is not Format.csv:
        raise InputError("--distribution goes with --format csv; the other formats include it")
    if options.precision is not None and options.given is not None:
        raise InputError("--precision watches all the trials, so with --given use --trials")
    if options.plot:
        from fairfight.charts.style import FILE_TYPES

        if options.plot.suffix.lower()[1:] not in FILE_TYPES:
            raise InputError(f"cannot plot to {options.plot}: name a .png, .svg or .pdf file")
        if not options.plot.parent.is_dir():
            raise InputError(f"cannot plot to {options.plot}: its folder does not exist")
    if not options.exact and (options.metric is not None or options.given is not None):
        trial = simulate(scenario, 1, seed=0, workers=1)
        if options.metric is not None:
            trial._margin(options.metric)
        if options.given is not None:
            trial._holds(options.given)


def _run(scenario: Scenario, options: Options) -> Outcomes:
    if options.exact:
        return exact(scenario)
    return simulate(
        scenario,
        options.trials,
        seed=options.seed,
        workers=options.workers,
        precision=options.precision,
        metric=None if options.precision is None else options.metric,
        min_trials=options.min_trials,
    )


def _plot(outcomes: Outcomes, metric: str, path: Path) -> None:
    from fairfight.charts.style import new_axes, picture
    from fairfight.report.folder import write_file

    write_file(path, picture(outcomes.plot(metric, new_axes()), path.suffix.lower()[1:]))
