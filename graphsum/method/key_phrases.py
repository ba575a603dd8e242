"""Key phrases: a method's sentence scores, pushed along the edges of the phrase graph."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from graphsum.graph import WORTH
from graphsum.graph.phrases import KEY_PHRASE, phrase_graph
from graphsum.rank import descending, relative
from graphsum.text import Document, Language, sums_by
from graphsum.text.lexicon import lexicon_of
from graphsum.text.vocabulary import words_of

from .summary import Trace

_FOCUS, _USES, _IN_HEADING = 0.5, 0.6, 1.5
_MOST_TITLE_CHARACTERS = 20_000


class Keyword(NamedTuple):
    text: str
    """As the document most often writes it."""
    score: float
    """1 for the best."""

    def __str__(self) -> str:
        return self.text


def key_phrases(trace: Trace, top: int) -> list[Keyword]:
    """The best first. None is a part of a better one."""
    prose, language = trace.prose, trace.prose.pack
    graph = phrase_graph(prose)
    ties, labels = graph.ties, graph.labels[KEY_PHRASE]()
    reached = sums_by(ties.node, (relative(trace.ranking.scores) ** _FOCUS)[ties.sentence], ties.node_count)
    scores = reached**_USES * ties.attributes[WORTH] * np.where(_in_headings(prose, labels), _IN_HEADING, 1)
    found: list[Keyword] = []
    said: list[set[int]] = []
    for node in descending(scores)[: np.count_nonzero(scores)].tolist():
        stems = _stems(labels[node], language)
        if not any(stems <= earlier for earlier in said):
            found.append(Keyword(labels[node], round(float(scores[node] / scores.max()), 4)))
            said.append(stems)
        if len(found) == top:
            break
    return found


def _in_headings(document: Document, labels: Sequence[str]) -> list[bool]:
    titles = "\n".join(heading.title for heading in document.headings.values()).lower()[:_MOST_TITLE_CHARACTERS]
    return [label.lower() in titles for label in labels]


def _stems(text: str, language: Language) -> set[int]:
    return set(map(lexicon_of(language).__getitem__, words_of(text, language)))
