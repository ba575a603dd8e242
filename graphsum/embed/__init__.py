"""Sentence encoders and node embedders. None of them imports torch until it runs."""

from .cache import vector_cache
from .closed_form import ClosedFormEmbedder
from .gnn import GnnEmbedder
from .protocols import Embedder, Encoder
from .pyg import PygEmbedder
from .tfidf import Tfidf
from .transformer import Transformer
from .word2vec import Word2VecEmbedder

__all__ = [
    "ClosedFormEmbedder",
    "Embedder",
    "Encoder",
    "GnnEmbedder",
    "PygEmbedder",
    "Tfidf",
    "Transformer",
    "Word2VecEmbedder",
    "vector_cache",
]
