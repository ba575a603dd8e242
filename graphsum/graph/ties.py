"""The edges between a graph's sentences and all its other nodes, as one table."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from graphsum.text import Floats, Ints

from .vectors import SparseVectors

TOPICAL, WORTH, PHRASE = "topical", "worth", "phrase"
NODE_DEFAULTS: Mapping[str, Any] = {TOPICAL: True, WORTH: 1.0, PHRASE: False}
"""The node attributes that built-in parts read.

A node that is not `topical`, such as a stop word, counts only in coverage. `worth` is what covering it gains.
A `phrase` is less likely than a word to be kept in a summary, unless it recurs.
"""
LIFT = "lift"
"""Optional: how many times as often a summary mentions the node as its sentences' scores alone would have it."""


@dataclass(frozen=True, eq=False)
class Ties:
    """Sorted by node and then by sentence. The nodes of all types are numbered in one run."""

    node: Ints
    sentence: Ints
    weight: Floats
    spread: Ints
    """How many sentences each node is tied to."""
    attributes: Mapping[str, NDArray[Any]]
    sentence_count: int

    @property
    def node_count(self) -> int:
        return len(self.spread)

    @cached_property
    def rows(self) -> SparseVectors:
        """Each sentence's ties to topical nodes, as a unit vector of `weight * log((1 + n) / spread)`."""
        topical = self.attributes[TOPICAL].take(self.node).nonzero()[0]
        node, sentence = self.node.take(topical), self.sentence.take(topical)
        value: Floats = np.log((1 + self.sentence_count) / self.spread.take(node))
        value *= self.weight.take(topical)
        value /= np.sqrt(np.bincount(sentence, value * value)).take(sentence)
        return SparseVectors(sentence, node, value, (self.sentence_count, self.node_count))
