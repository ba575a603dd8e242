"""Steering a ranking toward a question, by a short walk on the graph."""

from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import numpy as np

from graphsum.graph import PHRASE, TOPICAL, Graph, with_terms
from graphsum.graph.headings import under_headings
from graphsum.text import Analysed, Bools, Document, Floats, Ints, Kind, sums_by
from graphsum.text.characters import is_han
from graphsum.text.rows import header_rows
from graphsum.text.vocabulary import words_of

from .ranking import DEBRIS, Ranking, relative

RELEVANCE = "query relevance"
# BM25's k1 and b.
_SATURATION, _LENGTH = 1.2, 0.3
# What the nodes count that are not topical.
_PAIR, _CHARACTER, _STOP = 0.15, 1.3, 0.05
# What a sentence gets of a node that it lacks, if that is in the sentence before, the one after, or further off.
_BEFORE, _AFTER, _FADE, _ANTECEDENT = 0.45, 0.25, 0.6, 0.75
_PARAGRAPH, _TOPIC, _HEADER, _HEADING = 0.05, 0.3, 0.9, 0.6
# The second hop counts the more, the more of the question the best sentence leaves open.
_HOP, _HOP_IF_OPEN, _HOP_SEEDS, _SHARED = 0.1, 0.6, 2, 0.2
_NUMBER, _OPENS = 0.5, 0.15
_MOST_NODES, _OPENING = 96, 40
# What is left to an unrelated sentence, which still orders those by their own scores.
_FLOOR, _UNRELATED, _OWN_SCORE = 1e-3, 0.05, 0.12


class _Places(NamedTuple):
    """What a walk needs of a document, whatever the question."""

    norms: Floats
    """BM25's allowance for each sentence's length."""
    paragraphs: Ints
    joins: Bools
    """Whether each sentence but the first is in the section of the one before."""
    has_number: Bools
    leaning: Ints
    """The sentences that open by pointing back, and so are about the one before."""


def query_relevance(document: Analysed, graph: Graph, query: str) -> Floats:
    """From 0 to 1: a walk from the nodes that the question mentions to their sentences, and on by names."""
    language = document.pack
    subject = language.question_words.regex.sub(" ; ", language.fold(query))
    asked, by_labels = _mentioned(graph, subject), _by_headings(document, subject) + _by_speakers(document, subject)
    weights = _weights(document, graph, asked)
    is_one_character = not language.spaced and len(asked) and sum(map(is_han, subject)) == 1
    if not (graph.ties.attributes[TOPICAL][asked].any() or by_labels.any() or is_one_character):
        return np.zeros(len(document))
    direct = _reached(document, graph, asked, weights) + by_labels
    if language.asks_number.regex.search(language.fold(query)):
        direct *= 1 + _NUMBER * document.once(_places).has_number
    direct[1:] *= 1 + _OPENS * ~document.once(_places).joins
    unanswered = max(1 - float(direct.max()) / max(float(weights.sum()), 1), 0)
    direct /= direct.max()
    relevance: Floats = (
        direct
        + (_HOP + _HOP_IF_OPEN * unanswered) * by_names(document, graph, direct, query)
        + _SHARED * _by_nodes(graph, direct)
    )
    relevance /= relevance.max()
    return relevance


def _mentioned(graph: Graph, text: str) -> Ints:
    """The rarest, if there are very many."""
    found = [np.asarray(find(text), np.int64) + graph.tie_offset(kind) for kind, find in graph.finders.items()]
    nodes = np.concatenate(found)
    nodes = nodes[graph.ties.spread[nodes] > 0]
    return nodes[graph.ties.spread[nodes].argsort(kind="stable")[:_MOST_NODES]]


def _weights(document: Analysed, graph: Graph, nodes: Ints) -> Floats:
    ties = graph.ties
    minor = np.where(ties.attributes[PHRASE][nodes], _PAIR, _STOP if document.pack.spaced else _CHARACTER)
    weights: Floats = _rarity(document, ties.spread[nodes]) * np.where(ties.attributes[TOPICAL][nodes], 1, minor)
    return weights


def _reached(document: Analysed, graph: Graph, nodes: Ints, weights: Floats) -> Floats:
    """BM25, where a sentence that lacks a node draws it from its neighbours, its paragraph or its table's header."""
    ties, (norms, paragraphs, joins, _, leaning) = graph.ties, document.once(_places)
    held = np.zeros((len(nodes), len(document)), dtype=np.float32)
    for row, first, stop in zip(held, *ties.node.searchsorted((nodes, nodes + 1)).tolist(), strict=True):
        sentence, count = ties.sentence[first:stop], ties.weight[first:stop]
        row[sentence] = count * (_SATURATION + 1) / (count + norms[sentence])
    has = held > 0
    sizes = np.diff(paragraphs, append=len(norms))
    # A paragraph's first sentence names what the rest may leave unsaid.
    around = np.maximum(np.logical_or.reduceat(has, paragraphs, axis=1) * _PARAGRAPH, has[:, paragraphs] * _TOPIC)
    drawn = np.maximum(held, around.astype(np.float32).repeat(sizes, axis=1))
    earlier, later = has * np.float32(_BEFORE), has * np.float32(_AFTER)
    for step in range(1, 3):
        earlier, later = earlier[:, :-1] * joins[step - 1 :], later[:, 1:] * joins[: len(joins) - step + 1]
        np.maximum(drawn[:, step:], earlier, out=drawn[:, step:])
        np.maximum(drawn[:, :-step], later, out=drawn[:, :-step])
        earlier, later = earlier * np.float32(_FADE), later * np.float32(_FADE)
    drawn[:, leaning] = np.maximum(drawn[:, leaning], _ANTECEDENT * has[:, leaning - 1])
    header = document.once(header_rows)
    if len(rows := (header >= 0).nonzero()[0]):
        drawn[:, rows] = np.maximum(drawn[:, rows], _HEADER * has[:, header[rows]])
    reached: Floats = weights @ drawn
    return reached


def _by_headings(document: Analysed, text: str) -> Floats:
    reached = np.zeros(len(document))
    for is_under in islice(under_headings(document, text), _MOST_NODES) if document.headings else ():
        reached += _HEADING * _rarity(document, int(is_under.sum())) * is_under
    return reached


def _by_speakers(document: Analysed, text: str) -> Floats:
    """A speaker's name is to their words what a heading is to its section."""
    if not document.speakers:
        return np.zeros(len(document))
    language = document.pack
    asked = set(words_of(text.lower(), language)) - language.stop_words
    names = {name for name in set(document.speakers.values()) if asked & set(words_of(name.lower(), language))}
    is_theirs = np.isin(document.paragraph_ids, [turn for turn, name in document.speakers.items() if name in names])
    return _HEADING * _rarity(document, int(is_theirs.sum())) * is_theirs


def _rarity(document: Analysed, spread: Ints | int) -> Floats:
    return np.asarray(np.log(1 + (len(document) - spread + 0.5) / (spread + 0.5)))


def by_names(document: Analysed, graph: Graph, direct: Floats, query: str) -> Floats:
    """The second hop: to the sentences that have the names which the best ones bring in."""
    reached, asked = np.zeros(len(document)), _mentioned(graph, query)
    for seed in (-direct).argsort(kind="stable")[:_HOP_SEEDS].tolist():
        text = document.text[document.starts[seed] : document.ends[seed]]
        named = " ; ".join(name[0] for name in document.pack.name.regex.finditer(text, 1) if name[0] not in query)
        names = np.setdiff1d(_mentioned(graph, named), asked)
        if len(names := names[graph.ties.attributes[TOPICAL][names]]):
            weights = _weights(document, graph, names)
            by_name = _reached(document, graph, names, weights) + _by_headings(document, named)
            by_name *= document.paragraph_ids != document.paragraph_ids[seed]
            reached = np.maximum(reached, direct[seed] * by_name / max(by_name.max(), weights.max()))
    return reached


def _by_nodes(graph: Graph, direct: Floats) -> Floats:
    """A faint step through any node that a sentence shares with the best ones, such as a plugin's topics."""
    rows = graph.ties.rows
    nodes = sums_by(rows.column, rows.value * (direct**4)[rows.row], rows.shape[1])
    reached = sums_by(rows.row, rows.value * nodes[rows.column], len(direct))
    return reached / (reached.max() or 1)


def _places(document: Analysed) -> _Places:
    lengths = document.word_counts / document.word_counts.mean()
    sections, text, starts = document.section_ids, document.text, document.starts.tolist()
    leans = document.pack.anaphor.regex.match
    return _Places(
        _SATURATION * (1 - _LENGTH + _LENGTH * lengths),
        np.array(document.paragraph_starts()),
        sections[1:] == sections[:-1],
        document.has_digits(),
        np.array([at for at, start in enumerate(starts) if at and leans(text[start : start + _OPENING])], np.int64),
    )


def is_steered(ranking: Ranking) -> bool:
    return RELEVANCE in ranking.parts


def steer(document: Document, ranking: Ranking, query: str | None) -> Ranking:
    """Put relevance first and the ranker's own score second. A query that matches nothing changes nothing."""
    if not query or is_steered(ranking):
        return ranking
    document, graph = Analysed.of(document), with_terms(ranking.graph, document)
    return steered(document, replace(ranking, graph=graph), query_relevance(document, graph, query))


def steered(document: Document, ranking: Ranking, relevance: Floats) -> Ranking:
    if not relevance.any():
        return ranking
    scores = (_FLOOR + relevance) ** 2 * (1 + relative(ranking.scores)) ** _OWN_SCORE
    # The ranker filtered without knowing the question, and took a table's figures for debris.
    is_debris = (ranking.tier_array() >= DEBRIS) & (document.kinds != Kind.ROW)
    tiers = np.where(is_debris, DEBRIS, relevance < _UNRELATED)
    return Ranking(scores, tiers, {**ranking.parts, RELEVANCE: relevance}, ranking.graph)
