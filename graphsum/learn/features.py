"""A ranked document's graph, with a named feature for all that a network may know of each node."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from graphsum.graph import SENTENCE, Edges, EdgeType, Graph
from graphsum.rank import Ranking, relative
from graphsum.text import Analysed, Cue, Floats, Ints, Role, sums_by
from graphsum.text.roles import find_roles

type Features = dict[str, NDArray[Any]]
"""Each has a value, or a row of them, for each node."""
_CUE_BITS, _ROLES = np.array([cue.value for cue in Cue]), np.array([role.value for role in Role])
VECTORS = "vectors"
_OPENING_WORDS = 100
_LEAST_WEIGHT, _LEAST_RATE = 1e-4, 1e-7


class Nodes(NamedTuple):
    start: Floats
    """What an untrained network says: the log of a sentence's score, and of any other node's `mention_rates`."""
    features: Features
    keys: Ints | None


class Described(NamedTuple):
    nodes: Mapping[str, Nodes]
    edges: Mapping[EdgeType, Edges]


def describe(document: Analysed, ranking: Ranking, graph: Graph, vectors: Floats | None = None) -> Described:
    """`ranking` is the one that the network starts from, and `vectors` are an encoder's."""
    score = np.log(relative(ranking.scores) + _LEAST_WEIGHT)
    features = {"score": score, **_standing(ranking), **_place(document), **_wording(document), **_own(graph, SENTENCE)}
    nodes = {SENTENCE: Nodes(score, features if vectors is None else features | {VECTORS: vectors}, None)}
    rates = np.log(mention_rates(document, graph, ranking.scores))
    reach = {"rate": rates, **_reach(graph)}
    for kind in graph.nodes:
        if kind != SENTENCE:
            span = graph.tie_span(kind)
            features = {name: values[span] for name, values in reach.items()} | _own(graph, kind)
            nodes[kind] = Nodes(rates[span], features, graph.keys_of(kind))
    return Described(nodes, graph.edges)


def mention_rates(document: Analysed, graph: Graph, scores: Floats) -> Floats:
    """For each node of `graph.ties`, its ties for each word of a summary that is drawn by these scores."""
    ties, weights = graph.ties, relative(scores) + 1e-9
    shares = weights / max(float(weights @ document.word_counts), 1)
    return sums_by(ties.node, shares.take(ties.sentence) * ties.weight, ties.node_count) + _LEAST_RATE


def _standing(ranking: Ranking) -> Features:
    rank = ranking.order().argsort()
    features = {"rank": np.log1p(rank), "rank share": rank / len(rank), "filtered": ranking.tier_array() > 0}
    for name, values in ranking.parts.items():
        # Centred, a factor that a document lacks is the same as one that treats all its sentences alike.
        damped = np.arcsinh(values)
        features[f"part {name}"] = damped - damped.sum() / len(damped)
    return features


def _place(document: Analysed) -> Features:
    count = len(document)
    index, opens = np.arange(count), np.ones(count + 1, dtype=np.bool_)
    opens[1:-1] = document.paragraph_ids[1:] != document.paragraph_ids[:-1]
    return {
        "place": index / count,
        "before": np.log1p(index),
        "after": np.log1p(index[::-1]),
        "first": index == 0,
        "opening": np.exp(document.words_before() / -_OPENING_WORDS),
        "sentences": np.full(count, np.log(count)),
        "opens paragraph": opens[:-1],
        "ends paragraph": opens[1:],
        "role": document.once(find_roles)[:, None] == _ROLES,
    }


def _wording(document: Analysed) -> Features:
    return {
        "words": np.log1p(document.word_counts),
        "digits": document.has_digits(),
        "amounts": document.has_amounts(),
        "symbols": document.symbol_shares(),
        "cues": document.cues[:, None] & _CUE_BITS > 0,
    }


def _reach(graph: Graph) -> Features:
    """How many sentences each node of `graph.ties` is tied to, and where those stand."""
    ties = graph.ties
    ends, count, sentence = ties.spread.cumsum(), ties.sentence_count, np.append(ties.sentence, 0)
    first, spread = sentence.take(ends - ties.spread), np.log(np.maximum(ties.spread, 0.5))
    return {
        "spread": spread,
        "spread share": spread - np.log(count),
        "weight": np.log1p(sums_by(ties.node, ties.weight, ties.node_count)),
        "first place": first / count,
        "before": np.log1p(first),
        "last place": sentence.take(ends - 1) / count,
    }


def _own(graph: Graph, kind: str) -> Features:
    """The plugin's attributes that are numbers."""
    attributes = {name: np.asarray(values) for name, values in graph.attributes.get(kind, {}).items()}
    return {f"attribute {name}": values for name, values in attributes.items() if values.dtype.kind in "biuf"}
