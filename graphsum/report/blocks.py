"""The semantic blocks of a document, and the similarity curve that cut them."""

from dataclasses import dataclass

import numpy as np

from graphsum import registry
from graphsum.graph import SENTENCE
from graphsum.summary import Trace
from graphsum.text import Bools, Floats, Ints

from .neighbours import sentence_vectors

_BLOCK = "block"


@dataclass(frozen=True)
class Blocks:
    block: Ints
    """The block of each sentence."""
    similarity: Floats
    """The curve, at the gap before each sentence."""
    depth: Floats
    scores: Floats | None = None
    kept: Bools | None = None
    """With `scores`, one per block; none unless the method filtered by them."""

    @classmethod
    def of(cls, trace: Trace) -> "Blocks":
        """The method's own blocks, or those that the block plugin finds on its vectors."""
        graph = trace.ranking.graph
        if graph is None or "gap_similarity" not in graph.attributes.get(SENTENCE, {}):
            graph = registry.find("graph", _BLOCK)().build(trace.prose, sentence_vectors(trace)[1])
        sentences, blocks = graph.attributes[SENTENCE], graph.attributes.get(_BLOCK, {})
        block, kept = sentences["group"], blocks.get("kept")
        curve = sentences["gap_similarity"], sentences["gap_depth"]
        # A query or a fusion overrules the scorer's filter.
        if kept is None or not trace.ranking.tier_array()[~kept[block]].all():
            return cls(block, *curve)
        return cls(block, *curve, blocks["score"], kept)

    def spans(self) -> list[range]:
        """The sentences of each block."""
        ends = np.bincount(self.block).cumsum().tolist()
        return list(map(range, [0, *ends[:-1]], ends))

    def dropped(self) -> Bools:
        """Whether each sentence is in a block that the method dropped."""
        return np.zeros(len(self.block), dtype=np.bool_) if self.kept is None else ~self.kept[self.block]
