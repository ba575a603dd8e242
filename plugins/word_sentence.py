"""The heterogeneous word-sentence graph of HGE (Lin et al. 2022)."""

from dataclasses import dataclass

import numpy as np

from graphsum.errors import require
from graphsum.graph import SENTENCE, Edges, EdgeType, Graph, Vectors
from graphsum.text import Analysed, Document, Ints

WORD = "word"


@dataclass(frozen=True)
class WordSentenceGraph:
    """Words and sentences, with three types of edge, each weighted by its count."""

    keywords: int | None = 20
    """How many keywords become nodes; with none, every content word does."""
    word_word: bool = True
    word_sentence: bool = True
    sentence_sentence: bool = True
    word_window: int = 5
    """Words share an edge within a window of this many content words of one sentence."""
    sentence_window: int = 3
    """Sentences share an edge within a window of this many."""

    def __post_init__(self) -> None:
        require(self.keywords is None or self.keywords > 0, "keywords must be positive, or none for all words")
        require(min(self.word_window, self.sentence_window) >= 2, "a window must be 2 or more")

    @property
    def unused_settings(self) -> dict[str, str]:
        windows = {"word_window": "word_word", "sentence_window": "sentence_sentence"}
        return {window: f"{edges} is false" for window, edges in windows.items() if not getattr(self, edges)}

    def build(self, document: Document, vectors: Vectors) -> Graph:
        vocabulary = Analysed.of(document).words
        content = (~vocabulary.is_stop).nonzero()[0]
        chosen = np.array(vocabulary.keywords(self.keywords), dtype=np.int64) if self.keywords else content
        numbers = np.full(len(vocabulary), -1)
        numbers[chosen] = np.arange(len(chosen))
        is_content = ~vocabulary.is_stop[vocabulary.tokens]
        word, sentence = numbers[vocabulary.tokens[is_content]], vocabulary.sentence[is_content]
        links: dict[EdgeType, Edges] = {}
        if self.word_word:
            links[WORD, "near", WORD] = window_edges(word, sentence, self.word_window)
        if self.word_sentence:
            links[WORD, "in", SENTENCE] = Edges.of(word[word >= 0], sentence[word >= 0])
        if self.sentence_sentence:
            order = np.arange(len(document))
            links[SENTENCE, "near", SENTENCE] = window_edges(order, document.source_starts(), self.sentence_window)
        labels = {
            SENTENCE: lambda: document.sentence_texts,
            WORD: lambda: [vocabulary.spellings[at].lower() for at in chosen],
        }
        return Graph({SENTENCE: len(document), WORD: len(chosen)}, links, vectors, labels)


def window_edges(nodes: Ints, groups: Ints, window: int) -> Edges:
    """Join different nodes that stand fewer than `window` places apart in one group. A node of -1 is a gap."""
    distances = range(1, max(min(window, len(nodes)), 2))
    low = np.concatenate([np.minimum(nodes[:-gap], nodes[gap:]) for gap in distances])
    high = np.concatenate([np.maximum(nodes[:-gap], nodes[gap:]) for gap in distances])
    together = np.concatenate([groups[:-gap] == groups[gap:] for gap in distances])
    kept = together & (low >= 0) & (low != high)
    return Edges.of(low[kept], high[kept])
