"""Bushido one die at a time, straight from the rules. It shares nothing with fairfight."""

from dataclasses import dataclass, field

CARD_NAMES = {
    "combo": "Combo Attack",
    "critical": "Critical Strike Attack",
    "force-back": "Force Back Attack",
    "immobilize": "Immobilize Attack",
    "powerful": "Powerful Attack",
    "push": "Push Attack",
    "slam": "Slam Attack",
    "sweep": "Sweep Attack",
    "throw": "Throw Attack",
    "counter-attack-defence": "Counter Attack Defence",
    "drag-defence": "Drag Defence",
    "push-defence": "Push Defence",
    "sweep-defence": "Sweep Defence",
    "side-step-defence": "Side Step Defence",
    "throw-defence": "Throw Defence",
}
OFFSET = {2: -3, 3: -2, 4: -1, 5: -1, 6: 0, 7: 0, 8: 0, 9: 1, 10: 1, 11: 2, 12: 3}


@dataclass
class Model:
    attack: int = 2
    defence: int = 1
    special: str | None = None
    wounds: int = 6
    strength: int = 0
    traits: dict = field(default_factory=dict)  # a name, and its X or None

    def card(self):
        parts = [f"melee {self.attack + self.defence}, wounds {self.wounds}"]
        parts += [f"strength {self.strength:+}"]
        parts += [name if x is None else f"{name} ({x})" for name, x in self.traits.items()]
        return ", ".join(parts + ([f"{CARD_NAMES[self.special]} (0)"] if self.special else []))

    def play(self):
        return f"{self.attack}/{self.defence} {self.special or ''}"


class Fighter:
    def __init__(self, model, charging=False):
        self.model, self.charging, self.special = model, charging, model.special
        self.left, self.damage, self.rolls, self.moved = model.wounds, 0, 0, 0
        self.prone = self.held = self.lost_blow = self.hits = self.critical = False

    def has(self, trait):
        return trait in self.model.traits

    def x(self, trait):
        return self.model.traits.get(trait, 0)


def pool_result(dice):
    kept = sorted(die for die in dice if die != 1)
    return (kept[-1] + min(len(kept) - 1, 2) if kept else 0), len(kept)


def damage_roll(d, by, on, sl, special):
    if by.has("Strong") and not by.has("Weak"):
        dice = sorted([d(6), d(6), d(6)])[1:]
    elif by.has("Weak") and not by.has("Strong"):
        dice = sorted([d(6), d(6), d(6)])[:2]
    else:
        dice = [d(6), d(6)]
    total = sum(dice) + by.model.strength - on.x("Armour")
    total += (3 if special == "powerful" else 0) + (2 if by.charging else 0)
    by.charging = False
    wounds = max(0, max(0, sl + OFFSET[min(12, max(2, total))]) - on.x("Tough"))
    if special in ("slam", "sweep", "throw"):
        wounds //= 2
    on.damage, on.rolls, on.left = on.damage + wounds, on.rolls + 1, max(0, on.left - wounds)
    if special == "critical" and dice[0] == dice[1]:
        on.left, on.critical = 0, True


def hit(d, by, on, sl, special):
    """Returns whether the models are now apart."""
    by.hits = True
    if special in ("force-back", "push"):
        on.moved += 1
        by.moved += special == "force-back"
    elif special == "immobilize":
        on.held = True
    else:
        on.prone |= special in ("slam", "sweep", "throw")
        on.moved += d(3) if special == "slam" else d(2) if special == "throw" else 0
        damage_roll(d, by, on, sl, special)
        while special == "combo" and sl >= 2:
            sl -= 2
            damage_roll(d, by, on, sl, special)
    return special in ("push", "slam", "throw")


def defend(d, by, on, sl):
    """Returns whether the models are now apart."""
    special = by.special
    if special == "counter-attack-defence" and on.model.attack and sl >= 2:
        damage_roll(d, by, on, sl - 2, special)
    if special in ("drag-defence", "side-step-defence"):
        by.moved += 1
    if special in ("drag-defence", "push-defence"):
        on.moved += 1
    if special == "throw-defence":
        on.moved += d(2)
    if special in ("sweep-defence", "throw-defence"):
        on.prone, on.special = True, None
    return special in ("push-defence", "side-step-defence", "throw-defence")


def strikes_first(active, other, engaged):
    for trait in ["Lightning Reflexes"] + ([] if engaged else ["Reach"]):
        quick = [one for one in (active, other) if one.has(trait) and not one.has("Slow")]
        if len(quick) == 1:
            return quick[0]
    slow = active.has("Slow") and not (active.has("Lightning Reflexes") or active.has("Reach"))
    return other if slow else active


def exchange(d, model_a, model_b, active="a", charge=False, engaged=False):
    a, b = Fighter(model_a, charge and active == "a"), Fighter(model_b, charge and active == "b")
    acting, other = (a, b) if active == "a" else (b, a)
    for one in (a, b):
        one.attack, attack_left = pool_result([d(6) for _ in range(one.model.attack)])
        one.defence, defence_left = pool_result([d(6) for _ in range(one.model.defence)])
        one.dice_left = attack_left + defence_left
    first = strikes_first(acting, other, engaged)
    second = b if first is a else a

    apart = False
    for by, on in ((first, second), (second, first)):
        sl, stopped = abs(by.attack - on.defence), False
        if (by.attack, by.dice_left, by is acting) > (on.defence, on.dice_left, on is acting):
            if by.model.attack:
                apart = hit(d, by, on, sl, by.special)
                stopped = by.special in ("immobilize", "sweep")
        elif on.model.defence:
            apart = defend(d, on, by, sl)
        if by is first and (apart or stopped or not a.left or not b.left):
            second.lost_blow = True
            break

    metrics = {"in_contact": bool(not apart and a.left and b.left)}
    for side, one in (("a", a), ("b", b)):
        metrics |= {
            f"damage_to_{side}": one.damage,
            f"wounds_to_{side}": one.model.wounds - one.left,
            f"rolls_to_{side}": one.rolls,
            f"{side}_killed": one.left == 0,
            f"{side}_prone": one.prone and one.left > 0,
            f"{side}_held": one.held and one.left > 0,
            f"{side}_moved": one.moved,
            f"{side}_lost_blow": one.lost_blow,
            f"{side}_hits": one.hits,
        }
    return metrics


def damage(d, attacker, target, sl, charge=False):
    by, on = Fighter(attacker, charge), Fighter(target)
    hit(d, by, on, sl, attacker.special)
    return {
        "damage": on.damage,
        "wounds": target.wounds - on.left,
        "killed": on.left == 0,
        "critical": on.critical,
        "rolls": on.rolls,
        "prone": on.prone and on.left > 0,
        "held": on.held and on.left > 0,
        "moved": on.moved,
    }
