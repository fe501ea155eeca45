"""What the analysis worker computes: hints, reviews and skill figures.

These modules import the solver late, to keep Numba out of web processes.
"""
