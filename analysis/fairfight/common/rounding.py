"""Writing a figure with no more digits than its interval supports."""

import math

_EXACT_DECIMALS = 4
_FLOAT_NOISE = 1e-12

Cell = tuple[str, str]  # a figure, and its interval if it has one
Shown = tuple[list[str], list[list[Cell]]]  # a table's headings and rows


def written(value: float, low: float, high: float, *, percent: bool = False) -> tuple[str, str]:
    """The figure and its interval as text. An exact figure has no interval.

    The last digit is the first of the interval's half-width. The ends are rounded outwards,
    but never onto zero: whether an interval reaches it decides a verdict.
    """
    if low == high:
        return written_exactly(value, percent=percent), ""
    scale, unit = (100, "%") if percent else (1, "")
    decimals = -math.floor(math.log10((high - low) / 2 * scale))
    step = 10.0**-decimals / scale

    def text(steps: int) -> str:
        return f"{steps * step * scale:.{max(decimals, 0)}f}{unit}"

    # The inner rounding keeps float noise from pushing an end a whole step out.
    ends = math.floor(round(low / step, 6)), math.ceil(round(high / step, 6))
    texts = [text(steps) for steps in (round(value / step), *ends)]
    for place, end in enumerate((low, high)):
        if ends[place] == 0 and abs(end) > _FLOAT_NOISE:
            finer = -math.floor(math.log10(abs(end) * scale))
            digit = math.trunc(round(end * scale * 10.0**finer, 6))
            texts[1 + place] = f"{digit / 10.0**finer:.{max(finer, 0)}f}{unit}"
    if percent and value in (0, 1):  # never seen, or always: the zeros would say nothing
        texts[0] = texts[1 + int(value)] = f"{value:.0%}"
    return texts[0], " to ".join(texts[1:])


def written_exactly(value: float, *, percent: bool = False) -> str:
    """A figure that has no sampling error. What is merely unlikely never reads as impossible."""
    step = 10.0**-_EXACT_DECIMALS
    form = f"z.{_EXACT_DECIMALS - 2}%" if percent else f"z.{_EXACT_DECIMALS}f"
    if 0 < value < step:
        return f"<{step:{form}}"
    if percent and 1 - step < value < 1:
        return f">{1 - step:{form}}"
    return f"{value:{form}}"
