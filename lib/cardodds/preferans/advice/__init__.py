"""Advice on the very cards that are held, by simulation against the study's strategies.

``docs/preferans.md`` gives the method. ``unseen``, ``payoffs`` and ``halving`` load NumPy and
the solver, so the other modules import them only when they simulate.
"""
