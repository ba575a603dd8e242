"""Thai, which has spaces between sentences and none between words."""

import re
from dataclasses import replace

from graphsum.text import Patterns, Sample, listed_stop_words

from .chinese import is_mainly_unspaced
from .english import ENGLISH

_THAI = re.compile(r"[\u0e01-\u0e4e]")


def _evidence(sample: Sample) -> float:
    text = sample.unspaced
    return 4.0 * bool(_THAI.search(text) and 2 * len(_THAI.findall(text)) > len(text) and is_mainly_unspaced(sample))


THAI = replace(
    ENGLISH,
    code="th",
    evidence=_evidence,
    spaced=False,
    stemmer="en",
    is_stop_word=lambda word: word in listed_stop_words("th"),
    cues={},
    # A space also sets off names, numbers and the items of a list, which are short.
    unmarked_end=Patterns(long_runs=r"(?<=[\u0e01-\u0e4e]{25})(?<![ๆฯ])\ +(?=[\u0e01-\u0e4e]{15})(?!และ|หรือ|ซึ่ง)"),
)
