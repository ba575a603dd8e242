"""The ranker that `graphsum train` makes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from graphsum.embed import Encoder, Tfidf
from graphsum.errors import require
from graphsum.graph import LIFT, SENTENCE, Graph, GraphBuilder, with_terms
from graphsum.learn.features import Described, describe, mention_rates
from graphsum.learn.weights import Weights
from graphsum.rank import Ranking, relative
from graphsum.text import Analysed, Floats

from .rankers import Ranker, Request, built_graph


class Seen(NamedTuple):
    """All that the network gets of a document."""

    document: Analysed
    ranking: Ranking
    graph: Graph
    described: Described


@dataclass(frozen=True)
class Learnt:
    """A network on the `graph` corrects the scores of `base`, and tells which nodes a summary would mention."""

    base: Ranker
    graph: GraphBuilder
    encoder: Encoder | None = None
    """Its vectors are features of the sentence nodes."""
    weights: Weights | None = None
    trust: float = 1.0
    """The share of the correction that counts. At 0 this ranks as `base` does."""

    def __post_init__(self) -> None:
        require(0 <= self.trust <= 1, "trust must be from 0 to 1")

    def rank(self, requests: Sequence[Request]) -> list[Ranking]:
        if self.weights is None or not self.trust:
            return self.base.rank(requests)
        return [self._corrected(seen, self.weights.predict(seen.described)) for seen in self.see(requests)]

    def see(self, requests: Sequence[Request]) -> Iterator[Seen]:
        documents = [Analysed.of(request.document) for request in requests]
        encoded = (self.encoder or Tfidf()).encode(documents)
        for document, ranking, vectors in zip(documents, self.base.rank(requests), encoded, strict=True):
            graph = built_graph(self.graph, document, vectors)
            # A document's tf-idf has columns of its own, which mean nothing in the next.
            features = vectors if isinstance(vectors, np.ndarray) else None
            yield Seen(document, ranking, graph, describe(document, ranking, graph, features))

    def _corrected(self, seen: Seen, predicted: Mapping[str, Floats]) -> Ranking:
        document, base, graph, (nodes, _) = seen
        logits = {
            kind: nodes[kind].start + self.trust * (predicted[kind] - nodes[kind].start)
            for kind in predicted.keys() & nodes.keys()
        }
        scores = relative(np.exp(logits[SENTENCE] - logits[SENTENCE].max()))
        attributes, rates = dict(graph.attributes), mention_rates(document, graph, scores)
        for kind in logits.keys() & graph.finders.keys():
            lift = np.exp(np.minimum(logits[kind], 0)) / rates[graph.tie_span(kind)]
            attributes[kind] = {**attributes.get(kind, {}), LIFT: lift}
        parts = {**base.parts, "learnt": scores / np.exp(nodes[SENTENCE].start)}
        return Ranking(scores, base.tiers, parts, with_terms(graph.with_attributes(attributes), document))
