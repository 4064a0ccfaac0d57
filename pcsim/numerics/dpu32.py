"""DPU-v2's words: the layout of binary32, without sign, subnormals, infinities or NaN."""

from typing import Any

import numpy as np

from pcsim.numerics.arrays import quantize
from pcsim.numerics.formats import NAMED

DPU32 = NAMED["dpu32"]


def to_words(numbers: Any) -> np.ndarray:
    """The uint32 word nearest to each of an array of floats or `Values`."""
    mantissa, exponent = quantize(DPU32, numbers).values
    words = ((exponent + 127) << 23) + ((mantissa - 1) * 2**23).astype(np.int64)
    return np.where(mantissa == 0, 0, words).astype(np.uint32)


def from_words(words: Any) -> np.ndarray:
    """The value of each word, which float64 holds exactly."""
    words = np.asarray(words, np.int64) & 0x7FFFFFFF
    return np.where(words == 0, 0, np.ldexp(1 + (words & 0x7FFFFF) / 2**23, (words >> 23) - 127))
