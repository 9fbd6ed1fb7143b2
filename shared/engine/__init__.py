"""The game itself: a pure function of rules, seed and keys, with no clock, float or I/O.

From the outside in: match > round > lane > handling > locking > moves > well > grid > rules.
"""
