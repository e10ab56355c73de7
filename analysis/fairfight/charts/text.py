"""Users' words on a chart: as typed, and in the room that there is."""

import textwrap
from functools import cache

from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.ft2font import LoadFlags

LINE = 1.25  # a line's height, as a share of the font's size
_HINTING = 1.04  # letters fitted to a PNG's pixels can be this much wider
_UNKNOWN_LETTER = 1.2  # as wide as any in a fallback font


def literal(text: object, width: int = 200) -> str:
    """Wrapped text that matplotlib will not read as mathematics."""
    return textwrap.fill(_printable(text), width).replace("$", r"\$")


def shortened(text: object, most: int) -> str:
    """The end is kept, as that is often all that tells two long names apart."""
    text, end = str(text), min(most // 3, 16)
    return text if len(text) <= most else f"{text[: most - end - 1]}…{text[-end:]}"


def wrapped(
    text: object, room: float, size: float, *, bold: bool = False, most_lines: int = 0
) -> str:
    """As `literal`, in lines of `room` inches; and `shortened` if it needs over `most_lines`."""
    whole = _printable(text)
    lines, letters = _lines(whole, room, size, bold), len(whole)
    while most_lines and len(lines) > most_lines and letters > 4:
        letters = min(letters - 1, sum(len(line) + 1 for line in lines[:most_lines]) + 8)
        lines = _lines(shortened(whole, letters), room, size, bold)
    return "\n".join(lines).replace("$", r"\$")


def width_of(text: str, size: float, *, bold: bool = False) -> float:
    """Of its longest line, in inches."""
    font = font_manager.FontProperties(weight="bold" if bold else "normal")
    return _width(text, size, font_manager.findfont(font))


def height_of(text: str, size: float) -> float:
    return (text.count("\n") + 1) * size * LINE / 72 if text else 0


def inches(ax: Axes) -> tuple[float, float]:
    box = ax.get_window_extent()
    return box.width / ax.figure.dpi, box.height / ax.figure.dpi


def _printable(text: object) -> str:
    return "".join(c if c.isprintable() else " " for c in str(text))


def _lines(text: str, room: float, size: float, bold: bool) -> list[str]:
    font = font_manager.findfont(font_manager.FontProperties(weight="bold" if bold else "normal"))
    lines: list[str] = []
    for word in text.split():
        if lines and _width(f"{lines[-1]} {word}", size, font) <= room:
            lines[-1] += f" {word}"
            continue
        lines.append("")
        for letter in word:  # only a word longer than a line is broken
            if lines[-1] and _width(lines[-1] + letter, size, font) > room:
                lines.append("")
            lines[-1] += letter
    return lines


def _width(text: str, size: float, font: str) -> float:
    longest = max(sum(_advance(letter, font) for letter in line) for line in text.split("\n"))
    return longest * _HINTING * size / 72


@cache
def _advance(letter: str, path: str) -> float:
    """A letter's width, as a share of the font's size."""
    font = font_manager.get_font(path)
    if not font.get_char_index(ord(letter)):
        return _UNKNOWN_LETTER
    font.set_size(100, 72)
    return font.load_char(ord(letter), LoadFlags.NO_HINTING).linearHoriAdvance / 65536 / 100
