"""Words that tell what kind of sentence they stand in, in English and Chinese."""

from functools import cache

import numpy as np

from .arrays import Ints
from .keys import phrase_key
from .language import spaced_language
from .terms import Terms

CLAIM, DETAIL, PERSONAL, PLEASANTRY = 1, 2, 4, 8

# A cue is one or two words or Han characters; words match by their stems.
_ENGLISH = {
    CLAIM: """we, our, this paper, this study, this report, this article, this work, this review, conclude, conclusion,
        aim, purpose, objective, recommend, suggest, demonstrate""",
    DETAIL: """fig, figure, table, eq, equation, ref, appendix, see, section, subsection, paragraph, subparagraph,
        clause, et al, example, instance, by striking, by inserting, redesignating""",
    PERSONAL: "i, my, me, you, your",
    PLEASANTRY: "thank you",
}
_CHINESE = {
    PERSONAL: "我, 你, 您, 吧, 呢, 啊, 吗, 嘛, 呀, 嗎",
    PLEASANTRY: "谢谢, 感谢, 謝謝, 感謝, 大家, 各位",
}


@cache
def _lexicon(language: str) -> tuple[Ints, Ints]:
    listing = {"en": _ENGLISH, "zh": _CHINESE}.get(language, {})
    cues = [(phrase, flag) for flag, phrases in listing.items() for phrase in phrases.split(",")]
    keys = [phrase_key(phrase, spaced_language(language)) for phrase, _ in cues]
    return np.array(keys, dtype=np.int64), np.array([flag for _, flag in cues], dtype=np.uint8)


def find_cues(terms: Terms) -> Ints:
    """For each sentence, the flags of the cues that it holds, joined by `|`."""
    keys, flags = _lexicon(terms.language)
    # The spare last entry takes the cues that the document lacks.
    by_term = np.zeros(len(terms) + 1, dtype=np.uint8)
    by_term[terms.find(keys)] = flags
    by_edge = by_term[terms.term]
    edges = by_edge.nonzero()[0]
    cues = np.zeros(terms.sentence_count, dtype=np.uint8)
    np.bitwise_or.at(cues, terms.sentence[edges], by_edge[edges])
    return cues
