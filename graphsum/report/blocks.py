"""The semantic blocks of a document, and the similarity curve that cut them."""

from dataclasses import dataclass

import numpy as np

from graphsum.graph import GAP_DEPTH, GAP_SIMILARITY, GROUP_SCORE, KEPT, SENTENCE, Groups, block_graph
from graphsum.method.summary import Trace
from graphsum.text import Bools, Floats

from .neighbours import sentence_vectors


@dataclass(frozen=True)
class Blocks:
    groups: Groups
    similarity: Floats
    """The curve, at the gap before each sentence."""
    depth: Floats
    scores: Floats | None = None
    kept: Bools | None = None
    """With `scores`, one per block; none unless the method filtered by them."""

    @classmethod
    def of(cls, trace: Trace) -> Blocks:
        """The method's own blocks, or those that its vectors give."""
        graph = trace.graph
        if graph is None or GAP_SIMILARITY not in graph.attributes.get(SENTENCE, {}):
            graph = block_graph(trace.prose, sentence_vectors(trace)[1])
        groups = Groups.of(graph)
        sentences, blocks = graph.attributes[SENTENCE], graph.attributes.get(groups.kind, {})
        curve, kept = (sentences[GAP_SIMILARITY], sentences[GAP_DEPTH]), blocks.get(KEPT)
        # A query or a fusion overrules the scorer's filter.
        if kept is None or not trace.ranking.tier_array()[~kept[groups.group]].all():
            return cls(groups, *curve)
        return cls(groups, *curve, blocks[GROUP_SCORE], kept)

    def dropped(self) -> Bools:
        """Whether each sentence is in a block that the method dropped."""
        return np.zeros(len(self.depth), dtype=np.bool_) if self.kept is None else ~self.kept[self.groups.group]
