"""Abilities that help a character to act first, to hit and to do damage."""

from collections.abc import Iterator

from fairfight.savage.abilities.outlook import Outlook, no_melee
from fairfight.savage.abilities.record import CORE, Ability

LEVEL_HEADED = Ability(
    "Level Headed", "Draws one more Action Card, and keeps the best.", source=CORE, extra_cards=1
)

QUICK = Ability(
    "Quick", "Draws again on an Action Card of 5 or lower.", source=CORE, redraws_up_to=5
)


def _never_rerolls(outlook: Outlook) -> str | None:
    if not outlook.spends_on_rerolls:
        return 'it spends no Benny on a re-roll. To use it, give its tactic bennies = "freely"'
    if not outlook.has_spare_benny:
        return "it has no Benny to spare for a re-roll. To use it, give it bennies = 2 or more"
    harmful = [each for each in outlook.attacks if each.harms]
    if outlook.tests or any(each.double_attacks < outlook.attacks_a_turn for each in harmful):
        return None
    if harmful:
        return "a Frenzy is not re-rolled. To use it, give its tactic more attacks, or a Test"
    return "it can harm no foe, and never Tests"


ELAN = Ability(
    "Elan",
    "+2 on a Trait roll that a Benny re-rolls.",
    source=CORE,
    benny_reroll=2,
    idle=_never_rerolls,
)


def _only_engaged(outlook: Outlook) -> Iterator[str]:
    if all(each.only_engaged for each in outlook.attacks if each.melee):
        yield "counts only while a foe engages it in melee."


def _only_engaged_or_once(outlook: Outlook) -> Iterator[str]:
    yield from _only_engaged(outlook)
    if outlook.attacks_a_turn == 1:
        yield (
            "does no more than Frenzy with one attack a turn. "
            "To use it, give its tactic attacks = 2."
        )


FRENZY = Ability(
    "Frenzy",
    "One Fighting attack a turn rolls a second Fighting die, with one Wild Die for both.",
    source=CORE,
    assumed="both dice strike one foe, and are not re-rolled. An Extra has a Critical Failure if "
    "both dice and a further d6 show 1",
    routine=True,
    family="frenzy",
    double_attacks=lambda now: 1 * now.melee,
    idle=no_melee,
    limits=_only_engaged,
)

IMPROVED_FRENZY = Ability(
    "Improved Frenzy",
    "As Frenzy, on two attacks a turn.",
    source=CORE,
    family="frenzy",
    rank=2,
    double_attacks=lambda now: 2 * now.melee,
    idle=no_melee,
    limits=_only_engaged_or_once,
)
