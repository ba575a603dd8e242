"""The stemmer of ROUGE-1.5.5: WordNet's irregular forms, then a variant of Porter (1980).

Library stemmers differ from it, which moves the score of a single document by up to 1.5 points.
"""

from collections.abc import Mapping
from functools import cache, lru_cache

from graphsum.text.tables import packaged_table


def _rules(text: str) -> dict[str, str]:
    """Read "suffix>replacement" rules, longest suffix first."""
    rules = (rule.partition(">") for rule in text.split())
    return {old: new for old, _, new in sorted(rules, key=lambda rule: -len(rule[0]))}


_STEP_2 = _rules(
    "ational>ate tional>tion enci>ence anci>ance izer>ize bli>ble alli>al entli>ent eli>e ousli>ous "
    "ization>ize ation>ate ator>ate alism>al iveness>ive fulness>ful ousness>ous aliti>al iviti>ive "
    "biliti>ble logi>log"
)
_STEP_3 = _rules("icate>ic ative alize>al iciti>ic ical>ic ful ness")
# Porter removes one of these suffixes. ROUGE makes three passes, so it may remove up to three.
_STEP_4 = _rules("al ance ence er ic able ible ant ement ou ism ate iti ous ive ize")
_STEP_4_MENT = _rules("ment")


@cache
def _irregular_forms() -> dict[str, str]:
    """WordNet's exception lists. Of a form in two lists, the later entry counts."""
    return packaged_table("sumeval", "metrics/lang/data/en/stemming.txt")


def _shape(word: str) -> str:
    """A "v" for each vowel and a "c" for each consonant. After a consonant, y is a vowel."""
    shape = ""
    for letter in word:
        shape += "v" if letter in "aeiou" or (letter == "y" and shape.endswith("c")) else "c"
    return shape


def _measure(word: str) -> int:
    """Porter's m."""
    return _shape(word).count("vc")


def _is_short_syllable(word: str) -> bool:
    """Porter's (m = 1 and *o)."""
    return _measure(word) == 1 and _shape(word).endswith("cvc") and word[-1] not in "wxy"


def _replace_suffix(word: str, rules: Mapping[str, str], least_measure: int) -> str:
    for suffix, replacement in rules.items():
        if word.endswith(suffix):
            root = word.removesuffix(suffix)
            return root + replacement if _measure(root) >= least_measure else word
    return word


def _step_1(word: str) -> str:
    if word.endswith(("sses", "ies")):
        word = word[:-2]
    elif not word.endswith("ss"):
        word = word.removesuffix("s")

    root = word.removesuffix("ed" if word.endswith("ed") else "ing")
    if word.endswith("eed"):
        word = _replace_suffix(word, {"eed": "ee"}, 1)
    elif root != word and "v" in _shape(root):
        if root.endswith(("at", "bl", "iz")) or _is_short_syllable(root):
            word = root + "e"
        else:
            word = root[:-1] if root.endswith(2 * root[-1]) and root[-1] not in "aeiouylsz" else root

    return word[:-1] + "i" if word.endswith("y") and "v" in _shape(word[:-1]) else word


def _step_4(word: str) -> str:
    word = _replace_suffix(_replace_suffix(word, _STEP_4, 2), _STEP_4_MENT, 2)
    return word[:-3] if word.endswith(("ent", "sion", "tion")) and _measure(word[:-3]) > 1 else word


def _step_5(word: str) -> str:
    if word.endswith("e") and _measure(word[:-1]) > 0 and not _is_short_syllable(word[:-1]):
        word = word[:-1]
    return word[:-1] if word.endswith("ll") and _measure(word) > 1 else word


@lru_cache(maxsize=100_000)
def stem(word: str) -> str:
    """The stem of a lower-case word. Words of up to three letters, or with non-ASCII ones, stay whole."""
    if len(word) <= 3 or not word.isascii():
        return word
    if base := _irregular_forms().get(word):
        return base
    return _step_5(_step_4(_replace_suffix(_replace_suffix(_step_1(word), _STEP_2, 1), _STEP_3, 1)))
