"""The title and the headings as nodes, tied to the terms that they share with the text."""

from collections.abc import Container, Iterator
from dataclasses import replace

import numpy as np

from graphsum.text import Analysed, Bools, Floats, Ints, Section, sums_by
from graphsum.text.characters import Characters
from graphsum.text.sections import walked
from graphsum.text.terms import Terms
from graphsum.text.vocabulary import Vocabulary

from .graph import Edges, Graph
from .terms import term_ties
from .ties import TOPICAL

HEADING = "heading"


def with_headings(graph: Graph, document: Analysed) -> Graph:
    """`graph` with a node for each heading that has text under it, if its terms are the document's own."""
    ties = document.once(term_ties)
    if graph.ties is not ties or HEADING in graph.nodes:
        return graph
    sections, edges = document.once(_heading_edges)
    (kind,) = graph.finders
    extended = replace(
        graph,
        nodes={**graph.nodes, HEADING: len(sections)},
        links={**graph.links, (kind, "in", HEADING): edges},
        labels={**graph.labels, HEADING: lambda: [section.title for section in sections]},
    )
    vars(extended)["ties"] = ties
    return extended


def heading_affinity(document: Analysed, spans: Container[range] | None = None) -> Floats:
    """A walk from each heading through its terms to the sentences under it: the share of it that each repeats.

    Rarer terms weigh more, and the shares of a sentence's headings add up. With `spans`, only those over them count.
    """
    ties, count = document.once(term_ties), len(document)
    sections, (term, heading, weight) = document.once(_heading_edges)
    bounds = np.array([(each.sentences.start, each.sentences.stop) for each in sections], dtype=np.int64).reshape(-1, 2)
    first, stop = (ties.node * count + ties.sentence).searchsorted(term * count + bounds[heading].T)
    sizes = stop - first
    if spans is not None:
        sizes *= np.array([each.sentences in spans for each in sections], dtype=np.bool_)[heading]
    reached: Ints = np.arange(sizes.sum()) + (first - (sizes.cumsum() - sizes)).repeat(sizes)
    return sums_by(ties.sentence[reached], weight.repeat(sizes), count)


def under_headings(document: Analysed, text: str) -> Iterator[Bools]:
    """For each topical term of `text` that is in a heading, and maybe nowhere else: the sentences under it."""
    sections, terms = document.once(_heading_terms)
    asked = terms.mentioned_in(text)
    for term in asked[terms.classes()[2][asked]].tolist():
        is_under = np.zeros(len(document), dtype=np.bool_)
        for heading in terms.sentence[slice(*terms.term.searchsorted((term, term + 1)))].tolist():
            is_under[sections[heading].sentences.start : sections[heading].sentences.stop] = True
        yield is_under


def _titled(document: Analysed) -> list[Section]:
    return [section for section in walked(document.tree) if section.title and section.sentences]


def _heading_terms(document: Analysed) -> tuple[list[Section], Terms]:
    sections = _titled(document)
    titles = Characters.of([section.title for section in sections])
    return sections, Terms.of(Vocabulary.of_characters(titles, document.terms.vocabulary.lexicon))


def _heading_edges(document: Analysed) -> tuple[list[Section], Edges]:
    ties = document.once(term_ties)
    sections = _titled(document)
    heading, term = document.terms.mentioned_in_each([section.title for section in sections])
    is_topical = ties.attributes[TOPICAL][term]
    heading, term = heading[is_topical], term[is_topical]
    rarity = np.log((1 + len(document)) / ties.spread[term])
    return sections, Edges(term, heading, rarity / (1 + sums_by(heading, rarity, len(sections)))[heading])
