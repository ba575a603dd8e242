"""The section graph of HipoRank (Dong et al. 2021)."""

from dataclasses import dataclass

import numpy as np

from graphsum.graph import Graph, Vectors, as_matrix, grouped_graph
from graphsum.text import Document

SECTION = "section"


@dataclass(frozen=True)
class SectionGraph:
    """Sentences, in the document's own sections. A document without headings is one section."""

    def build(self, document: Document, vectors: Vectors) -> Graph:
        starts = np.array([section.sentences.start for section in document.sections])
        return grouped_graph(document, as_matrix(vectors), SECTION, starts)
