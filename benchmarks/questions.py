"""python -m benchmarks.questions DATA_FOLDER: how often a summary for a question keeps its answer, and how fast."""

import math
import warnings
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from statistics import mean, median
from time import perf_counter

import click
import numpy as np

import graphsum
from graphsum import Document
from graphsum.embed import Transformer
from graphsum.text.lexicon import lexicon_of
from graphsum.text.vocabulary import words_of

from .output import duration, print_hardware, print_table, times
from .samples import json_lines

SETS = ("xquad-en", "xquad-zh", "cmrc", "hotpotqa", "nq", "qasper", "contracts")
_K1, _B = 1.2, 0.75
_PAGE_WORDS, _PAGES, _LONG_WORDS = 500, 100, 300
_Answerer = Callable[[str, int], str]
"""From a question and a number of words to a summary."""


def _best_that_fit(document: Document, scores: Sequence[float], words: int) -> str:
    chosen, counts = [], document.word_counts
    for index in np.argsort(np.negative(scores), kind="stable").tolist():
        if counts[index] <= words:
            chosen.append(index)
            words -= counts[index]
    return " ".join(document.sentence_texts[index] for index in sorted(chosen))


def bm25(document: Document) -> _Answerer:
    """On stems, or Han characters and their pairs."""

    def terms(text: str) -> list[object]:
        stems = list(map(lexicon_of(document.pack).__getitem__, words_of(text, document.pack, by_character=True)))
        return stems if document.pack.spaced else [*stems, *pairwise(stems)]

    bags = [Counter(terms(text)) for text in document.sentence_texts]
    spread, length = Counter(term for bag in bags for term in bag), mean(bag.total() for bag in bags)
    norms = [_K1 * (1 - _B + _B * bag.total() / length) for bag in bags]

    def answer(question: str, words: int) -> str:
        idf = {term: math.log(1 + (len(bags) - spread[term] + 0.5) / (spread[term] + 0.5)) for term in terms(question)}
        scores = [
            sum(weight * bag[term] * (_K1 + 1) / (bag[term] + norm) for term, weight in idf.items() if term in bag)
            for bag, norm in zip(bags, norms, strict=True)
        ]
        return _best_that_fit(document, scores, words)

    return answer


def minilm(document: Document) -> _Answerer:
    (vectors,) = Transformer().encode([document])
    return lambda question, words: _best_that_fit(
        document, vectors @ Transformer().encode_texts([question], document.language)[0], words
    )


def method(name: str) -> Callable[[Document], _Answerer]:
    return lambda document: lambda question, words: graphsum.summarize(document, name, words=words, query=question).text


SYSTEMS = {"BM25": bm25, "MiniLM, all sentences": minilm, "auto": method("auto"), "hybrid": method("hybrid")}


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))


def _kept(folder: Path, system: Callable[[Document], _Answerer]) -> list[str]:
    shares, seconds, count = [], 0.0, 0
    for name in SETS:
        hits = []
        for record in json_lines(folder / "questions" / f"{name}.jsonl.gz"):
            start = perf_counter()
            answer = system(Document.from_text(record["text"]))
            summaries = [answer(each["question"], record["words"]) for each in record["questions"]]
            seconds += perf_counter() - start
            for each, summary in zip(record["questions"], map(_letters, summaries), strict=True):
                hits.append(any(_letters(right) in summary for right in each["answers"]))
        shares.append(100 * mean(hits))
        count += len(hits)
    return [*(f"{share:.1f}" for share in (*shares, mean(shares))), duration(seconds / count)]


def _seconds(work: Callable[..., object], *arguments: object) -> float:
    start = perf_counter()
    work(*arguments)
    return perf_counter() - start


def _long_document(folder: Path) -> None:
    """Wikipedia articles end to end, with the questions that are asked of them."""
    texts, questions = [], []
    for record in json_lines(folder / "questions" / "hotpotqa.jsonl.gz"):
        if sum(len(text.split()) for text in texts) < _PAGES * _PAGE_WORDS:
            texts.append(record["text"])
            questions += [each["question"] for each in record["questions"]]
    document, questions = Document.from_text("\n\n".join(texts)), questions[:15]
    encoding = _seconds(minilm, document)
    rows = [["", "First question", "Against encoding it all", "Slowest first question", "A further question"]]
    for name in ("auto", "hybrid"):
        firsts = [_seconds(method(name)(replace(document)), question, _LONG_WORDS) for question in questions]
        answer = method(name)(replace(document))
        further = [_seconds(answer, question, _LONG_WORDS) for question in questions][1:]
        first = median(firsts)
        rows.append([name, duration(first), times(encoding / first), duration(max(firsts)), duration(median(further))])
    print_table(f"{len(document.text.split()):,} words, which MiniLM encodes in {duration(encoding)}; medians", rows)


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(folder: Path) -> None:
    """Run each system on the sets in FOLDER/questions. The machine should be otherwise idle."""
    print_hardware()
    warnings.simplefilter("ignore", graphsum.GraphsumWarning)
    for text in ("The ferry leaves at noon.", "渡轮在中午开出。"):
        graphsum.summarize(text, "hybrid", query=text)
    rows = [[name, *_kept(folder, system)] for name, system in SYSTEMS.items()]
    print_table("Answers kept, in percent", [["", *SETS, "Mean", "Time a question"], *rows])
    _long_document(folder)


if __name__ == "__main__":
    main()
