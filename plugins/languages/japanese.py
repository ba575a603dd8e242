"""Japanese. With no dictionary, a run of kanji or of katakana is a fair word; hiragana is mostly grammar."""

import re
from dataclasses import replace

from graphsum.text import Cue, Patterns, Sample, listed_stop_words

from .chinese import NUMERALS, is_mainly_unspaced
from .english import ENGLISH

_RUN = re.compile(r"[\u4e00-\u9fff々]+|[\u30a1-\u30fc]+|[\u3041-\u309f]+|[A-Za-z\d]+|.", re.DOTALL)
_KANA = re.compile(r"[\u3041-\u30ff]")
_NUMBER = f"[\\d{NUMERALS}]{{1,4}}"


def _evidence(sample: Sample) -> float:
    """Official prose has few kana, but its particles give it away. Chinese borrows only の."""
    text = sample.unspaced
    if not _KANA.search(text) or not is_mainly_unspaced(sample):
        return 0.0
    particles = sum(map(text.count, "をはがでに"))
    return 3.0 * (8 * len(_KANA.findall(text)) >= len(text) or particles > 1 + sum(map(text.count, "的了是这這们們")))


JAPANESE = replace(
    ENGLISH,
    code="ja",
    evidence=_evidence,
    spaced=False,
    segment=_RUN.findall,
    stemmer="en",
    is_stop_word=lambda word: "\u3041" <= word[0] <= "\u309f" or word in listed_stop_words("ja"),
    speaker=ENGLISH.speaker | Patterns(goes_on="[、との]|って|など"),
    numbering=ENGLISH.numbering
    | Patterns(
        part=rf"第{_NUMBER}[部編](?=\s|$)",
        chapter=rf"第{_NUMBER}章(?![でのにはを])",
        section=rf"第{_NUMBER}節(?![でのにはを])",
    ),
    numerals=NUMERALS,
    caption=ENGLISH.caption | Patterns(figure=r"[図表]\s?\d[\d.-]{0,7}[.:：\s]\s*(?![にはのを])[^。]{1,60}$"),
    list_heading=ENGLISH.list_heading | Patterns(references="参考文献|引用文献", contents="目次|索引"),
    cues={Cue.PERSONAL: "私, 僕, 俺"},
    side_section=Patterns(back_matter="謝辞|付録|用語集"),
    notice=Patterns(rights=".{0,30}無断(?:転載|複製)[^。]{0,8}禁[^。]{0,8}。?"),
    anaphor=Patterns(
        demonstrative="[こそあ](?:れ|の|う[しい])",
        connective="(?:しかし|また|そして|さらに|だが|一方|ただし?|なお|つまり|したがって)、|しかし|そして",
    ),
    points_ahead=Patterns(following="(?:以下|次)の(?:通り|とおり)[^:：]{0,20}$"),
    subordinate=Patterns(),
)
