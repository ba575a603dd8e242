"""A method's graph of a document, for other tools."""

from dataclasses import replace
from io import BytesIO

import numpy as np

from graphsum.errors import InputError, SettingError
from graphsum.graph import SENTENCE, Graph
from graphsum.method.summary import Summary
from graphsum.runtime.inert import one_line


def method_graph(summary: Summary) -> Graph:
    """The graph that was ranked. Each sentence node gains its place in the document and what became of it."""
    trace = summary.trace
    if trace is None:
        raise InputError("there is no graph, since no sentence was ranked; give a document with some text")
    ranking, graph = trace.ranking, trace.graph
    if graph is None:
        raise SettingError("this method builds no graph; choose one that does, such as auto or textrank")
    outcome = {
        "index": trace.indices,
        "start": trace.prose.starts,
        "end": trace.prose.ends,
        "score": ranking.scores,
        "rank": ranking.order().argsort() + 1,
        "chosen": np.isin(np.arange(len(trace.prose)), trace.chosen),
    }
    attributes = {**graph.attributes, SENTENCE: {**graph.attributes.get(SENTENCE, {}), **outcome}}
    labels = {SENTENCE: lambda: trace.prose.sentence_texts, **graph.labels}
    return replace(graph, links=graph.edges, labels=labels, attributes=attributes)


def graphml(graph: Graph) -> bytes:
    """Valid XML whatever the document holds: a control character becomes U+FFFD."""
    import networkx

    network = graph.to_networkx()
    for _, values in network.nodes(data=True):
        values.update({name: one_line(value) for name, value in values.items() if isinstance(value, str)})
    content = BytesIO()
    networkx.write_graphml(network, content)
    return content.getvalue()
