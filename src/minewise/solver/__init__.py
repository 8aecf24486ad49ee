"""Deductions and exact odds, from a position alone."""
