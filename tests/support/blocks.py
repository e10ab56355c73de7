"""Invented stat blocks: one creature in the styles in which people paste them."""

REAVER = """Bog Reaver
Attributes: Agility d6, Smarts d6, Spirit d6, Strength d8, Vigor d8
Skills: Athletics d6, Fighting d8, Notice d6
Pace: 6; Parry: 6; Toughness: 7 (1)
Gear: Hatchet (Str+d6).
"""

BOOK = """Fen Warden (WC)
Attributes: Agility d8, Smarts d6, Spirit d6, Strength d10, Vigor d8
Skills: Athletics d6, Fighting d8, Notice d6, Shooting d6
Pace: 6; Parry: 6 or 8 (shield); Toughness: 9 (2)
Hindrances: Mean, Slow
Edges: Frenzy (Imp), Quick
Gear: Spear (Str+d6, Range 3/6/12), bow (Range 12/24/48, Damage 2d6, AP 1),
medium shield (+2 Parry), leather armor (+2).
Special Abilities:
• Bite: Str+d4, AP 2.
• Hardy: Stoic.
• Size 1: Tall.
"""

STYLES = {
    "book": BOOK,
    "pdf": """Wild CardFen Warden
Attributes: Agility d8, Smarts d6, Spirit
d6, Strength d10, Vigor d8
Skills: Ath-
letics d6, Fighting d8, Notice d6,
Shooting d6
Pace: 6; Parry: 6 or 8 (shield); Toughness:
9(2)
Hindrances: Mean, Slow
Edges: Frenzy (Imp) Quick
Gear: Spear (Str +d6, Range
3/6/12), bow (Range 12/24/48,
Damage: 2d6, AP 1), medium shield (+2
Parry), leather armor (+2).
Special
Abilities:
\uf0b7 Bite: Str+d4,
AP 2.
\uf0b7 Hardy: Stoic.
\uf0b7 Size +1: Tall.
""",
    "markdown": """## **Fen Warden** [WC]

**Attributes:** Agility d8, Smarts d6, Spirit d6, Strength d10, Vigor d8
**Skills**: Athletics d6, Fighting d8, Notice d6, Shooting d6
__Pace:__ 6; **Parry:** 6 (8 with shield); **Toughness:** 9 (2)
*Hindrances:* Mean, Slow
_Edges:_ Improved Frenzy, [[Quick]]

### Gear

- Spear (Str+d6, Range 3/6/12)
- *bow* (Range 12/24/48, Damage 2d6, AP 1)
- medium shield (+2 Parry)
- leather armor (+2)

### Special Abilities

- **Bite:** Str+d4, AP 2.
- **Hardy** Stoic.
* ***Size 1.*** Tall.

---
""",
    "list": """> Wild Card: Fen Warden
> - Attributes: Agility d8, Smarts d6, Spirit d6, Strength d10, Vigor d8
> - Skills: Athletics d6, Fighting d8, Notice d6, Shooting d6
> - Pace: 6 | Parry: 8 (2) | Toughness: 9 (2)
> - Hindrances: Mean, Slow
> - Edges: Imp. Frenzy, Quick
> - Weapons: Spear (Str+d6, Range 3/6/12); bow (Range 12/24/48, Damage 2d6, AP 1)
> - Shield: medium shield (Parry +2)
> - Armor: leather (Armor 2)
> - Special Abilities:
>   - Bite (Str+d4, AP 2)
>   - Hardy
>   - Size 1
""",
    "no colons": """Fen Warden - Wild Card
Attributes Agility d8, Smarts d6, Spirit d6, Strength d10, Vigor d8
Skills Athletics d6, Fighting d8, Notice d6, Shooting d6
Pace 6; Parry 6 or 8 (shield); Toughness 9 (2)
Hindrances Mean, Slow
Edges Frenzy (Imp), Quick
Gear Spear (Str+d6, Range 3/6/12), bow (Range 12/24/48, Damage 2d6, AP 1),
medium shield (+2 Parry), leather armor (+2).
SPECIAL ABILITIES
Bite: Str+d4, AP 2.
Hardy
Size 1
""",
    "one line": " ".join(BOOK.split()),
    "table": """# Fen Warden (Wild Card)

| Attributes | Agility d8, Smarts d6, Spirit d6, Strength d10, Vigor d8 |
|---|---|
| **Skills** | Athletics d6, Fighting d8, Notice d6, Shooting d6 |
| **Hindrances** | Mean, Slow |
| **Edges** | Frenzy (Imp), Quick |

| Pace | Parry | Toughness |
|:-:|:-:|:-:|
| 6 | 6 or 8 (shield) | 9 (2) |

Weapons:
Spear: Str+d6, Range 3/6/12
bow: Range 12/24/48, Damage 2d6, AP 1
Gear: medium shield (+2 Parry), leather armor (+2)

Special Abilities: Bite (Str+d4, AP 2), Hardy, Size 1
""",
    "web": """<h2>Fen Warden (WC)</h2><p><b>Attributes:</b>&nbsp;Agility d8, Smarts d6, Spirit d6,
Strength d10, Vigor d8<br><b>Skills:</b> Athletics d6, Fighting d8, Notice d6, Shooting d6<br/>
<b>Pace:</b>\t6; <b>Parry:</b> 6/8; <b>Toughness:</b> 9 (2)<br>[b]Hindrances:[/b] Mean, Slow<br>
<strong>Edges:</strong> Frenzy (Imp), Quick<br><b>Gear:</b> Spear (Str+d6, Range 3/6/12),
bow (Range 12/24/48, Damage 2d6, AP 1), medium shield (+2 Parry), leather armor (+2).</p>
<ul><li><b>Bite:</b> Str+d4, AP 2.</li><li>Hardy: Stoic.</li><li>Size 1: Tall.</li></ul>
""",
}
