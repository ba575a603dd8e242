"""The graph that `graphsum train` learns on: what a document says, and how it is laid out."""

from dataclasses import dataclass, replace

import numpy as np

from graphsum.graph import PART_OF, SENTENCE, TOPICAL, WORTH, Edges, Graph, Vectors, term_graph
from graphsum.text import Document, Ints

SECTION = "section"


@dataclass(frozen=True)
class DocumentGraph:
    """Sentences, each joined to its terms, its section and the next sentence."""

    terms: bool = True
    sections: bool = True
    order: bool = True

    def build(self, document: Document, vectors: Vectors) -> Graph:
        count = len(document)
        bare = Graph({SENTENCE: count}, {}, vectors, {SENTENCE: lambda: document.sentence_texts}, {}, False)
        graph = term_graph(document, vectors) if self.terms else bare
        if self.order:
            sentences = np.arange(count)
            following = Edges(sentences[:-1], sentences[1:], np.ones(count - 1))
            graph = replace(graph, links={**graph.links, (SENTENCE, "before", SENTENCE): following})
        return _with_sections(graph, document) if self.sections else graph


def _with_sections(graph: Graph, document: Document) -> Graph:
    sections, count = document.sections, len(document)
    section: Ints = np.arange(len(sections)).repeat([len(each.sentences) for each in sections])
    # A section tells where a sentence stands, and is nothing to cover.
    unspoken = {TOPICAL: np.zeros(len(sections), dtype=np.bool_), WORTH: np.zeros(len(sections))}
    return replace(
        graph,
        nodes={**graph.nodes, SECTION: len(sections)},
        links={**graph.links, (SECTION, PART_OF, SENTENCE): Edges(section, np.arange(count), np.ones(count))},
        labels={**graph.labels, SECTION: lambda: [each.title or "" for each in sections]},
        attributes={**graph.attributes, SECTION: unspoken},
    )
