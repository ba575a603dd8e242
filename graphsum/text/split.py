"""Sentence boundaries inside one paragraph, in one linear pass."""

import re
from functools import cache

from .characters import is_wide
from .language import Language

Span = tuple[int, int]

# One leading character class lets `re` skip plain text at C speed. A bracket or quote is passed over whole,
# but only if it closes within a bounded span, so an unclosed one swallows nothing.
_STOP = r"""[STOPS…(（《〈【“‘「『](?:
    (?: (?<=[a-z]{4}\.)(?<!(?:ENDINGS)\.) | (?<=[a-z]{4}\ \.)(?<!(?:ENDINGS)\ \.) )
        (?P<plain>)(?=\ [A-Z])                                    # no abbreviation ends like this
  | (?<=[\d)]\.)(?P<figure>)(?=\ [A-Z])                           # nor like this, but a label or an ordinal may
  | (?<=[a-z]{3}\.)(?P<dash>--|—)(?=\s*+(?:[A-Z]|``))             # a heading run into its text
  | (?<=[STOPS])(?P<stop>
        [.!?。！？…]*+
        (?:[”’」』）】)\]»"'*] | [“«_]++(?=\s|$) | [\ \u00a0\u202f](?:''|[”’)»]|'(?=\s|$))(?!\w))*+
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
)"""
_STOPS, _WIDE_STOPS = ".!?。！？｡؟।۔։።", "。！？｡"
_INNER_STOPS, _LONGEST_LABEL = frozenset(".!?。！？…"), 16
_NEXT_WORD = re.compile(r"\s*+([\"'“‘„«»¿¡(\[`]*+\s?(\w{0,30}))")
_LATIN_CLAUSE = re.compile(r"[A-Z][ -~]{0,300} [a-z]{3,20}")
_DOTTED = re.compile(r"(?:[^\W\d]{1,2}\.)+[^\W\d]")


class Splitter:
    def __init__(self, language: Language) -> None:
        self._language = language
        self._never_last = language.titles | language.prefix_abbreviations
        self._abbreviations = self._never_last | language.number_abbreviations | language.abbreviations
        endings = sorted(re.escape(word[-4:]) for word in self._abbreviations if len(word) >= 4) or ["0000"]
        pattern = _STOP.replace("ENDINGS", "|".join(endings)).replace("STOPS", _STOPS + re.escape(language.stops))
        self._stop = re.compile(pattern, re.VERBOSE)

    def split(self, text: str, start: int, end: int, cased: bool) -> list[Span]:
        """The sentences of the paragraph `text[start:end]`. Without `cased`, one may open in lower case."""
        if not self._language.unmarked_end.named:
            return self._at_marks(text, start, end, cased)
        spans = []
        for gap in self._language.unmarked_end.regex.finditer(text, start, end):
            spans += self._at_marks(text, start, gap.start(), cased)
            start = gap.end()
        return spans + self._at_marks(text, start, end, cased)

    def _at_marks(self, text: str, start: int, end: int, cased: bool) -> list[Span]:
        spans = []
        quotes, counted_to = 0, start
        for stop in self._stop.finditer(text, start, end):
            mark, after = stop.span()
            if after == end:
                break
            if mark < start:
                continue
            if (kind := stop.lastgroup) is None and _last_inside(text, after) not in _INNER_STOPS:
                continue
            if (
                kind == "plain"
                or (kind == "figure" and mark - start > _LONGEST_LABEL and not self._language.ordinal_stop)
                or (text[mark] == "。" and kind and text[after].isalpha() and after == mark + 1)
            ):
                spans.append((start, after))
                start = after + (text[after] == " ")
                continue
            following = _NEXT_WORD.match(text, after, end)
            assert following is not None
            resume = following.start(1)
            if kind is None:
                if not self._closes_sentence(text, start, mark, after, following):
                    continue
            elif text[mark] in _WIDE_STOPS or (resume == after and is_wide(text[after])):
                if text[mark] not in _WIDE_STOPS and not self._ends_unspaced(text, start, mark):
                    continue
                if text[after - 1] == '"':
                    quotes += text.count('"', counted_to, after - 1)
                    counted_to = after - 1
                    if quotes % 2 == 0:  # this one opens the next sentence
                        after = resume = after - 1
                if (
                    after - mark > 1
                    and text[after - 1] in '”"」’'
                    and self._language.speaker.regex.match(text, after, end)
                ):
                    continue
            elif kind != "dash" and (resume == after or not self._ends_spaced(text, start, stop, following, cased)):
                continue
            spans.append((start, after))
            start = resume
        return [*spans, (start, end)]

    def _closes_sentence(self, text: str, start: int, opener: int, after: int, following: re.Match[str]) -> bool:
        """Whether a whole quotation or bracket, with a stop at its end, ends the sentence."""
        last = _last_inside(text, after)
        if text[opener] in "《〈":
            return False
        if text[opener] in "(（【":
            if opener == start:
                return not following[2].islower()
            return last == "." and text[after] == " " and self._opens_sentence(text, following)
        embedded = opener > start and text[opener - 1].isalnum() and text[opener - 1] not in self._language.speech_verbs
        return not (embedded and last != "。") and not self._language.speaker.regex.match(text, after, after + 20)

    def _ends_unspaced(self, text: str, start: int, mark: int) -> bool:
        """Whether a Western stop that a wide character follows directly ends a sentence."""
        if text[mark] != ".":
            return not text.endswith(self._language.exclaimed_names, start, mark)
        if text[mark + 1] == "." or self._language.label.regex.fullmatch(text, start, mark):
            return False
        return is_wide(text[mark - 1 : mark]) or _LATIN_CLAUSE.fullmatch(text, start, mark) is not None

    def _ends_spaced(self, text: str, start: int, stop: re.Match[str], following: re.Match[str], cased: bool) -> bool:
        """Whether a stop that white space follows ends a sentence."""
        (mark, after), next_word, language = stop.span(), following[2], self._language
        if cased and next_word[:1].islower() and next_word.islower() and following[1] == next_word:
            return False
        if not next_word and text[following.start(1)] in ".,;:":
            return False
        if text[mark] != ".":
            if after - mark > 1:
                return not language.speaker.regex.match(text, after, after + 80)
            return not text.endswith(language.exclaimed_names, start, mark) or self._opens_sentence(text, following)
        if mark - start <= _LONGEST_LABEL and (
            language.label.regex.fullmatch(text, start, mark - (text[mark - 1] == " "))
            or (len(next_word) == 1 and text[mark + 1] == ".")
        ):
            return False
        return self._follows_whole_word(text, max(start, mark - 16), stop, following, cased)

    def _follows_whole_word(
        self, text: str, near: int, stop: re.Match[str], following: re.Match[str], cased: bool
    ) -> bool:
        """Whether a full stop is more than the mark of an abbreviation, an initial or an ordinal."""
        (mark, after), next_word, language = stop.span(), following[2], self._language
        before = text[near:mark].rsplit(None, 2)
        word = before[-1].lstrip("([\"'“‘„«»`-").lower() if before else ""
        if word in self._abbreviations:
            if word in language.titles and cased and not before[-1].istitle() and self._opens_sentence(text, following):
                return True  # "5 ms. The", unlike "Ms. May"
            if word in self._never_last:
                return after - mark > 1
            if word in language.number_abbreviations:
                is_label = next_word.lower() in language.number_abbreviations or not next_word.strip("IVX")
                return next_word.isalpha() and len(next_word) > 1 and not is_label
        elif word.isdigit():
            if not language.ordinal_stop or len(word) > 3:
                return True
        elif text[mark - 1] == " " or not (
            (len(word) == 1 and word.isalpha()) or ("." in word and _DOTTED.fullmatch(word))
        ):
            return True
        if (after - mark > 1 and text[after - 1] != ")") or self._opens_sentence(text, following):
            return True
        if is_wide(next_word[:1]):
            return text[near:mark].isascii()
        if not next_word.istitle() or len(next_word) < 2:
            # A single syllable of a script without capitals is a word, and no initial.
            return len(word) == 1 and word.upper() == word.lower() and not word.isdigit()
        if len(word) == 1:
            return len(before) > 1 and before[-2].lower() in language.lettered_nouns
        return language.ends_before_name.regex.match(text, mark - len(word)) is not None

    def _opens_sentence(self, text: str, following: re.Match[str]) -> bool:
        """Whether the next word has a capital that only the start of a sentence explains."""
        word = following[2]
        is_grammar = word[:1].isupper() and word.lower() in self._language.stop_words
        return (is_grammar and not text.startswith(".", following.end())) or following[1][:1] in ("¿", "¡")


def _last_inside(text: str, after: int) -> str:
    """The last character within the quotation or bracket that ends at `after`."""
    return text[after - 3 : after - 1].rstrip("’』\"'” ")[-1:]


splitter_for = cache(Splitter)
