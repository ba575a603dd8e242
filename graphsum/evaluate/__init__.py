"""Data set readers, ROUGE, BERTScore, significance and tuning."""

from .bertscore import BertScore
from .example import Example
from .oracle import oracle_labels
from .results import Evaluation
from .rouge import Rouge
from .run import evaluate
from .source import BadRecord, Reading, read_examples
from .tuning import Tuning, tune

__all__ = [
    "BadRecord",
    "BertScore",
    "Evaluation",
    "Example",
    "Reading",
    "Rouge",
    "Tuning",
    "evaluate",
    "oracle_labels",
    "read_examples",
    "tune",
]
