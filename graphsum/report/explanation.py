"""A summary's explanation as plain data."""

from bisect import bisect_right
from typing import Any

import numpy as np

from graphsum import registry
from graphsum.errors import SettingError, require
from graphsum.method.summary import Summary, Trace
from graphsum.recipes.parts import KINDS, required_type
from graphsum.recipes.settings import settings_of
from graphsum.text import Document, Floats, Kind, unwrap

from .blocks import Blocks
from .lengths import Length, Pick, lengths_around, ranks_alike_at_any_length
from .neighbours import strongest_neighbours
from .reasons import OUTRANKED, Reasons
from .weakness import weaknesses

Data = dict[str, Any]

_KEYWORDS, _BLOCK_KEYWORDS = 20, 3


def explain(summary: Summary) -> Data:
    """Why each sentence was chosen or left, ready for `json.dumps`. The HTML page shows exactly this.

    Indices count from 0 over all sentences, headings included; the page and the pictures number only the ranked ones,
    from 1. Offsets are code points of `summary.document.text`, which holds all the sources. Measures have five
    significant digits. The fields:

    - `summary`, `language`, `query`, `query_matched`, `warnings`: as in the `Summary` and the call.
    - `sources`: the `name` and `start` offset of each document.
    - `outline`: each section's `title`, `level` and `first` sentence.
    - `method`: the `kind` and `name` of each of its parts.
    - `sentences`: `index`, `text`, `start`, `end`, `paragraph`, `page`, `source_index`, `role` (prose, heading or
      table), the finer `kind`, and `reason`. A ranked one adds `score`, `rank` (from 1), `tier` (0 for a candidate),
      `parts`, `weakness` (the part in which it falls furthest below the chosen), `neighbours` (`index`, `weight`),
      `block`, and the `gap_similarity` and `gap_depth` before it. Parts are what the scorer and the priors computed,
      and not always terms of a sum.
    - `neighbours_by`: "vectors" (the method's own), "edges" (its graph's weights), or "tfidf" where it has neither.
    - `keywords`: each `word`, with its `sentences`.
    - `blocks`: the `first` and `last` sentence, three `keywords`, and `score` and `kept`, which are null unless the
      method filtered by blocks.
    - `lengths`, the shortest first: `budget` (null for the one asked for), `text`, an overview's `titles`, its `words`
      and `chars`, `echoes` (pairs of a sentence and the chosen one that has its content), `reasons` (the sentences of
      each but "outranked" and "not_ranked"), and `picks` in the order chosen. A pick has `index`, `start`, `end` and
      the `new_terms` that no earlier one had; part of a sentence adds `slice`: the text before, itself, and after.
    - `exact_lengths`: false where the ranking may depend on the length.

    A sentence's reason is the first of these that holds:

    - not_ranked: a heading or table.
    - cut, chosen: in the summary, shortened or whole.
    - repeat: a chosen sentence has the same wording.
    - debris: not prose, such as a scrap or a row of figures.
    - dropped_block: its block was dropped.
    - filtered: far from its block's topic or from the query, or off a shortlist.
    - too_long: longer by itself than the limit.
    - notice, near_repeat, reads_badly: `coverage` refused it as boilerplate, as like a chosen one, or as a poor filler.
    - no_room: it ranks above a chosen one, but did not fit in the room that `top` had left.
    - covered: it ranks above one, but over half its content terms are in the summary.
    - adds_less: it ranks above one, but others added more for their length, or read better.
    - passed_over: it ranks above one, and a selector that gives no reasons left it.
    - outranked: every chosen sentence ranks higher.
    """
    document, trace = summary.document, summary.trace
    explanation: Data = {
        "summary": summary.text,
        "language": document.language,
        "sources": [{"name": source.name, "start": start} for start, source in document.sources or ((0, document),)],
        "query": None,
        "query_matched": summary.query_matched,
        "method": [],
        "neighbours_by": None,
        "exact_lengths": True,
        "keywords": [],
        "blocks": [],
        "lengths": [],
        "outline": _outline(document),
        "warnings": document.named_warnings(),
        "sentences": _sentences(document),
    }
    if trace is None:
        require(
            not summary.sentences,
            "this summary has lost its trace, as a pickled one does; summarize again in this process",
        )
        return explanation
    blocks, words = Blocks.of(trace), trace.prose.words
    reasons = Reasons(trace, blocks.dropped())
    lengths = [_length(length, document, reasons) for length in lengths_around(summary, trace)]
    ranked = [explanation["sentences"][index] for index in trace.indices.tolist()]
    basis, neighbours = strongest_neighbours(trace)
    for sentence, scored, ties in zip(ranked, _scores(reasons, blocks), neighbours, strict=True):
        sentence |= scored
        sentence["neighbours"] = [
            {"index": ranked[position]["index"], "weight": _short(weight)} for position, weight in ties
        ]
    requested = next(length for length in lengths if length["budget"] is None)
    for reason, indices in requested["reasons"].items():
        for index in indices:
            explanation["sentences"][index]["reason"] = reason
    return explanation | {
        "query": trace.query,
        "method": _parts_of(trace),
        "neighbours_by": basis,
        "exact_lengths": ranks_alike_at_any_length(trace),
        "keywords": [
            {
                "word": words.spellings[word].lower(),
                "sentences": trace.indices[np.unique(words.sentence[words.tokens == word])].tolist(),
            }
            for word in words.keywords(_KEYWORDS)
        ],
        "blocks": _blocks(blocks, trace),
        "lengths": lengths,
    }


def _sentences(document: Document) -> list[Data]:
    sources = document.sources or ((0, document),)
    sentences = []
    for sentence in document.sentences:
        role = "table" if sentence.kind > Kind.HEADING else "heading" if sentence.kind == Kind.HEADING else "prose"
        number = bisect_right(sources, sentence.start, key=lambda source: source[0]) - 1
        offset, source = sources[number]
        sentences.append(
            {
                "index": sentence.index,
                "text": sentence.text if role == "table" else document.sentence_texts[sentence.index],
                "start": sentence.start,
                "end": sentence.end,
                "paragraph": sentence.paragraph,
                "page": source.page_at(sentence.start - offset),
                "source_index": number,
                "role": role,
                "kind": sentence.kind.name.lower(),
                "reason": "not_ranked",
            }
        )
    return sentences


def _outline(document: Document) -> list[Data]:
    return [
        {"title": each.title, "level": each.level, "first": each.sentences.start}
        for each in document.sections
        if each.title and each.sentences
    ]


def _scores(reasons: Reasons, blocks: Blocks) -> list[Data]:
    ranking = reasons.trace.ranking
    parts = {name: _shorts(values) for name, values in ranking.parts.items()}
    count = len(ranking.scores)
    columns: dict[str, list[Any]] = {
        "reason": [OUTRANKED] * count,
        "score": _shorts(ranking.scores),
        "rank": reasons.ranks.tolist(),
        "tier": ranking.tier_array().tolist(),
        "parts": [{name: values[at] for name, values in parts.items()} for at in range(count)],
        "weakness": weaknesses(ranking, reasons.trace.chosen),
        "block": blocks.groups.group.tolist(),
        "gap_similarity": _shorts(blocks.similarity),
        "gap_depth": _shorts(blocks.depth),
    }
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def _blocks(blocks: Blocks, trace: Trace) -> list[Data]:
    words, spans = (
        trace.prose.words,
        map(range, blocks.groups.starts.tolist(), blocks.groups.ends.tolist()),
    )
    return [
        {
            "first": int(trace.indices[span[0]]),
            "last": int(trace.indices[span[-1]]),
            "keywords": [words.spellings[word].lower() for word in words.keywords(_BLOCK_KEYWORDS, span)],
            "score": None if blocks.scores is None else _short(blocks.scores[number]),
            "kept": None if blocks.kept is None else bool(blocks.kept[number]),
        }
        for number, span in enumerate(spans)
    ]


def _length(length: Length, document: Document, reasons: Reasons) -> Data:
    indices = reasons.trace.indices
    chosen, found = [pick.position for pick in length.picks], reasons.at(length)
    new_terms, in_order = reasons.new_terms(chosen), indices[sorted(chosen)].tolist()
    return {
        "budget": length.budget,
        "text": length.summary.text,
        "titles": [
            {"title": part.title, "level": part.level, "before": in_order[part.sentences.start]}
            for part in length.summary.outline
            if part.title
        ],
        "words": length.words,
        "chars": length.chars,
        "picks": [
            _pick(pick, int(indices[pick.position]), document) | {"new_terms": count}
            for pick, count in zip(length.picks, new_terms, strict=True)
        ],
        "reasons": {reason: indices[positions].tolist() for reason, positions in found.items()},
        "echoes": [[int(indices[at]), int(indices[said])] for at, said in reasons.echoes(found, chosen).items()],
    }


def _pick(pick: Pick, index: int, document: Document) -> Data:
    data: Data = {"index": index, "start": pick.start, "end": pick.end}
    start, end, text = document.starts[index], document.ends[index], document.text
    if (pick.start, pick.end) != (start, end):
        pieces = text[start : pick.start], text[pick.start : pick.end], text[pick.end : end]
        data["slice"] = [unwrap(piece) for piece in pieces]
    return data


def _parts_of(trace: Trace) -> list[Data]:
    named = []
    for setting in settings_of(trace.pipeline):
        kind = KINDS.get(required_type(setting.hint))
        if kind not in (None, "pipeline") and setting.value is not None and not setting.unused:
            try:
                named.append((kind, registry.name_of(kind, setting.value)))
            except SettingError:
                named.append((kind, type(setting.value).__name__))
    return [{"kind": kind, "name": name} for kind, name in dict.fromkeys(named)]


def _short(value: float) -> float:
    return float(f"{value:.5g}") + 0.0  # never -0


def _shorts(values: Floats) -> list[float]:
    # JSON has no NaN or infinity, which a plugin's scores may hold.
    return [_short(value) for value in np.nan_to_num(values).clip(-1e30, 1e30).tolist()]
