"""The greedy oracle (Nallapati et al. 2017): what extraction could reach with the references in hand."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass

import numpy as np

from graphsum.method.pipeline import Pipeline
from graphsum.method.rankers import PositionRanker
from graphsum.method.summary import Summary
from graphsum.rank import Ranking, descending
from graphsum.select import Budget, Limit
from graphsum.select.selection import Selection
from graphsum.text import Document, Floats

from .example import Example
from .lcs import Tokens
from .rouge import Rouge, ngram_counts

ORACLE = "oracle"


class _Coverage:
    """The n-grams of the references that a growing summary has not used up."""

    def __init__(self, sentences: Sequence[Tokens], references: Sequence[Tokens], order: int) -> None:
        wanted = [ngram_counts(reference, order) for reference in references]
        columns = {gram: column for column, gram in enumerate(set().union(*wanted))}
        self._left = np.array([[counts[gram] for gram in columns] for counts in wanted], dtype=np.int64)
        entries = [
            (row, columns[gram], count)
            for row, tokens in enumerate(sentences)
            for gram, count in ngram_counts(tokens, order).items()
            if gram in columns
        ]
        self._row, self._column, self._count = np.array(entries, dtype=np.int64).reshape(-1, 3).T
        self._sizes = len(references) * np.array([max(len(tokens) - order + 1, 0) for tokens in sentences])
        self._wanted = self._left.sum()
        self._size = 0

    def f1_with_each(self, share: float = 1) -> Floats:
        """ROUGE-n F1 of the summary with each sentence added, as if the references had this `share` of their length."""
        gains = np.minimum(self._count, self._left[:, self._column]).sum(axis=0)
        hits = self._wanted - self._left.sum() + np.bincount(self._row, gains, len(self._sizes))
        scores: Floats = 2 * hits / np.maximum(self._size + self._sizes + share * self._wanted, 1)
        return scores

    def add(self, sentence: int) -> None:
        own = self._row == sentence
        self._left[:, self._column[own]] = np.maximum(self._left[:, self._column[own]] - self._count[own], 0)
        self._size += int(self._sizes[sentence])


class Oracle:
    """One document's sentences, beside its references."""

    def __init__(self, document: Document, references: Sequence[str], rouge: Rouge) -> None:
        tokenize = rouge.tokenizer(references)
        sentences, wanted = list(map(tokenize, document.sentence_texts)), list(map(tokenize, references))
        self._document, self._coverages = document, [_Coverage(sentences, wanted, order) for order in (1, 2)]

    def choose(self, limit: Limit) -> list[int]:
        """Add the sentence that most raises ROUGE-1 plus ROUGE-2, until none that fits does."""
        coverages = deepcopy(self._coverages)
        selection, reached = Selection(self._document, limit), -1.0
        while True:
            scores = coverages[0].f1_with_each() + coverages[1].f1_with_each()
            order = descending(scores)
            best = next(filter(selection.offer, order[scores[order] > reached].tolist()), None)
            if best is None:
                return selection.chosen
            reached = scores[best]
            for coverage in coverages:
                coverage.add(best)

    def merits(self, size: int) -> Floats:
        """ROUGE-1 plus ROUGE-2 of each sentence by itself, as one of a summary of `size` sentences."""
        return self._coverages[0].f1_with_each(1 / size) + self._coverages[1].f1_with_each(1 / size)


@dataclass(frozen=True)
class _OracleSelector:
    references: Sequence[str]
    rouge: Rouge

    def select(self, document: Document, ranking: Ranking, limit: Limit) -> list[int]:
        return Oracle(document, self.references, self.rouge).choose(limit)


def oracle_summary(example: Example, budget: Budget, rouge: Rouge) -> Summary:
    return Pipeline(PositionRanker(), _OracleSelector(example.references, rouge)).summarize([example.document], budget)[
        0
    ]


def oracle_labels(example: Example, budget: Budget | None = None, rouge: Rouge | None = None) -> list[int]:
    """The indices of the sentences that the greedy oracle takes, ascending. With no `budget`, only ROUGE stops it."""
    budget = budget or Budget(sentences=max(len(example.document), 1))
    return [sentence.index for sentence in oracle_summary(example, budget, rouge or Rouge()).sentences]
