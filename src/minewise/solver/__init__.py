"""Deductions, exact odds and the best guess, from a position alone."""
