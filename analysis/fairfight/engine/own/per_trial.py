"""The array that a user's scenario computes with, made safe against numpy's two traps."""

from typing import Any

import numpy as np

from fairfight.common.errors import InputError


def _counted(values: Any) -> Any:
    return values.astype(np.int64) if values.dtype == np.bool_ else values


class PerTrial(np.ndarray[Any, Any]):
    """One value per trial. In plain numpy, `hit + hit` is "or"; here it counts the hits."""

    def __add__(self, other: Any) -> Any:
        return np.add(_counted(self), other)

    __radd__ = __add__

    def __sub__(self, other: Any) -> Any:
        return np.subtract(_counted(self), other)

    def __rsub__(self, other: Any) -> Any:
        return np.subtract(other, _counted(self))

    # `total = first; total += second` must leave `first` alone, as it does with numbers.
    def _never_in_place(self, other: Any) -> Any:
        return NotImplemented

    __iadd__ = __isub__ = __imul__ = __ifloordiv__ = __itruediv__ = _never_in_place
    __imod__ = __ipow__ = __iand__ = __ior__ = __ixor__ = _never_in_place

    def __array_function__(self, func: Any, types: Any, args: Any, kwargs: Any) -> Any:
        result = super().__array_function__(func, types, args, kwargs)
        return result.view(PerTrial) if type(result) is np.ndarray else result

    def __bool__(self) -> bool:
        if self.ndim:
            raise InputError(
                "a roll holds many trials at once, so if, and, or, not, max and min cannot use "
                "it; write np.where(test, yes, no), &, |, ~, np.maximum and np.minimum"
            )
        return bool(self.item())
