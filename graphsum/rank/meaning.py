"""A question's relevance by meaning, with as little encoding as finds the answer."""

from dataclasses import dataclass, field

import numpy as np

from graphsum.embed import Transformer
from graphsum.embed.cross_encoder import answer_logits
from graphsum.embed.token_match import TokenMatch
from graphsum.graph import Graph
from graphsum.text import Analysed, Floats, Ints
from graphsum.text.rows import header_rows
from graphsum.text.vocabulary import words_of

from .query import by_names, query_relevance
from .ranking import descending

# A first pool is this share of the sentences, and at least so many for each candidate.
_POOL_SHARE, _POOL_PER_CANDIDATE = 0.05, 2
# A second pool has so many more. All of a book would take minutes.
_WIDER = 1000
# The weights of the evidence, as exponents.
_WALK, _COSINE, _LOGIT = 1.75, 1.75, 0.25
_HOP = 0.15
# An answer is taken to be in the pool from this logit or this cosine on, or with this share of the question's words.
_ANSWERS, _NEAR, _SUPPORTED = -3.0, 0.6, 0.45
_UNRELATED = 0.22
_NEAREST_SHARE = 6


@dataclass
class _Encoded:
    """What earlier questions have paid for."""

    encoder: Transformer
    tokens: TokenMatch | None = None
    vectors: dict[int, Floats] = field(default_factory=dict)


def relevance_by_meaning(
    document: Analysed, graph: Graph, query: str, encoder: Transformer, cross_encoder: str | None, candidates: int
) -> Floats:
    """From 0 to 1, and all 0 if nothing is related.

    The walk and near words give a pool, and the encoder picks the candidates, which the cross-encoder reads. Only if
    none of them looks like an answer is a far wider pool encoded.
    """
    kept, walk = document.once(_known), query_relevance(document, graph, query)
    if not kept or kept[0].encoder != encoder:
        kept[:] = [_Encoded(encoder)]
    (asked,) = encoder.encode_texts([query], document.language)
    size = max(_POOL_PER_CANDIDATE * candidates, int(_POOL_SHARE * len(document)))
    support = _support(document, int(walk.argmax()), query)
    logits = np.full(len(document), np.nan)
    for most in (size, size + _WIDER):
        pool = _pool(document, kept[0], walk, query, most)
        cosines = _vectors(document, kept[0], pool) @ asked
        evidence = _WALK * support * walk[pool] + _COSINE * cosines
        if cross_encoder:
            # A paraphrase has no support from the walk, so the nearest few are read in any case.
            nearest = descending(cosines)[: 1 + candidates // _NEAREST_SHARE]
            read = pool[list(dict.fromkeys([*nearest, *descending(evidence)]))[:candidates]]
            new = read[np.isnan(logits[read])]
            logits[new] = answer_logits(cross_encoder, encoder, query, _passages(document, new.tolist()))
            evidence += _LOGIT * np.nan_to_num(logits[pool], nan=np.nanmin(logits))
        if support == 1 or cosines.max() >= _NEAR or (logits >= _ANSWERS).any():
            break
    if not walk.any() and cosines.max() < _UNRELATED:
        return walk
    direct = np.zeros(len(document))
    direct[pool] = np.exp(evidence - evidence.max())
    relevance: Floats = direct + _HOP * by_names(document, graph, direct, query)
    relevance /= relevance.max()
    return relevance


def _known(document: Analysed) -> list[_Encoded]:
    return []


def _support(document: Analysed, best: int, query: str) -> float:
    """How far to trust the walk, from 0 to 1: by how much of the question is around its best sentence."""
    language, terms = document.pack, document.terms
    words = words_of(language.question_words.regex.sub(" ", language.fold(query)), language, by_character=True)
    asked = np.array(terms.vocabulary.find(word for word in words if word.lower() not in language.stop_words), int)
    # A word that the document lacks is as rare as can be.
    rarity = np.log((1 + len(document)) / np.append(terms.spread, 1)[asked])
    near = terms.vocabulary.tokens[slice(*terms.vocabulary.sentence.searchsorted((best - 1, best + 2)))]
    return min(float(rarity @ np.isin(asked, near) / (rarity.sum() or 1)) / _SUPPORTED, 1.0)


def _pool(document: Analysed, known: _Encoded, walk: Floats, query: str, size: int) -> Ints:
    if len(document) <= size:
        return np.arange(len(document))
    known.tokens = known.tokens or TokenMatch(known.encoder.pretrained_for(document.language), document.sentence_texts)
    near = descending(known.tokens.likeness(query))[:size]
    walked = descending(walk)[: min(size, np.count_nonzero(walk))]
    in_turns = np.concatenate((walked, near))[np.append(np.arange(len(walked)), np.arange(size)).argsort(kind="stable")]
    return np.sort(list(dict.fromkeys(in_turns.tolist()))[:size])


def _vectors(document: Analysed, known: _Encoded, indices: Ints) -> Floats:
    if new := [index for index in indices.tolist() if index not in known.vectors]:
        known.vectors.update(
            zip(new, known.encoder.encode_texts(_passages(document, new), document.language), strict=True)
        )
    return np.stack([known.vectors[index] for index in indices.tolist()])


def _passages(document: Analysed, indices: list[int]) -> list[str]:
    """Each sentence after its heading, and a row after its header, which may be all that names its subject."""
    texts, headers = document.sentence_texts, document.once(header_rows)
    passages = []
    for index in indices:
        heading = document.headings.get(int(document.section_ids[index]))
        above = texts[headers[index]] if headers[index] >= 0 else heading.title if heading else ""
        passages.append(f"{above[:100]}: {texts[index]}" if above else texts[index])
    return passages
