"""Bushido's sequences and duels, one exchange at a time. It shares nothing with fairfight."""

from slow_bushido import Fighter, fight, shoot


def pools(one, other, lost):
    dice = [
        each.model.attack + each.model.defence - len(each.states) - less
        for each, less in zip((one, other), lost, strict=True)
    ]
    return [count + max(0, 1 - min(dice)) for count in dice]


def split_evenly(one, pool):
    """The odd die goes to attack, unless the model is Held."""
    attack = pool // 2 if "held" in one.states else (pool + 1) // 2
    one.dice = attack, pool - attack
    one.special = None if "prone" in one.states else one.model.special


def stands_up(one):
    was_prone = "prone" in one.states
    one.states.discard("prone")
    return was_prone and not one.has("Jump Up")


def sequence(d, target_model, steps, rules):
    """A step is (model or earlier step's number, charge, challenge). Every split is even."""
    target, fighters, in_contact, exchanges = Fighter(target_model, rules), [], set(), 0
    metrics = {}
    for number, (model, charge, challenge) in enumerate(steps, 1):
        one = fighters[model - 1] if isinstance(model, int) else Fighter(model, rules)
        fighters.append(one)
        if one.left and target.left:
            standing, moved_before, one.charging = stands_up(one), target.moved, charge
            if challenge:
                one.special = None
                apart = shoot(d, one, target, 2, challenge)
            else:
                tired = exchanges >= 2 and not target.has("Endurance")
                assists = max(0, len(in_contact - {one}) - target.x("Indomitable"))
                for each, pool in zip(
                    (one, target), pools(one, target, (standing, tired + assists)), strict=True
                ):
                    split_evenly(each, pool)
                apart, exchanges = fight(d, one, target, one in in_contact), exchanges + 1
                in_contact.add(one)
                target.states.discard("surprised")
            if apart and target.moved > moved_before:
                in_contact.clear()
            if apart or not one.left:
                in_contact.discard(one)
        metrics[f"killed_after_{number}"] = target.left == 0
    return metrics | {
        "wounds": target_model.wounds - target.left,
        "prone": target.is_in("prone"),
        "wounds_to_attackers": sum(one.model.wounds - one.left for one in set(fighters)),
        "attackers_killed": sum(one.left == 0 for one in set(fighters)),
    }


def duel(d, model_a, model_b, exchanges, rules, choose=None):
    """`choose(number, a, b, apart)` sets both plays; without it, every split is even."""
    a, b, apart = Fighter(model_a, rules, duel=True), Fighter(model_b, rules, duel=True), True
    for number in range(exchanges):
        active, other = (a, b) if number % 2 == 0 else (b, a)
        if choose:
            choose(number, a, b, apart)
        sizes = pools(active, other, (stands_up(active), 0))
        for one, pool in zip((active, other), sizes, strict=True):
            if not choose:
                split_evenly(one, pool)
            assert sum(one.dice) <= pool
        apart = fight(d, active, other, not apart)
        for one in (a, b):
            one.states -= ({"held"} if apart else set()) | ({"stunned"} if number % 2 else set())
        if not (a.left and b.left):
            break
    return {"exchanges": number + 1, "a_wounds_left": a.left, "b_wounds_left": b.left}
