"""Sentence boundaries inside one paragraph, in one linear pass."""

import re
from collections.abc import Iterator

from .characters import count_words, is_wide
from .english import FUNCTION_WORDS, NUMBER_ABBREVIATIONS, OTHER_ABBREVIATIONS, PREFIX_ABBREVIATIONS

Span = tuple[int, int]

# One leading character class lets `re` skip plain text at C speed. A bracket or quote is passed over whole, but
# only if it closes within a bounded span, so an unclosed one swallows nothing.
_STOP = re.compile(
    r"""[.!?。！？｡؟।(（《“「](?:
        (?<=\()[^()]{0,200}+\) | (?<=（)[^（）]{0,100}+[）] | (?<=《)[^《》]{0,80}+》
      | (?<=“)(?=[^“”]{0,8}[\u3040-\u9fff])[^“”]{1,120}+” | (?<=「)[^「」]{0,120}+」
      | (?<=[.!?。！？｡؟।])(?P<stop>
            [.!?。！？…]*+
            (?:[”’」』）)\]"'*] | \ (?:''|[”’)]|'(?=\s|$))(?!\w))*+
            (?:\[\d{1,3}(?:[,–-]\ ?\d{1,3}){0,9}\])*+
        )
    )""",
    re.VERBOSE,
)
_NEXT_WORD = re.compile(r"\s*+([\"'“‘(\[`]*+ ?(\w{0,30}))")
_LABEL = re.compile(
    r"(?:``|[\"“(])?(?:(?i:sec|section|chapter|table|figure|fig|step)\.? )?(?:[\d.]{1,8}[A-Z]?|[A-Za-z]|[IVX]+)"
)
_DOTTED = re.compile(r"(?:[a-z]{1,2}\.)+[a-z]")
_ATTRIBUTION = re.compile(
    r"[，,、；;的地这と]|[^。！？，,：:“”\"]{0,14}(?:说|說|道|问|問|表示|称|介绍|告诉记者)。"
)
_ABBREVIATIONS = PREFIX_ABBREVIATIONS | NUMBER_ABBREVIATIONS | OTHER_ABBREVIATIONS
_WIDE_STOPS = "。！？｡"

# Where a run-on is divided, best place first, each with the length in words past which it applies.
_DIVIDERS = (
    (
        80,
        re.compile(
            r"[;；]\s*(?=\S)|(?<=\S)\s+(?=•|\((?:\d{1,2}|[a-z]|[ivx]{1,4})\) )(?<=[,:] )|(?<=\S)\s+(?=•)"
        ),
    ),
    (150, re.compile(r"[,:]\s+|[，：]\s*|(?<=[\u4e00-\u9fff])(?:,\s*|\s+)")),
    (150, re.compile(r"\s+")),
    (150, re.compile(r"\S{100}\s*")),
)


def split_sentences(text: str, start: int, end: int, cased: bool) -> list[Span]:
    """The sentences of the paragraph `text[start:end]`. Without `cased`, a sentence may open in lower case."""
    spans = []
    quotes = 0
    counted_to = start
    for stop in _STOP.finditer(text, start, end):
        mark, after = stop.span()
        if after == end:
            break
        if mark < start:
            continue
        following = _NEXT_WORD.match(text, after, end)
        assert following is not None
        resume = following.start(1)
        if stop.lastgroup is None:
            if not _closes_sentence(text, start, mark, after, following):
                continue
        elif text[mark] in _WIDE_STOPS or (resume == after and is_wide(text[after])):
            if text[after - 1] == '"':
                quotes += text.count('"', counted_to, after - 1)
                counted_to = after - 1
                if quotes % 2 == 0:  # this one opens the next sentence
                    after = resume = after - 1
            if text[mark] == "." and not is_wide(text[mark - 1 : mark]):
                continue
            if after - mark > 1 and text[after - 1] in '”"」’' and _ATTRIBUTION.match(text, after, end):
                continue
        elif resume == after or not _ends_spaced_sentence(text, start, mark, after, following, cased):
            continue
        spans.append((start, after))
        start = resume
    spans.append((start, end))
    if all(last - first <= 150 for first, last in spans):
        return spans
    return [piece for span in spans for piece in _divided(text, span)]


def _closes_sentence(text: str, start: int, opener: int, after: int, following: re.Match[str]) -> bool:
    """Whether a whole quotation or bracket ends the sentence."""
    last = text[after - 3 : after - 1].rstrip("’』\"'” ")[-1:]
    if not last or last not in ".!?。！？…" or text[opener] == "《":
        return False
    if text[opener] in "(（":
        return opener == start and not following[2].islower()
    embedded = opener > start and text[opener - 1].isalnum() and text[opener - 1] not in "说道称說"
    return not (embedded and last != "。") and not _ATTRIBUTION.match(text, after, after + 20)


def _ends_spaced_sentence(
    text: str, start: int, mark: int, after: int, following: re.Match[str], cased: bool
) -> bool:
    """Whether a stop that white space follows ends a sentence."""
    next_word = following[2]
    tokenised = text[mark - 1] == " "
    if cased and next_word[:1].islower() and next_word.islower() and following[1] == next_word:
        return False
    if not next_word and text[following.start(1)] in ".,;:":
        return False
    if text[mark] != ".":
        return True
    if mark - start <= 16 and _LABEL.fullmatch(text, start, mark - tokenised):
        return False
    before = text[max(start, mark - 12) : mark].rsplit(None, 1)
    word = before[-1].lstrip("([\"'“‘`-").lower() if before else ""
    if word in _ABBREVIATIONS:
        if word in PREFIX_ABBREVIATIONS:
            return after - mark > 1
        if word in NUMBER_ABBREVIATIONS:
            return next_word.isalpha() and len(next_word) > 1 and not _is_citation_word(next_word)
    elif tokenised or not ((len(word) == 1 and word.isalpha()) or ("." in word and _DOTTED.fullmatch(word))):
        return True
    if after - mark > 1 and text[after - 1] != ")":
        return True
    opens = next_word.lower() in FUNCTION_WORDS and text[following.end() : following.end() + 1] != "."
    return (
        (opens and next_word[0].isupper())
        or (word == "etc" and next_word.istitle())
        or is_wide(next_word[:1])
    )


def _is_citation_word(word: str) -> bool:
    return word.lower() in NUMBER_ABBREVIATIONS or (word.isupper() and not word.strip("IVX"))


def _divided(text: str, span: Span, level: int = 0) -> Iterator[Span]:
    """Divide a run-on "sentence" (a legal list, a transcript) into pieces that a summary can use."""
    start, end = span
    if level == len(_DIVIDERS) or end - start <= 150:
        yield span
        return
    limit, divider = _DIVIDERS[level]
    piece = text[start:end]
    unspaced = not piece.isascii() and len(piece.encode("utf-8", "replace")) > 2 * len(piece)
    if unspaced and level == 0:
        limit = 150
    if len(piece) < (limit if unspaced else 4 * limit):
        yield span
        return
    words = count_words(piece)
    if words <= limit and len(piece) < 20 * limit:
        yield span
        return
    shortest = min(len(piece) // max(words, 1), 10) * (10 if level == 0 else 50)
    for gap in divider.finditer(text, start, end):
        if gap.end() - start >= shortest and end - gap.end() >= shortest // 2:
            yield from _divided(text, (start, gap.start() + len(gap[0].rstrip())), level + 1)
            start = gap.end()
    yield from _divided(text, (start, end), level + 1)
