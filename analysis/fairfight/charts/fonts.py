"""A font for every letter on a chart, and one warning if there is none."""

import warnings
from collections.abc import Iterable
from functools import cache
from weakref import WeakSet

from matplotlib import font_manager, rcParams
from matplotlib.axes import Axes
from matplotlib.text import Text

_JAPANESE_FONTS = (
    *("Noto Sans CJK JP", "Noto Sans JP", "Hiragino Sans", "Yu Gothic", "MS Gothic", "Meiryo"),
    *("IPAexGothic", "IPAGothic", "Arial Unicode MS", "Droid Sans Fallback"),
)
# matplotlib's own font of boxes. Unless it is asked for, each box comes with a warning.
_BOXES = "Last Resort High-Efficiency"
_NO_FONT = (
    "A chart has letters that its fonts lack, and shows boxes in their place. "
    "For Japanese, install Noto Sans CJK JP."
)

_warned: WeakSet[Axes] = WeakSet()


def fonts() -> list[str]:
    """The user's own, then one for Japanese names if it is installed, and then boxes."""
    return [*rcParams["font.family"], *_japanese_font(), _BOXES]


def find_fonts(ax: Axes, texts: Iterable[Text]) -> None:
    """Done as the chart is made, so that drawing it is quiet whoever draws it."""
    for text in (each for each in texts if not each.get_text().isascii()):
        lacking = _lacking(set(text.get_text()) - {"\n"}, rcParams["font.family"])
        if lacking:
            # The other fonts may have no bold, which matplotlib would also complain of.
            text.set(fontfamily=fonts(), fontweight="normal")
        if _lacking(lacking, _japanese_font()) and ax not in _warned:
            _warned.add(ax)
            warnings.warn(_NO_FONT, stacklevel=1)


def _lacking(letters: set[str], families: Iterable[str]) -> set[str]:
    for family in families:
        path = font_manager.findfont(font_manager.FontProperties(family=[family]))
        font = font_manager.get_font(path)
        letters = {letter for letter in letters if not font.get_char_index(ord(letter))}
    return letters


@cache
def _japanese_font() -> list[str]:
    installed = set(font_manager.get_font_names())
    return [name for name in _JAPANESE_FONTS if name in installed][:1]
