"""Sections for a text that has no headings."""

from graphsum.text import Analysed, Document, Section

from .segments import Groups, block_graph
from .terms import term_graph
from .vectors import as_matrix

_TITLE_WORDS, _FEWEST_SENTENCES = 3, 5
# Coarser than the blocks that are ranked: about twenty sentences to a section.
_WINDOW, _GRANULARITY = 4, 2.0


def semantic_sections(document: Document) -> tuple[Section, ...]:
    """C2F-FAR's blocks on tf-idf vectors, each under its keywords. A title over the whole text stays above them."""
    if not len(document):
        return ()
    analysed = Analysed.of(document)
    vectors, words = as_matrix(term_graph(analysed).ties.rows), analysed.words
    groups = Groups.of(block_graph(analysed, vectors, _WINDOW, granularity=_GRANULARITY))
    starts = [0]
    for start in groups.starts.tolist():
        starts += [start] * (min(start - starts[-1], len(document) - start) >= _FEWEST_SENTENCES)
    title = document.sections[0].title
    blocks = tuple(
        Section(", ".join(words.spellings[word] for word in words.keywords(_TITLE_WORDS, run)), run, 1 + bool(title))
        for run in map(range, starts, [*starts[1:], len(document)])
    )
    return (Section(title, range(len(document)), 1, blocks if len(blocks) > 1 else ()),) if title else blocks
