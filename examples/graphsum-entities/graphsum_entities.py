"""Sentences that mention the same names support each other."""

import re
from dataclasses import dataclass

from graphsum import Document, GraphRanker, Pipeline
from graphsum.graph import SENTENCE, Edges, Graph, Vectors
from graphsum.rank import PageRank


@dataclass(frozen=True)
class EntityGraph:
    shortest: int = 4

    def build(self, document: Document, vectors: Vectors) -> Graph:
        numbers: dict[str, int] = {}
        entities, sentences = [], []
        for sentence, text in enumerate(document.sentence_texts):
            for name in re.findall(r"(?<= )[A-Z]\w+", text):
                if len(name) >= self.shortest:
                    entities.append(numbers.setdefault(name, len(numbers)))
                    sentences.append(sentence)
        return Graph(
            nodes={SENTENCE: len(document), "entity": len(numbers)},
            links={("entity", "in", SENTENCE): Edges.of(entities, sentences)},
            labels={SENTENCE: lambda: document.sentence_texts, "entity": lambda: list(numbers)},
        )


ENTITIES = Pipeline(GraphRanker(EntityGraph(), scorer=PageRank()))
