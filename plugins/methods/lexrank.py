"""LexRank (Erkan and Radev 2004): PageRank on tf-idf cosines above a threshold. No model."""

from graphsum import GraphRanker, Pipeline
from graphsum.rank import PageRank

from ..sentence import SentenceGraph

LEXRANK = Pipeline(GraphRanker(SentenceGraph(threshold=0.1), scorer=PageRank()))
