"""Greedy coverage of the terms that a summary is expected to contain."""

from dataclasses import dataclass

import numpy as np

from graphsum.rank import Ranking, relative
from graphsum.text import Document

from .budget import Limit
from .selection import Selection
from .top import Top


@dataclass(frozen=True)
class Coverage:
    focus: float = 0.15
    overhead: float = 3.0
    expected: float = 0.7

    def select(self, document: Document, ranking: Ranking, limit: Limit) -> list[int]:
        terms, lengths = document.terms, document.word_counts
        weights = relative(ranking.scores) + 1e-9
        words = limit.total * lengths.sum() / limit.costs.sum()
        mean = np.bincount(terms.term, weights[terms.sentence]) * (
            self.expected * words / (weights @ lengths)
        )
        term, sentence = terms.term[terms.is_first], terms.sentence[terms.is_first]
        mass = np.exp(-mean)
        gain, covered = 1 - mass, np.zeros(len(mean))
        factor = weights**self.focus / (lengths + self.overhead)
        selection = Selection(document, limit)
        while (factor := factor * (limit.costs <= selection.room)).any():
            best = int(((np.bincount(sentence, gain[term], len(document)) + 1e-9) * factor).argmax())
            factor[best] = 0
            if selection.offer(best):
                taken = term[sentence == best]
                covered[taken] += 1
                mass[taken] *= mean[taken] / covered[taken]
                gain[taken] -= mass[taken]
        return selection.chosen or Top().select(document, ranking, limit)
