"""Very long texts, long summaries, and texts that could make a splitter quadratic."""

from itertools import cycle
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import graphsum
from graphsum.text import count_words

from ..output import duration, print_table, times
from ..process import run_graphsum
from ..samples import SAMPLES, load_sample
from .everything import METHODS
from .inputs import Input
from .timing import Timer, warm

_AWKWARD = {
    "no punctuation": "the river rose and the town moved its market uphill ",
    "no punctuation, Chinese": "河水上涨以后镇上把集市搬到了山坡上",
    "one line of sentences": "The river rose. The town moved its market uphill. ",
    "unclosed quotes and brackets": "She said “the river (rose. 他说：“河水「上涨了。",
    "no white space": "abcdefghij",
}
_AWKWARD_CHARACTERS = 4_000_000


def _auto(text: str, source: Input, parts: int) -> float:
    """The mean time of the text's equal parts, which may differ in kind."""
    texts = [text[len(text) * part // parts : len(text) * (part + 1) // parts] for part in range(parts)]
    return warm(lambda text: graphsum.summarize(text, words=2000), source._replace(texts=texts)).seconds


def _joined(folder: Path, language: str, words: int) -> str:
    """The sample documents end to end, from the start again if they run out."""
    names = [name for name, sample in SAMPLES.items() if sample.language == language]
    parts = []
    for example in cycle(example for name in names for example in load_sample(folder, name)):
        parts.append(example.document.text)
        if (words := words - count_words(parts[-1])) <= 0:
            break
    return "\n\n".join(parts)


def scale(timer: Timer, folder: Path) -> None:
    rows = [["Text", "auto", "A tenth of it", "Ratio", "Whole process"]]
    for label, source, words in (
        ("1 million words", timer.inputs["English book"], 1_000_000),
        ("2 million Han characters", timer.inputs["Chinese book"], 2_000_000),
    ):
        text = _joined(folder, source.language, words)
        rows.append(_scale_row(label, text, source, turn_count=3))
    for label, piece in _AWKWARD.items():
        text = piece * (_AWKWARD_CHARACTERS // len(piece))
        rows.append(_scale_row(f"4 million characters, {label}", text, timer.inputs["English book"]))
    print_table("Long texts, 2,000 words out", rows)

    books = [source for source in timer.inputs.values() if source.is_book]
    rows = [["Method", *(source.name for source in books)]]
    for method in METHODS:
        settings = {} if method == "lead" else {"fine.encoder" if method == "hybrid" else "encoder": "tfidf"}
        loaded = graphsum.load_method(method, settings)
        spent = (warm(lambda text, use=loaded: graphsum.summarize(text, use, ratio=0.3), book) for book in books)
        rows.append([method, *(duration(timed.seconds) for timed in spent)])
    print_table("A long summary: ratio=0.3, with encoder=tfidf", rows)


def _scale_row(label: str, text: str, source: Input, turn_count: int = 1) -> list[str]:
    turns = [(_auto(text, source, parts=1), _auto(text, source, parts=10)) for _ in range(turn_count)]
    whole, tenth = map(median, zip(*turns, strict=True))
    with TemporaryDirectory() as scratch:
        path = Path(scratch, "long.txt")
        path.write_text(text, encoding="utf-8")
        seconds, megabytes = run_graphsum("summarize", path, "--words", 2000)
    return [label, duration(whole), duration(tenth), times(whole / tenth), f"{duration(seconds)}, {megabytes:.0f} MB"]
