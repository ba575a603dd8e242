"""Scorers, priors, and the ranking they produce."""

from .centrality import Centrality, directed_centrality, directed_sums
from .pagerank import PageRank
from .priors import Flatten, Novelty, Opening, Sections, weighted
from .ranking import DEBRIS, Prior, Ranking, Scorer, descending, relative
from .signals import Digests, Figures, Headings
from .wording import Substance, Wording

__all__ = [
    "DEBRIS",
    "Centrality",
    "Digests",
    "Figures",
    "Flatten",
    "Headings",
    "Novelty",
    "Opening",
    "PageRank",
    "Prior",
    "Ranking",
    "Scorer",
    "Sections",
    "Substance",
    "Wording",
    "descending",
    "directed_centrality",
    "directed_sums",
    "relative",
    "weighted",
]
