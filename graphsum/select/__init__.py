"""Budgets, and the selectors that fill them."""

from .budget import Budget, Limit
from .coverage import Coverage
from .facets import Facets
from .selection import Choice, Selection, Selector
from .top import Top

__all__ = ["Budget", "Choice", "Coverage", "Facets", "Limit", "Selection", "Selector", "Top"]
