"""Rankers: from documents to rankings, by a graph, by position, or by combining other rankers."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, Protocol

import numpy as np

from graphsum.embed import Embedder, Encoder, Tfidf, Transformer
from graphsum.embed.cross_encoder import CROSS_ENCODERS
from graphsum.errors import require
from graphsum.graph import (
    SENTENCE,
    SIMILAR,
    Graph,
    GraphBuilder,
    Vectors,
    concatenate,
    similarity_blocks,
    similarity_edges,
    with_terms,
)
from graphsum.rank import DEBRIS, Centrality, PageRank, Prior, Ranking, Scorer, relative
from graphsum.rank.fusion import fuse
from graphsum.rank.meaning import relevance_by_meaning
from graphsum.rank.query import steer, steered
from graphsum.select import Limit, Selector, Top
from graphsum.text import Analysed, Document, Ints

_MOST_KEPT = 4


class Request(NamedTuple):
    """A document to rank, never empty, and what the summary is for."""

    document: Document
    limit: Limit
    query: str | None = None


class Ranker(Protocol):
    def rank(self, requests: Sequence[Request]) -> list[Ranking]:
        """One ranking per request. Requests come together so that an encoder can batch them."""


@dataclass(frozen=True)
class GraphRanker:
    """Encode the sentences, build the graph, join learnt node vectors if asked, score, and apply the priors."""

    graph: GraphBuilder
    encoder: Encoder = field(default_factory=Tfidf)
    scorer: Scorer = field(default_factory=Centrality)
    embedder: Embedder | None = None
    embed_graph: GraphBuilder | None = None
    """The graph that the embedder learns from, if not `graph`."""
    graph_weight: float = 0.5
    """The learnt vectors' share of each similarity; the encoder's vectors have the rest."""
    priors: tuple[Prior, ...] = ()

    def __post_init__(self) -> None:
        require(0 <= self.graph_weight <= 1, "graph_weight must be from 0 to 1")

    @property
    def unused_settings(self) -> dict[str, str]:
        return {} if self.embedder else dict.fromkeys(("embed_graph", "graph_weight"), "there is no embedder")

    def rank(self, requests: Sequence[Request]) -> list[Ranking]:
        if not any(request.query for request in requests):
            return self._rank([request.document for request in requests])
        # A document that is asked one question is usually asked more, and this ranking does not depend on them.
        kept = [Analysed.of(request.document).once(_rankings) for request in requests]
        found = [known.get(id(self), (self, None))[1] for known in kept]
        new = iter(self._rank([each.document for each, ranking in zip(requests, found, strict=True) if not ranking]))
        rankings = [ranking or next(new) for ranking in found]
        for known, ranking in zip(kept, rankings, strict=True):
            if id(self) not in known and len(known) >= _MOST_KEPT:
                known.clear()
            known[id(self)] = self, ranking
        return rankings

    def _rank(self, documents: Sequence[Document]) -> list[Ranking]:
        rankings = []
        for document, vectors in zip(documents, self.encoder.encode(documents) if documents else [], strict=True):
            graph = self._graph(document, vectors)
            ranking = self.scorer.score(graph)
            ranking = Ranking(ranking.scores, ranking.tiers, ranking.parts, ranking.graph or graph)
            for prior in self.priors:
                ranking = prior.apply(document, ranking)
            rankings.append(ranking)
        return rankings

    def _graph(self, document: Document, vectors: Vectors) -> Graph:
        walks_edges = isinstance(self.scorer, PageRank)
        graph = self._built(self.embed_graph if self.embedder and self.embed_graph else self.graph, document, vectors)
        if self.embedder:
            if self.graph_weight > 0:
                vectors = concatenate(self.embedder.embed(graph), vectors, self.graph_weight)
            if self.embed_graph or (walks_edges and graph.has_similarity_edges):
                graph = self._built(self.graph, document, vectors)
            else:
                graph = replace(graph, vectors=vectors, ranks_by_vectors=True)
        if not self._has_chosen_vectors or not walks_edges or graph.has_similarity_edges:
            return graph
        similar = {(SENTENCE, SIMILAR, SENTENCE): lambda: similarity_edges(similarity_blocks(vectors))}
        return replace(graph, links={**graph.links, **similar})

    @property
    def _has_chosen_vectors(self) -> bool:
        """Vectors that someone asked for must count, on any graph and under any scorer."""
        return self.embedder is not None or not isinstance(self.encoder, Tfidf)

    def _built(self, builder: GraphBuilder, document: Document, vectors: Vectors) -> Graph:
        graph = built_graph(builder, document, vectors)
        if graph.vectors is not None and (graph.ranks_by_vectors or not self._has_chosen_vectors):
            return graph
        by_vectors = self._has_chosen_vectors and not graph.has_similarity_edges
        return replace(graph, vectors=vectors, ranks_by_vectors=by_vectors)


def built_graph(builder: GraphBuilder, document: Document, vectors: Vectors) -> Graph:
    graph = builder.build(document, vectors)
    if graph.nodes.get(SENTENCE) != len(document):
        require(False, f"{type(builder).__name__} must give one node of type 'sentence' for each sentence")
    return graph


def _rankings(document: Analysed) -> dict[int, tuple[GraphRanker, Ranking]]:
    """By the ranker's id. The ranker is kept too, so that no other can get that id."""
    return {}


@dataclass(frozen=True)
class PositionRanker:
    """Earlier is better. Of several sources, all first sentences come before any second."""

    def rank(self, requests: Sequence[Request]) -> list[Ranking]:
        positions = (np.arange(len(request.document)) - request.document.source_starts() for request in requests)
        return [Ranking(1 / (1 + position)) for position in positions]


@dataclass(frozen=True)
class Fusion:
    """Several rankers as one."""

    rankers: tuple[Ranker, ...]
    weights: tuple[float, ...] = ()
    """Equal by default."""
    by: Literal["score", "rank"] = "score"
    """Add the scores, each scaled to a mean of 1, or the reciprocal ranks."""

    def __post_init__(self) -> None:
        require(len(self.rankers) > 0, "a fusion needs at least one ranker")
        require(self.by in ("score", "rank"), "by must be 'score' or 'rank'")
        if self.weights:
            require(len(self.weights) == len(self.rankers), "give one weight for each ranker")
            require(min(self.weights) >= 0 < max(self.weights), "weights must be 0 or more, and not all 0")

    def rank(self, requests: Sequence[Request]) -> list[Ranking]:
        weights = self.weights or (1.0,) * len(self.rankers)
        by_ranker = [ranker.rank(requests) for ranker in self.rankers]
        return [fuse(rankings, weights, self.by == "rank") for rankings in zip(*by_ranker, strict=True)]


@dataclass(frozen=True)
class Chain:
    """A cheap ranker shortlists candidates, and a costly one sees only those."""

    coarse: Ranker
    fine: Ranker
    shortlist: Selector = field(default_factory=Top)
    keep: float = 3.0
    """The shortlist's length, in summary lengths."""
    coarse_weight: float = 0.0
    fine_weight: float = 1.0
    """A candidate scores `coarse ** coarse_weight * fine ** fine_weight`.

    With no `coarse_weight`, the sentences off the shortlist come after it. With some, they compete on their scores.
    """
    answers: int = 0
    """If above 0, a question is answered by meaning, with the model of `fine`, from this many candidates."""
    cross_encoder: str | None = "auto"
    """A model that reads each of them together with the question. By default there is one for English."""

    def __post_init__(self) -> None:
        require(self.keep >= 1, "keep must be 1 or more")
        require(0 <= self.answers <= 1000, "answers must be from 0 to 1000")
        weights = (self.coarse_weight, self.fine_weight)
        require(min(weights) >= 0 and max(weights) <= 10, "coarse_weight and fine_weight must be from 0 to 10")

    def rank(self, requests: Sequence[Request]) -> list[Ranking]:
        coarse = self.coarse.rank(requests)
        encoder = getattr(self.fine, "encoder", None)
        if self.answers and isinstance(encoder, Transformer) and all(request.query for request in requests):
            answered = [self._answered(*pair, encoder) for pair in zip(requests, coarse, strict=True)]
            missed = [each._replace(query=None) for each, found in zip(requests, answered, strict=True) if not found]
            general = iter(self.rank(missed) if missed else [])
            return [ranking or next(general) for ranking in answered]
        shortlists = [self._shortlist(*pair) for pair in zip(requests, coarse, strict=True)]
        narrowed = [
            Request(document.take(kept), limit._replace(costs=limit.costs[kept]), query)
            for (document, limit, query), kept in zip(requests, shortlists, strict=True)
        ]
        return [self._merge(*stages) for stages in zip(coarse, shortlists, self.fine.rank(narrowed), strict=True)]

    def _answered(self, request: Request, coarse: Ranking, encoder: Transformer) -> Ranking | None:
        document, query = Analysed.of(request.document), str(request.query)
        coarse = replace(coarse, graph=(graph := with_terms(coarse.graph, document)))
        reader = CROSS_ENCODERS.get(document.language) if self.cross_encoder == "auto" else self.cross_encoder
        relevance = relevance_by_meaning(document, graph, query, encoder, reader, self.answers)
        return steered(document, coarse, relevance) if relevance.any() else None

    def _shortlist(self, request: Request, coarse: Ranking) -> Ints:
        document, limit, query = request
        ranking = steer(document, coarse, query)
        wider = limit._replace(total=round(limit.total * self.keep))
        return np.sort(self.shortlist.select(document, ranking, wider) or ranking.order()[:1])

    def _merge(self, coarse: Ranking, kept: Ints, fine: Ranking) -> Ranking:
        scores = relative(coarse.scores).astype(np.float64)
        fine_scores = np.zeros(len(scores))
        fine_scores[kept] = relative(fine.scores)
        blend = scores[kept] ** self.coarse_weight * fine_scores[kept] ** self.fine_weight
        # The candidates keep their total weight, which a coverage selector compares with the rest.
        scores[kept] = relative(blend) * (scores[kept].mean() or 1)
        fine_tiers = fine.tier_array()
        behind = fine_tiers.max(where=fine_tiers < DEBRIS, initial=0) + 1
        tiers = coarse.tier_array() + (0 if self.coarse_weight else behind)
        tiers[kept] = np.where(coarse.tier_array()[kept] >= DEBRIS, DEBRIS, fine_tiers)
        return Ranking(scores, tiers, {**coarse.parts, "fine stage": fine_scores}, coarse.graph)
