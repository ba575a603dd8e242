"""TextRank (Mihalcea and Tarau 2004): PageRank on word overlap. No model."""

from graphsum import GraphRanker, Pipeline
from graphsum.rank import PageRank

from ..sentence import SentenceGraph

TEXTRANK = Pipeline(GraphRanker(SentenceGraph(similarity="overlap"), scorer=PageRank()))
