"""Sentence boundaries inside one paragraph, in one linear pass."""

import re

from .abbreviations import (
    EXCLAIMED_NAMES,
    LETTERED_NOUNS,
    NUMBER_ABBREVIATIONS,
    OTHER_ABBREVIATIONS,
    PREFIX_ABBREVIATIONS,
    TITLES,
)
from .characters import is_wide
from .english import FUNCTION_WORDS

Span = tuple[int, int]

_ABBREVIATIONS = TITLES | PREFIX_ABBREVIATIONS | NUMBER_ABBREVIATIONS | OTHER_ABBREVIATIONS
_ENDINGS = "|".join(sorted(re.escape(word[-4:]) for word in _ABBREVIATIONS if len(word) >= 4))

# One leading character class lets `re` skip plain text at C speed. A bracket or quote is passed over whole,
# but only if it closes within a bounded span, so an unclosed one swallows nothing.
_STOP = re.compile(
    r"""[.!?。！？｡؟।…(（《〈【“‘「『](?:
        (?: (?<=[a-z]{4}\.)(?<!(?:ENDINGS)\.) | (?<=[a-z]{4}\ \.)(?<!(?:ENDINGS)\ \.) )
            (?P<plain>)(?=\ [A-Z])                                    # no abbreviation ends like this
      | (?<=[a-z]{3}\.)(?P<dash>--|—)(?=\s*+(?:[A-Z]|``))                # a heading run into its text
      | (?<=[.!?。！？｡؟।])(?P<stop>
            [.!?。！？…]*+
            (?:[”’」』）】)\]»"'*] | [“_]++(?=\s) | \ (?:''|[”’)»]|'(?=\s|$))(?!\w))*+
            (?:\[[\w\ ,–-]{1,20}+\] | [¹²³⁰⁴-⁹](?:[,⁻](?=[¹²³⁰⁴-⁹]))?   # a citation
              | (?<=[a-z]{4}\.)\d{1,2}(?:[,–-]\d{1,2}){0,5}(?=\ [A-Z])   # a footnote's number
              | \ ?[\U0001f300-\U0001faff][\ufe0f\u200d]*+            # an emoji
            )*+
        )
      | (?<=[a-z]…)(?P<ellipsis>)(?=\ [A-Z])
      | (?<=\()[^()]{0,200}+\) | (?<=（)[^（）]{0,100}+[）] | (?<=【)[^【】]{0,40}+】
      | (?<=《)[^《》]{0,80}+》 | (?<=〈)[^〈〉]{0,80}+〉
      | (?<=“)(?=[^“”]{0,8}[\u3040-\u9fff])[^“”]{1,120}+” | (?<=‘)(?=[\u3040-\u9fff])[^‘’“”]{1,40}+’
      | (?<=「)[^「」]{0,120}+」 | (?<=『)[^『』]{0,120}+』
    )""".replace("ENDINGS", _ENDINGS),
    re.VERBOSE,
)
_NEXT_WORD = re.compile(r"\s*+([\"'“‘(\[`]*+ ?(\w{0,30}))")
_LABEL = re.compile(
    r"(?:``|[\"“(])?(?:(?i:appendix|sec|section|chapter|table|figure|fig|step)\.? )?"
    r"(?:[\d.]{1,8}[A-Z]?|[A-Za-z]|[IVX]{1,6})"
    r"|[一二三四五六七八九十]{1,3}"
)
_DOTTED = re.compile(r"(?:[a-z]{1,2}\.)+[a-z]")
_ATTRIBUTION = re.compile(
    r"[，,、；;的地这と]|[^。！？，,：:“”\"]{0,14}(?:说|說|道|问|問|表示|称|介绍|告诉记者)。"
    r"|(?<=[！？].)\w{1,8}[说說道问問]，[“「]"
)
_SPEAKER = re.compile(
    r" (?:[A-Z]\w*\.? ){1,3}(?:asked|asks|said|says|replied|cried|shouted|called|whispered|wondered)"
    r"(?: [a-z]+)?[.,](?! [\"“][A-Z])"
)
_ENGLISH_CLAUSE = re.compile(r"[A-Z][ -~]{0,300} [a-z]{3,20}")
_TIME_WORD = re.compile(
    r"\w+day$|(?:Jan|Feb|March|April|May|June|July|Aug|Sept|Oct|Nov|Dec|Eastern|Central|Mountain|Pacific)"
)
# After one of these, "3." is an ordinal.
_GERMAN_ARTICLES = frozenset({"am", "Am", "im", "Im", "der", "Der", "dem", "den", "des", "vom", "zum"})
_WIDE_STOPS = "。！？｡"


def split_sentences(text: str, start: int, end: int, cased: bool) -> list[Span]:
    """The sentences of the paragraph `text[start:end]`. Without `cased`, one may open in lower case."""
    spans = []
    quotes = 0
    counted_to = start
    for stop in _STOP.finditer(text, start, end):
        mark, after = stop.span()
        if after == end:
            break
        if mark < start:
            continue
        if stop.lastgroup == "plain":
            spans.append((start, after))
            start = after + 1
            continue
        following = _NEXT_WORD.match(text, after, end)
        assert following is not None
        resume = following.start(1)
        if stop.lastgroup == "dash":
            pass
        elif stop.lastgroup is None:
            if not _closes_sentence(text, start, mark, after, following):
                continue
        elif text[mark] in _WIDE_STOPS or (resume == after and is_wide(text[after])):
            if text[mark] not in _WIDE_STOPS and not _ends_unspaced_sentence(text, start, mark):
                continue
            if text[after - 1] == '"':
                quotes += text.count('"', counted_to, after - 1)
                counted_to = after - 1
                if quotes % 2 == 0:  # this one opens the next sentence
                    after = resume = after - 1
            if after - mark > 1 and text[after - 1] in '”"」’' and _ATTRIBUTION.match(text, after, end):
                continue
        elif resume == after or not _ends_spaced_sentence(text, start, mark, after, following, cased):
            continue
        spans.append((start, after))
        start = resume
    spans.append((start, end))
    return spans


def _closes_sentence(text: str, start: int, opener: int, after: int, following: re.Match[str]) -> bool:
    """Whether a whole quotation or bracket ends the sentence."""
    last = text[after - 3 : after - 1].rstrip("’』\"'” ")[-1:]
    if not last or last not in ".!?。！？…" or text[opener] in "《〈":
        return False
    if text[opener] in "(（【":
        if opener == start:
            return not following[2].islower()
        return last == "." and text[after] == " " and _opens_sentence(text, following)
    embedded = opener > start and text[opener - 1].isalnum() and text[opener - 1] not in "说道称說"
    return not (embedded and last != "。") and not _ATTRIBUTION.match(text, after, after + 20)


def _ends_unspaced_sentence(text: str, start: int, mark: int) -> bool:
    """Whether a Western stop that Chinese follows directly ends a sentence."""
    if text[mark] != ".":
        return not text.endswith(EXCLAIMED_NAMES, start, mark)
    if text[mark + 1] == "." or _LABEL.fullmatch(text, start, mark):
        return False
    return is_wide(text[mark - 1 : mark]) or _ENGLISH_CLAUSE.fullmatch(text, start, mark) is not None


def _ends_spaced_sentence(text: str, start: int, mark: int, after: int, following: re.Match[str], cased: bool) -> bool:
    """Whether a stop that white space follows ends a sentence."""
    next_word = following[2]
    if cased and next_word[:1].islower() and next_word.islower() and following[1] == next_word:
        return False
    if not next_word and text[following.start(1)] in ".,;:":
        return False
    if text[mark] != ".":
        if after - mark > 1:
            return not _SPEAKER.match(text, after, after + 80)
        return not text.endswith(EXCLAIMED_NAMES, start, mark) or _opens_sentence(text, following)
    tokenised = text[mark - 1] == " "
    if mark - start <= 16 and (
        _LABEL.fullmatch(text, start, mark - tokenised) or (next_word == "I" and text[mark + 1] == ".")
    ):
        return False
    before = text[max(start, mark - 16) : mark].rsplit(None, 2)
    word = before[-1].lstrip("([\"'“‘`-").lower() if before else ""
    if word in _ABBREVIATIONS:
        if word in TITLES and cased and not before[-1].istitle() and _opens_sentence(text, following):
            return True  # "5 ms. The", unlike "Ms. May"
        if word in PREFIX_ABBREVIATIONS or word in TITLES:
            return after - mark > 1
        if word in NUMBER_ABBREVIATIONS:
            return next_word.isalpha() and len(next_word) > 1 and not _is_citation_word(next_word)
    elif tokenised or not ((len(word) == 1 and word.isalpha()) or ("." in word and _DOTTED.fullmatch(word))):
        return not (len(word) < 3 and word.isdigit() and len(before) > 1 and before[-2] in _GERMAN_ARTICLES)
    if (after - mark > 1 and text[after - 1] != ")") or _opens_sentence(text, following):
        return True
    if is_wide(next_word[:1]):
        return text[max(start, mark - 40) : mark].isascii()
    if not next_word.istitle() or len(next_word) < 2:
        return False
    if len(word) == 1:
        return len(before) > 1 and before[-2].lower() in LETTERED_NOUNS
    return word == "etc" or (word in ("a.m", "p.m") and not _TIME_WORD.match(next_word))


def _opens_sentence(text: str, following: re.Match[str]) -> bool:
    """Whether the next word has a capital that only the start of a sentence explains."""
    word = following[2]
    return word[:1].isupper() and word.lower() in FUNCTION_WORDS and not text.startswith(".", following.end())


def _is_citation_word(word: str) -> bool:
    return word.lower() in NUMBER_ABBREVIATIONS or (word.isupper() and not word.strip("IVX"))
