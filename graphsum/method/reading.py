"""Which sentences of a document a pipeline ranks."""

from dataclasses import replace
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from graphsum.select import Budget, Limit
from graphsum.text import Analysed, Document, Ints, Kind
from graphsum.text.passage import FAIR
from graphsum.text.trimming import trimmed


class View(NamedTuple):
    prose: Analysed
    indices: Ints
    """Of each of its sentences, in the whole document."""
    limit: Limit


# What was prepared for a document's last question, for as long as the caller keeps that document.
_prepared: WeakKeyDictionary[Document, tuple[Reading, Analysed, Ints]] = WeakKeyDictionary()


class Reading(NamedTuple):
    """The settings of a `Pipeline` that decide what its parts see."""

    trim: bool
    dictionary: tuple[str, ...]
    stop_words: tuple[str, ...]

    def for_summary(self, whole: Document, budget: Budget) -> View:
        """What is slightly in doubt joins the prose if there is none, or if a ratio asks for more than there is."""
        document, indices = self._adjusted(whole), np.arange(len(whole))
        if not document.kinds.any():
            return View(prose := Analysed.of(document), indices, budget.limit(prose, whole))
        weights = document.prose_weights()
        choices = [ranked for ranked in (indices[weights >= FAIR], indices[weights > 0]) if len(ranked)]
        for ranked in choices or [indices]:
            limit = budget.limit(prose := Analysed.of(document.take(ranked)), whole)
            if budget.for_language(whole.language).ratio is None or limit.costs.sum() >= limit.total:
                break
        return View(prose, ranked, limit)

    def for_question(self, whole: Document, budget: Budget) -> View:
        """The prose, and the rows and captions, which can hold an answer too."""
        reading, prose, indices = _prepared.get(whole, (None, None, None))
        if reading != self or prose is None or indices is None:
            weights = whole.prose_weights()
            can_answer = (weights >= FAIR) | (np.isin(whole.kinds, (Kind.ROW, Kind.CAPTION)) & (weights > 0))
            if not can_answer.any():
                return self.for_summary(whole, budget)
            indices = can_answer.nonzero()[0]
            prose = Analysed.of(self._adjusted(whole).take(indices))
            _prepared[whole] = self, prose, indices
        return View(prose, indices, budget.limit(prose, whole))

    def _adjusted(self, document: Document) -> Document:
        # Before the headings go, since one may be an item of the same list as the prose around it.
        document = trimmed(document) if self.trim else document
        if self.dictionary or self.stop_words:
            return replace(document, own_words=(self.dictionary, self.stop_words))
        return document
