"""Embedding a graph once, however many of an evaluation's methods build it."""

import pickle
from dataclasses import dataclass, field
from hashlib import blake2b

from graphsum.embed import Embedder
from graphsum.graph import Graph
from graphsum.method.pipeline import Method
from graphsum.recipes.parts import required_type
from graphsum.recipes.settings import configure, settings_of
from graphsum.text import Floats

Memory = dict[bytes, Floats]


@dataclass(frozen=True)
class _Remembered:
    embedder: Embedder
    memory: Memory = field(repr=False)

    def embed(self, graph: Graph) -> Floats:
        # An embedder may read anything in the graph, its node features too.
        inputs = (graph.nodes, graph.edges, graph.vectors, graph.attributes)
        key = blake2b(repr(self.embedder).encode() + pickle.dumps(inputs)).digest()
        if key not in self.memory:
            self.memory[key] = self.embedder.embed(graph)
        return self.memory[key]


def embedders_of(method: Method) -> dict[str, Embedder]:
    return {
        setting.name: setting.value
        for setting in settings_of(method)
        if required_type(setting.hint) is Embedder and setting.value is not None and not setting.unused
    }


def remembering(method: Method, memory: Memory) -> Method:
    return configure(method, {name: _Remembered(part, memory) for name, part in embedders_of(method).items()})
