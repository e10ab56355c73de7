"""Savage Worlds one die at a time, straight from the rules. It shares nothing with fairfight."""

TABLE = {2: "second-wind", 3: "inspiration", 11: "insight", 12: "seize-the-moment"}
TABLE |= {4: "double-whammy", 5: "double-whammy", 9: "setback", 10: "setback"}
TABLE |= {6: "shaken", 7: "shaken", 8: "shaken"}


def ace(d, sides):
    face = d(sides)
    return face + ace(d, sides) if face == sides else face


def trait(d, sides, modifier, wild_card):
    """The total, and whether it is a Critical Failure."""
    rolled = ace(d, sides)
    if wild_card:
        wild = ace(d, 6)
        return max(rolled, wild) + modifier, rolled == wild == 1
    return rolled + modifier, rolled == 1 and d(6) == 1


def trait_roll(d, sides, modifier, wild_card, tn):
    total, fumble = trait(d, sides, modifier, wild_card)
    success = total >= tn and not fumble
    raises = (total - tn) // 4 if success else 0
    return {"total": total, "success": success, "raises": raises, "critical_failure": fumble}


def creative_combat(d, tester, foe, rolls, hurt, choose, hazard):
    (total, fumble), (resisted, foe_fumble) = trait(d, *tester), trait(d, *foe)
    if fumble or total < 4 or (resisted >= total and not foe_fumble):
        result = "failure"
    elif total - resisted < 4:
        result = "success"
    else:
        result = TABLE[d(6) + d(6)] if rolls else "shaken"
    spare_wind = result == "second-wind" and not hurt
    states = {choose} if result != "failure" else set()
    if result == "double-whammy":
        states = {"distracted", "vulnerable"}
    metrics = {
        "result": result,
        "foe_shaken": result == "shaken" or spare_wind,
        "distracted": "distracted" in states,
        "vulnerable": "vulnerable" in states,
        "healed": result == "second-wind" and hurt,
        "benny": result == "inspiration" or spare_wind,
        "lost_turn": result == "setback" and not hazard,
        "insight": result == "insight",
        "extra_turn": result == "seize-the-moment",
    }
    if hazard:
        footing, slip = trait(d, hazard, -2 * ("distracted" in states), foe[2])
        metrics["foe_falls"] = result == "setback" and (slip or footing < 4)
    return metrics


def attack(d, attacker, dice, parry, toughness, shaken, bennies, elan, soak, cap):
    spent, (total, fumble) = 0, trait(d, *attacker)
    while total < parry and not fumble and spent < bennies:
        spent, (again, fumble) = spent + 1, trait(d, *attacker)
        total = max(total, again + 2 * elan)
    hit = total >= parry and not fumble
    dice = [*dice, *[6] * (total >= parry + 4)] * hit
    damage = sum(ace(d, sides) for sides in dice)
    while hit and damage < toughness and spent < bennies:
        spent, damage = spent + 1, max(damage, sum(ace(d, sides) for sides in dice))
    wounds = 0
    if hit and damage >= toughness:
        wounds, shaken = min(cap, max((damage - toughness) // 4, shaken)), True
    if wounds and soak:
        vigor, fumble = trait(d, *soak)
        wounds = max(0, wounds - (0 if fumble else max(0, vigor // 4)))
        shaken = wounds > 0
    return {"hit": hit, "shaken": shaken, "wounds": wounds, "bennies_spent": spent}
