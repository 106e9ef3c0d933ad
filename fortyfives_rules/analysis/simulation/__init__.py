"""Measuring rules and bots over many matches."""

from .duels import duel
from .survey import simulate

__all__ = ["duel", "simulate"]
