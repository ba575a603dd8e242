"""PacSum (Zheng and Lapata 2019): directed centrality on sentence vectors. Neural."""

from graphsum import ByLanguage, GraphRanker, Pipeline
from graphsum.embed import Transformer
from graphsum.rank import Centrality

from ..sentence import SentenceGraph

CHINESE_BERT = Transformer("google-bert/bert-base-chinese")

PACSUM = ByLanguage(
    Pipeline(GraphRanker(SentenceGraph(), Transformer(), Centrality(lambda1=-0.5, lambda2=1.0, beta=0.3))),
    {"zh": Pipeline(GraphRanker(SentenceGraph(), CHINESE_BERT, Centrality(lambda1=-4.0, lambda2=1.0, beta=0.1)))},
)
