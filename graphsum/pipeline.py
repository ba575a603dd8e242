"""Methods: the one way from documents to summaries, and its routing by language."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol, TypeVar

import numpy as np

from graphsum.errors import require
from graphsum.rank import Ranking, relative
from graphsum.rank.query import is_steered, steer
from graphsum.rankers import Ranker, Request
from graphsum.select import Budget, Selector, Top
from graphsum.select.clauses import best_clauses, cut_to_fit
from graphsum.summary import Summary, Trace
from graphsum.text import Document, Ints
from graphsum.text.language import check_language
from graphsum.text.layout import BODY
from graphsum.text.trimming import trimmed

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")
_CLAUSE_CANDIDATES = 3


class Method(Protocol):
    def summarize(self, documents: Sequence[Document], budget: Budget, query: str | None = None) -> list[Summary]:
        """One summary per document. Documents come together so that an encoder can batch them."""

    def pipeline_for(self, language: str) -> "Pipeline":
        """The pipeline that a document in this language goes through."""


@dataclass(frozen=True)
class Pipeline:
    """Rank the prose of a document, and select from it."""

    ranker: Ranker
    selector: Selector = field(default_factory=Top)
    trim: bool = False
    """Whether a sentence loses its dateline or list marker. What is left is still an exact slice."""
    clauses: bool = False
    """Whether a best sentence that is too long gives its best run of clauses, instead of being passed over."""

    def pipeline_for(self, language: str) -> "Pipeline":
        return self

    def summarize(self, documents: Sequence[Document], budget: Budget, query: str | None = None) -> list[Summary]:
        require(query is None or isinstance(query, str), "query must be one string")
        views = [self._prose(document) for document in documents if len(document)]
        wholes = (document for document in documents if len(document))
        requests = [Request(prose, budget.limit(prose, next(wholes)), query) for prose, _ in views]
        ranked = zip(requests, views, self.ranker.rank(requests) if requests else [], strict=True)
        summaries = []
        for document in documents:
            if len(document):
                request, (_, indices), ranking = next(ranked)
                summaries.append(self._select(document, indices, request, ranking))
            else:
                summaries.append(Summary.of(document, [], query_matched=False if query else None))
        return summaries

    def _prose(self, document: Document) -> tuple[Document, Ints]:
        """The sentences to rank, and their indices. A document of nothing but headings and tables is ranked whole."""
        indices = (document.roles == BODY).nonzero()[0]
        # A heading may be an item of the same list as the prose around it.
        document = trimmed(document) if self.trim else document
        if 0 < len(indices) < len(document):
            return document.take(indices), indices
        return document, np.arange(len(document))

    def _select(self, document: Document, indices: Ints, request: Request, ranking: Ranking) -> Summary:
        prose, limit, query = request
        ranking = steer(prose, ranking, query)

        def summary_of(spans: Mapping[int, tuple[int, int]]) -> Summary:
            pieces = [
                (*span, int(indices[index]), float(ranking.scores[index]), span != _span(prose, index))
                for index, span in spans.items()
            ]
            trace = Trace(self, prose, indices, ranking, limit, list(spans), query)
            return Summary.of(document, pieces, trace, is_steered(ranking) if query else None)

        if self.clauses and limit.costs[(order := ranking.order())[0]] > limit.total:
            run = best_clauses(prose, order[:_CLAUSE_CANDIDATES].tolist(), relative(ranking.scores), limit.fits)
            chosen = []
            if run:
                return summary_of(dict([run]))
        else:
            chosen = self.selector.select(prose, ranking, limit)
        while chosen:
            summary = summary_of({index: _span(prose, index) for index in chosen})
            # A tokenizer may count sentences together differently than apart; other costs add up exactly.
            if limit.unit != "tokens" or limit.fits(summary.text):
                return summary
            chosen = chosen[: -max(1, len(chosen) // 50)]
        best = int(ranking.order()[0])
        return summary_of({best: cut_to_fit(prose.text, *_span(prose, best), limit.fits)})


def _span(document: Document, index: int) -> tuple[int, int]:
    return int(document.starts[index]), int(document.ends[index])


@dataclass(frozen=True)
class ByLanguage:
    """Send each document to the method for its language."""

    default: Method
    languages: Mapping[str, Method] = field(default_factory=dict)
    """By ISO 639-1 code."""

    def __post_init__(self) -> None:
        codes = {check_language(name): method for name, method in self.languages.items()}
        object.__setattr__(self, "languages", codes)

    def pipeline_for(self, language: str) -> Pipeline:
        return self.languages.get(language, self.default).pipeline_for(language)

    def summarize(self, documents: Sequence[Document], budget: Budget, query: str | None = None) -> list[Summary]:
        pipelines = [self.pipeline_for(document.language) for document in documents]
        return _routed(documents, pipelines, lambda pipeline, share: pipeline.summarize(share, budget, query))


@dataclass(frozen=True)
class RankerOf:
    """The ranker of a whole method, to fuse or chain with others."""

    method: Method

    def rank(self, requests: Sequence[Request]) -> list[Ranking]:
        pipelines = [self.method.pipeline_for(request.document.language) for request in requests]
        return _routed(requests, pipelines, lambda pipeline, share: pipeline.ranker.rank(share))


def _routed(
    items: Sequence[_Item],
    pipelines: Sequence[Pipeline],
    run: Callable[[Pipeline, list[_Item]], list[_Result]],
) -> list[_Result]:
    """Run each pipeline once, on all its items, and keep the items' order."""
    shares: dict[int, tuple[Pipeline, list[_Item]]] = {}
    for item, pipeline in zip(items, pipelines, strict=True):
        shares.setdefault(id(pipeline), (pipeline, []))[1].append(item)
    results = {key: iter(run(*share)) for key, share in shares.items()}
    return [next(results[id(pipeline)]) for pipeline in pipelines]
