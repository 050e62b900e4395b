"""Bringing messages up to date within Discord's budgets. No game ever waits for it."""
