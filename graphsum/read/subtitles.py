"""SRT and WebVTT. Cues are cut to fit the screen, so they are joined again into each speaker's sentences."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from html import unescape
from itertools import groupby
from typing import NamedTuple

from graphsum.errors import InputError
from graphsum.text import Kind, Passage
from graphsum.text.characters import count_words, is_wide
from graphsum.text.layout import ends_sentence
from graphsum.text.turns import NAME

from .content import Content, one_line

_MARKUP = re.compile(r"<rt>.*?</rt>|</?(?:[bciuv]|font|lang|ruby)\b[^<>]*>|<[\d:.]+>|\{\\[^{}]*\}", re.IGNORECASE)
_VOICE = re.compile(r"\s*<v[^\s>]*\s+([^>]+)>")
_NEW_TURN = re.compile(rf"(?:>>+|[-–])\s*(?!\d)(?:(?P<name>{NAME})[:：]\s*)?")
_LABEL, _NAME = re.compile(r"(?P<name>[^:：<>\n]{1,40})(?:: +|：)"), re.compile(NAME)
_SOUND = re.compile(r"[\[(（【][^\])）】.,?。，？]*[\])）】]|[♪\s]+")
_WORDS_OF_A_SOUND = 5
# Without punctuation, a pause ends a sentence, and so does the cue that makes it this long.
_PAUSE_SECONDS, _UNPUNCTUATED_WORDS = 1.5, 25


class _Line(NamedTuple):
    text: str
    start: float
    end: float
    speaker: str | None
    is_new_turn: bool
    is_first: bool
    """In its cue."""


def read_subtitles(text: str, name: str) -> Content:
    text = text.replace("\r\n", "\n").replace("\r", "\n").strip()
    cues = _vtt_cues(text, name) if text.startswith("WEBVTT") else _srt_cues(text, name)
    lost = len(re.findall(r"(?m)^[\d:.,\s]+-->", text)) - len(cues)
    lines = list(_lines(cues))
    # Bilingual subtitles have a line in each script. The first is the track that they were made for.
    is_chinese = [any(map(is_wide, line.text)) for line in lines]
    doubled = sum(
        not line.is_first and a != b for line, a, b in zip(lines[1:], is_chinese, is_chinese[1:], strict=False)
    )
    if 2 * doubled <= len(cues):
        passages = list(_speech(lines))
    else:
        passages = list(_speech([line for line, own in zip(lines, is_chinese, strict=True) if own == is_chinese[0]]))
        other = _speech([line for line, own in zip(lines, is_chinese, strict=True) if own != is_chinese[0]])
        passages += [Passage(each.text, Kind.ASIDE) for each in other]
    warning = f"{lost:,} of {lost + len(cues):,} cues have malformed times and could not be read"
    return Content(passages, [warning] * (lost > 0))


def _vtt_cues(text: str, name: str) -> list[tuple[float, float, str]]:
    import webvtt

    try:
        return [
            (cue.start_in_milliseconds / 1000, cue.end_in_milliseconds / 1000, cue.raw_text)
            for cue in webvtt.from_string(text).captions
        ]
    except webvtt.WebVTTError as error:
        raise InputError(f"{name} is a damaged WebVTT file; export it again") from error


def _srt_cues(text: str, name: str) -> list[tuple[float, float, str]]:
    import srt

    try:
        return [(cue.start.total_seconds(), cue.end.total_seconds(), cue.content) for cue in srt.parse(text)]
    except (srt.SRTParseError, ValueError, OverflowError) as error:
        raise InputError(f"{name} is damaged or is not a file of subtitles; export it again") from error


def _speakers(cues: Sequence[tuple[float, float, str]]) -> set[str]:
    """The labels that are names: all, if nearly every cue has one, or else those that recur or are in capitals."""
    starts = (_LABEL.match(_MARKUP.sub("", line)) for *_, content in cues for line in content.splitlines())
    labels = Counter(start["name"] for start in starts if start)
    if labels.total() > 0.8 * len(cues):
        return set(labels)
    return {label for label, count in labels.items() if _NAME.fullmatch(label) and (count > 1 or label.isupper())}


def _lines(cues: Sequence[tuple[float, float, str]]) -> Iterator[_Line]:
    speaker, speakers = None, _speakers(cues)
    shown: list[tuple[str | None, str]] = []
    for start, end, content in cues:
        before, shown = shown, []
        for raw in content.splitlines():
            text = one_line(unescape(_MARKUP.sub("", raw)))
            if not text or (_SOUND.fullmatch(text) and count_words(text) <= _WORDS_OF_A_SOUND):
                continue
            voice = found[1].strip() if (found := _VOICE.match(raw)) else None
            shown.append((voice, text))
            # Rolling captions show the last line again above the new one.
            if len(shown) == 1 and before[-1:] == shown:
                continue
            label = None if voice else _LABEL.match(text)
            turn = _NEW_TURN.match(text) or (label if label and label["name"] in speakers else None)
            named = voice or (turn["name"] if turn else None)
            is_new_turn = named != speaker if named else bool(turn)
            speaker = named or (None if is_new_turn else speaker)
            if text := text[turn.end() :] if turn else text:
                yield _Line(text, start, end, speaker, is_new_turn, len(shown) == 1)


def _speech(lines: Sequence[_Line]) -> Iterator[Passage]:
    is_punctuated = 8 * sum(ends_sentence(line.text) for line in lines) > len(lines)
    numbers, number, words = [], 0, 0
    for before, line in zip([None, *lines], lines, strict=False):
        is_pause = before is not None and line.start - before.end > _PAUSE_SECONDS
        is_over = (
            is_pause and ends_sentence(before.text)
            if is_punctuated and before
            else is_pause or words >= _UNPUNCTUATED_WORDS
        )
        if line.is_new_turn or (is_over and line.is_first):
            number, words = number + 1, 0
        numbers.append(number)
        words += count_words(line.text)
    for _, run in groupby(zip(numbers, lines, strict=True), lambda each: each[0]):
        parts: list[str] = []
        times, length = [], 0
        for _, line in run:
            # Unpunctuated Chinese marks its pauses with spaces.
            gap = " " * bool(parts and not (is_punctuated and is_wide(parts[-1][-1]) and is_wide(line.text[0])))
            times.append((length + len(gap), line.start))
            parts.append(gap + line.text)
            length += len(parts[-1])
        yield Passage("".join(parts), Kind.SPEECH, speaker=line.speaker, times=tuple(times))
