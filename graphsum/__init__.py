"""Unsupervised extractive summarization on pluggable graphs.

Names load on first use, so that `graphsum --help` does not wait for numpy.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .api import keywords as keywords
    from .api import load_method as load_method
    from .api import summarize as summarize
    from .corpus import summarize_many as summarize_many
    from .errors import GraphsumError as GraphsumError
    from .errors import GraphsumWarning as GraphsumWarning
    from .method.key_phrases import Keyword as Keyword
    from .method.pipeline import ByLanguage as ByLanguage
    from .method.pipeline import Method as Method
    from .method.pipeline import Pipeline as Pipeline
    from .method.pipeline import RankerOf as RankerOf
    from .method.rankers import Chain as Chain
    from .method.rankers import Fusion as Fusion
    from .method.rankers import GraphRanker as GraphRanker
    from .method.rankers import PositionRanker as PositionRanker
    from .method.summary import Summary as Summary
    from .method.summary import SummaryPart as SummaryPart
    from .method.summary import SummarySentence as SummarySentence
    from .report import explain as explain
    from .select import Budget as Budget
    from .text import Document as Document
    from .text import Sentence as Sentence
    from .training import train as train
    from .training import train_encoder as train_encoder

_NAMES = {
    "api": ("keywords", "load_method", "summarize"),
    "corpus": ("summarize_many",),
    "errors": ("GraphsumError", "GraphsumWarning"),
    "method.key_phrases": ("Keyword",),
    "method.pipeline": ("ByLanguage", "Method", "Pipeline", "RankerOf"),
    "method.rankers": ("Chain", "Fusion", "GraphRanker", "PositionRanker"),
    "report": ("explain",),
    "select": ("Budget",),
    "method.summary": ("Summary", "SummaryPart", "SummarySentence"),
    "text": ("Document", "Sentence"),
    "training": ("train", "train_encoder"),
}
_MODULES = {name: module for module, names in _NAMES.items() for name in names}

if not TYPE_CHECKING:
    __all__ = sorted(_MODULES)

    def __getattr__(name: str) -> Any:
        if name == "__version__":
            return import_module("importlib.metadata").version("graphsum")
        if name not in _MODULES:
            raise AttributeError(f"module 'graphsum' has no attribute {name!r}")
        globals()[name] = getattr(import_module(f".{_MODULES[name]}", __name__), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*globals(), *_MODULES})
