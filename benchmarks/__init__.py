"""Sizes, times and memory against their targets. Times are only compared within one run."""
