"""The report that needs no input."""

from dataclasses import replace
from pathlib import Path

from fairfight.engine.errors import whole_number
from fairfight.engine.progress import progress_bar
from fairfight.engine.run import DEFAULT_TRIALS, MOST_TRIALS
from fairfight.engine.streams import settle_seed
from fairfight.engine.threads import settle_workers
from fairfight.report import creative_combat, exchanges, special_attacks
from fairfight.report.agreement import agreement
from fairfight.report.folder import check_folder, write_folder
from fairfight.report.lab import Lab
from fairfight.report.page import report_files

_SECTIONS = (
    special_attacks.by_sl,
    special_attacks.by_armour,
    exchanges.combo_chains,
    special_attacks.critical_strike,
    special_attacks.wound_distributions,
    exchanges.striking_first,
    exchanges.striking_second,
    creative_combat.bare_table,
    creative_combat.by_dice,
    creative_combat.shaken_or_roll,
    creative_combat.cliff,
)


def write_default_report(
    folder: Path, trials: int | None, seed: int | None, workers: int | None
) -> Lab:
    trials = whole_number("trials", DEFAULT_TRIALS if trials is None else trials, 1, MOST_TRIALS)
    lab = Lab(trials, settle_seed(seed), settle_workers(workers))
    check_folder(folder)
    sections = []
    with progress_bar(len(_SECTIONS), "sections") as bar:
        for build in _SECTIONS:
            sections.append(replace(build(lab), notes=lab.take_notes()))
            bar.update()
    sections.append(agreement(sections))
    write_folder(folder, report_files("Bushido specials and Creative Combat", sections, lab))
    return lab
