"""Methods: the one way from documents to summaries, and its routing by language."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Protocol

from graphsum.errors import require
from graphsum.rank import Ranking, relative, weighted
from graphsum.rank.query import is_steered, steer
from graphsum.select import Budget, Choice, Coverage, Selector, Top
from graphsum.select.clauses import best_clauses, cut_to_fit
from graphsum.select.overview import overview
from graphsum.select.parts import overview_parts
from graphsum.text import Document, check_language
from graphsum.text.joining import label_of
from graphsum.text.trimming import without_additive

from .rankers import Ranker, Request
from .reading import Reading
from .summary import Summary, Trace

_CLAUSE_CANDIDATES = 3


class Method(Protocol):
    def summarize(self, documents: Sequence[Document], budget: Budget, query: str | None = None) -> list[Summary]:
        """One summary per document. Documents come together so that an encoder can batch them."""

    def pipeline_for(self, language: str) -> Pipeline:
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
    dictionary: tuple[str, ...] = ()
    """Words to keep whole, such as names that a segmenter would cut."""
    stop_words: tuple[str, ...] = ()
    """Words that count for nothing."""
    outline: int | None = 0
    """How many levels of sections an overview shows: 0 for one paragraph, and none to let the document decide."""

    def __post_init__(self) -> None:
        require(self.outline is None or self.outline >= 0, "outline must be a depth of 0 or more, or none")

    @property
    def reading(self) -> Reading:
        return Reading(self.trim, tuple(self.dictionary), tuple(self.stop_words))

    def pipeline_for(self, language: str) -> Pipeline:
        return self

    def summarize(self, documents: Sequence[Document], budget: Budget, query: str | None = None) -> list[Summary]:
        require(query is None or isinstance(query, str), "query must be one string")
        filled = [document for document in documents if len(document)]
        traces = dict(zip(map(id, filled), self._traces(filled, budget, query), strict=True))
        if query:
            # A question that matches nothing gives the general summary, which has no rows of tables.
            missed = [each for each in filled if each.kinds.any() and not is_steered(traces[id(each)].ranking)]
            general = (trace._replace(query=query) for trace in self._traces(missed, budget, None))
            traces.update(zip(map(id, missed), general, strict=True))
        return [
            self.select(document, traces[id(document)])
            if len(document)
            else Summary.of(document, [], query_matched=False if query else None)
            for document in documents
        ]

    def _traces(self, documents: Sequence[Document], budget: Budget, query: str | None) -> list[Trace]:
        reading = self.reading
        views = [(reading.for_question if query else reading.for_summary)(document, budget) for document in documents]
        rankings = self.ranker.rank([Request(prose, limit, query) for prose, _, limit in views]) if views else []
        return [
            Trace(self, prose, indices, steer(prose, _doubted(prose, ranking), query), limit, query)
            for (prose, indices, limit), ranking in zip(views, rankings, strict=True)
        ]

    def select(self, document: Document, trace: Trace) -> Summary:
        """The summary of a ranked document, within `trace.limit`."""
        prose, ranking, limit = trace.prose, trace.ranking, trace.limit
        choice = Choice()

        def summary_of(spans: Mapping[int, tuple[int, int]]) -> Summary:
            pieces = [
                (
                    without_additive(prose, *span) if self.trim and index - 1 not in spans else span[0],
                    span[1],
                    int(trace.indices[index]),
                    float(ranking.scores[index]),
                    span != _span(prose, index),
                )
                for index, span in spans.items()
            ]
            choice[:] = spans
            titles = [(int(trace.indices[first]), level, title) for first, level, title in choice.titles]
            matched = is_steered(ranking) if trace.query else None
            return Summary.of(document, pieces, trace._replace(chosen=choice), matched, titles)

        # An answer that is too long gives the part of it that answers, where other sentences would not.
        question = trace.query if is_steered(ranking) and isinstance(self.selector, Coverage) else None
        if (self.clauses or question) and limit.costs[(order := ranking.order())[0]] > limit.total:
            candidates = order[: 1 if question else _CLAUSE_CANDIDATES].tolist()
            if run := best_clauses(
                prose, candidates, relative(ranking.scores), partial(_fits, trace, candidates), question
            ):
                return summary_of(dict([run]))
        else:
            chosen = self._overview(trace) or self.selector.select(prose, ranking, limit)
            choice = chosen if isinstance(chosen, Choice) else Choice(chosen)
        while choice:
            summary = summary_of({index: _span(prose, index) for index in choice})
            # A tokenizer may count sentences together differently than apart; other costs add up exactly.
            if limit.unit != "tokens" or limit.fits(summary.text):
                return summary
            del choice[-max(1, len(choice) // 50) :]
        best, choice.titles = int(ranking.order()[0]), []
        label = label_of(prose.speaker_of(best))
        if not limit.fits(label + prose.text[prose.starts[best] :][:1]):
            document, label = replace(document, speakers={}), ""  # not even the name fits
        span = cut_to_fit(prose.text, *_span(prose, best), lambda text: limit.fits(label + text), prose.pack)
        return summary_of({best: span})

    def _overview(self, trace: Trace) -> Choice | None:
        prose, ranking, limit = trace.prose, trace.ranking, trace.limit
        if self.outline == 0 or is_steered(ranking):
            return None
        parts = overview_parts(prose, ranking, limit, self.outline)
        coverage = self.selector if isinstance(self.selector, Coverage) else Coverage()
        return overview(prose, ranking, limit, parts, coverage) if parts else None


def _doubted(prose: Document, ranking: Ranking) -> Ranking:
    """A guess that a sentence is no prose costs it rank, and nothing more."""
    if not prose.kinds.any() or is_steered(ranking):
        return ranking
    weights = prose.prose_weights()
    return weighted(ranking, "doubt", weights) if 0 < weights.min() < weights.max() else ranking


def _fits(trace: Trace, candidates: list[int], clauses: str) -> bool:
    """With room for the name of any candidate's speaker."""
    return all(trace.limit.fits(label_of(trace.prose.speaker_of(index)) + clauses) for index in candidates)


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


def _routed[Item, Result](
    items: Sequence[Item],
    pipelines: Sequence[Pipeline],
    run: Callable[[Pipeline, list[Item]], list[Result]],
) -> list[Result]:
    """Run each pipeline once, on all its items, and keep the items' order."""
    shares: dict[int, tuple[Pipeline, list[Item]]] = {}
    for item, pipeline in zip(items, pipelines, strict=True):
        shares.setdefault(id(pipeline), (pipeline, []))[1].append(item)
    results = {key: iter(run(*share)) for key, share in shares.items()}
    return [next(results[id(pipeline)]) for pipeline in pipelines]
