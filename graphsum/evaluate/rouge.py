"""ROUGE (Lin 2004), equal to ROUGE-1.5.5.pl to the five decimals that it prints.

>>> scores = Rouge().score("Owls hunt mice.\\nBakers knead dough.", "An owl hunts a mouse.")
>>> scores["rouge1"].recall, scores["rouge2"].f1
(0.4, 0.22222)
"""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise
from typing import NamedTuple

from graphsum.errors import InputError, unknown

from . import porter
from .lcs import PackedReference, Tokens
from .tokens import TOKENIZERS, Tokenizer, drops_script, tokenizer_for

METRICS = ("rouge1", "rouge2", "rougeL", "rougeLsum")
TOKENISATIONS = ("auto", *TOKENIZERS)
REFERENCE_MODES = ("average", "best")


class Score(NamedTuple):
    """Each from 0 to 1."""

    precision: float
    recall: float
    f1: float


class Overlap(NamedTuple):
    """The units that a candidate and a reference share, and how many each has."""

    hits: int
    candidate: int
    reference: int

    @property
    def recall(self) -> float:
        return self.hits / max(self.reference, 1)

    def score(self) -> Score:
        # ROUGE-1.5.5 rounds precision and recall before it combines them.
        precision, recall = round(self.hits / max(self.candidate, 1), 5), round(self.recall, 5)
        f1 = 2 * precision * recall / (precision + recall) if precision + recall else 0.0
        return Score(precision, recall, round(f1, 5))


def ngram_counts(tokens: Tokens, order: int) -> Counter[Hashable]:
    """The unigrams (`order` 1) or bigrams (2) of `tokens`."""
    return Counter(tokens if order == 1 else pairwise(tokens))


def _overlap(metric: str, candidate: Sequence[Tokens], reference: Sequence[Tokens]) -> Overlap:
    ours, theirs = list(chain(*candidate)), list(chain(*reference))
    if metric == "rougeL":
        return Overlap(PackedReference([theirs]).lcs_length(ours), len(ours), len(theirs))
    if metric == "rougeLsum":
        return Overlap(PackedReference(reference).union_lcs_hits(candidate), len(ours), len(theirs))
    our_grams, their_grams = (ngram_counts(tokens, int(metric[-1])) for tokens in (ours, theirs))
    hits = sum(min(our_grams[gram], their_grams[gram]) for gram in our_grams.keys() & their_grams.keys())
    return Overlap(hits, our_grams.total(), their_grams.total())


@dataclass(frozen=True)
class Rouge:
    """A ROUGE protocol. Texts have one sentence a line, which matters to ROUGE-Lsum alone."""

    tokens: str = "auto"
    """One of `TOKENISATIONS`. "auto" is "ascii" for English, "char" for Chinese, and else "unicode"."""
    stem: bool = True
    """Stem English words, as `-m` does. "cnewsum" and "space" never stem."""
    references: str = "average"
    """Pool several references (`-f A`), or take the one with the best recall ("best", `-f B`)."""
    metrics: tuple[str, ...] = METRICS

    def __post_init__(self) -> None:
        for kind, names, choices in (
            ("tokenisation", [self.tokens], TOKENISATIONS),
            ("reference mode", [self.references], REFERENCE_MODES),
            ("ROUGE metric", self.metrics, METRICS),
        ):
            for name in names:
                if name not in choices:
                    raise unknown(kind, name, choices)

    @property
    def stems(self) -> bool:
        return self.stem and self.tokens not in ("cnewsum", "space")

    @property
    def signature(self) -> str:
        return f"rouge:1.5.5|tokens:{self.tokens}|stem:{'yes' if self.stems else 'no'}|refs:{self.references}"

    def tokenizer(self, references: Sequence[str]) -> Tokenizer:
        """What cuts and stems a sentence. Only the references decide, so all systems get the same."""
        cut = tokenizer_for("\n".join(references)) if self.tokens == "auto" else TOKENIZERS[self.tokens]
        if any(drops_script(cut, reference) for reference in references):
            if self.tokens != "auto":
                raise InputError(
                    f"the tokens {self.tokens!r} would drop the reference's script; "
                    "give --rouge-tokens unicode, or --dataset general"
                )
            cut = TOKENIZERS["unicode"]
        return (lambda sentence: list(map(porter.stem, cut(sentence)))) if self.stems else cut

    def score(self, candidate: str, references: str | Sequence[str]) -> dict[str, Score]:
        """Score a summary against one reference or several."""
        references = [references] if isinstance(references, str) else references
        if not references:
            raise InputError("ROUGE needs at least one reference")
        tokenize = self.tokenizer(references)
        ours, *theirs = (list(map(tokenize, text.split("\n"))) for text in (candidate, *references))
        return {
            metric: self._combine(metric, [_overlap(metric, ours, reference) for reference in theirs]).score()
            for metric in self.metrics
        }

    def _combine(self, metric: str, overlaps: Sequence[Overlap]) -> Overlap:
        if self.references == "average":
            return Overlap(*map(sum, zip(*overlaps, strict=True)))
        # The script compares n-gram recalls after rounding them, and LCS recalls before.
        return max(overlaps, key=lambda overlap: overlap.recall if "L" in metric else overlap.score().recall)
