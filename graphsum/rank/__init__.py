"""Scorers, priors, and the ranking they produce."""

from .centrality import Centrality, directed_centrality, directed_sums
from .pagerank import PageRank
from .priors import Opening, weighted
from .ranking import DEBRIS, Prior, Ranking, Scorer, descending, relative

__all__ = [
    "DEBRIS",
    "Centrality",
    "Opening",
    "PageRank",
    "Prior",
    "Ranking",
    "Scorer",
    "descending",
    "directed_centrality",
    "directed_sums",
    "relative",
    "weighted",
]
