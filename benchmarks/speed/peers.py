"""The tools that people use now, each from a string to a summary. As a command: NAME FILE WORDS."""

import re
import sys
from collections.abc import Callable, Sequence
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

WORDS_OF_A_SENTENCE = 40


def summa(text: str, words: int) -> str:
    from summa.summarizer import summarize

    return str(summarize(text, words=words))


class _Tokenizer:
    """Stands in for sumy's own, which is slower and needs NLTK's data files."""

    language = "english"
    to_sentences = re.compile(r"(?<=[.!?])\s+").split
    to_words = re.compile(r"[^\W\d_]+").findall


def sumy(algorithm: str, text: str, words: int) -> str:
    from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
    from sumy.nlp.stemmers import Stemmer
    from sumy.utils import get_stop_words

    def fill(ranked: Sequence[Any]) -> list[Any]:
        chosen, room = [], words
        for candidate in ranked:
            room -= len(str(candidate.sentence).split())
            if room < 0 and chosen:
                break
            chosen.append(candidate)
        return chosen

    module = import_module(f"sumy.summarizers.{algorithm.lower()}_rank")
    summarizer = getattr(module, f"{algorithm}RankSummarizer")(Stemmer("english"))
    summarizer.stop_words = get_stop_words("english")
    tokenizer = _Tokenizer()
    sentences = [Sentence(sentence, tokenizer) for sentence in tokenizer.to_sentences(text)]
    return " ".join(map(str, summarizer(ObjectDocumentModel([Paragraph(sentences)]), fill)))


_loaded: dict[str, Any] = {}


def textrank4zh(text: str, words: int) -> str:
    """It counts only sentences, so it gets as many as fit at their usual length."""
    if not _loaded:
        import networkx
        from textrank4zh import TextRank4Sentence

        networkx.from_numpy_matrix = networkx.from_numpy_array
        _loaded["ranker"] = TextRank4Sentence()
    _loaded["ranker"].analyze(text=text, lower=True, source="all_filters")
    return "。".join(
        item.sentence for item in _loaded["ranker"].get_key_sentences(num=max(words // WORDS_OF_A_SENTENCE, 1))
    )


PEERS: dict[str, dict[str, Callable[[str, int], str]]] = {
    "en": {"summa": summa, "sumy LexRank": partial(sumy, "Lex"), "sumy TextRank": partial(sumy, "Text")},
    "zh": {"TextRank4ZH": textrank4zh},
}

if __name__ == "__main__":
    name, path, words = sys.argv[1:]
    print({**PEERS["en"], **PEERS["zh"]}[name](Path(path).read_text(encoding="utf-8"), int(words)))
