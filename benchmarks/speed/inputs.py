"""The texts that are timed. No setting was tuned on them."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from graphsum import Budget, Document
from graphsum.text import Kind

from ..samples import SAMPLES, halves, load_sample
from .peers import WORDS_OF_A_SENTENCE

_ARTICLES, _WARM_UP = 100, 20
_REPORTS, _REPORT_CHARACTERS = 2, 15_000


class Input(NamedTuple):
    name: str
    language: str
    texts: Sequence[str]
    budget: Budget
    warm_up: Sequence[str]
    """Other texts, run first, so that a process is warm without having seen the timed ones."""
    references: Sequence[Sequence[str]] = ()

    @property
    def is_book(self) -> bool:
        return self.name.endswith("book")

    @property
    def peer_words(self) -> int:
        return self.budget.words or WORDS_OF_A_SENTENCE

    @property
    def length_option(self) -> tuple[str, int]:
        return ("--words", self.budget.words) if self.budget.words else ("--sentences", self.budget.sentences or 1)


def _prose(path: Path) -> str:
    """A book's headings and prose as plain text, which every peer can take."""
    document = Document.from_file(path)
    paragraphs = (run for run in document.paragraphs if document.kinds[run[0]] <= Kind.HEADING)
    return "\n\n".join(document.text[document.starts[run[0]] : document.ends[run[-1]]] for run in paragraphs)


def load_inputs(folder: Path, books: Path) -> dict[str, Input]:
    def sample(name: str, source: str) -> Input:
        tuned, unseen = halves(load_sample(folder, source))
        language, budget = SAMPLES[source]
        texts = [example.document.text for example in unseen[:_ARTICLES]]
        warm_up = [example.document.text for example in tuned[:_WARM_UP]]
        return Input(name, language, texts, budget, warm_up, [example.references for example in unseen[:_ARTICLES]])

    english, chinese = (_prose(books / f"debian-reference.{code}.pdf") for code in ("en", "zh-cn"))
    news, report, chinese_news = (
        sample("English article", "cnndm"),
        sample("English report", "govreport"),
        sample("Chinese article", "chinanews"),
    )
    parts = [chinese[start : start + _REPORT_CHARACTERS] for start in range(0, len(chinese), _REPORT_CHARACTERS)]
    inputs = (
        news,
        report,
        Input("English book", "en", [english], Budget(words=2000), news.warm_up),
        chinese_news,
        Input("Chinese report", "zh", parts[1 : 1 + _REPORTS], Budget(words=600), chinese_news.warm_up),
        Input("Chinese book", "zh", [chinese], Budget(words=2000), chinese_news.warm_up),
    )
    return {each.name: each for each in inputs}
