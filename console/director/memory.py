"""Keeps the process small over a long evening."""

import ctypes
import gc
import sys


def give_back() -> None:
    """glibc holds on to the holes that sprites of all sizes leave, unless it is asked."""
    if gc.get_count()[2]:  # Python itself would wait for some twenty games' garbage
        gc.collect()
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
