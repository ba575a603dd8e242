"""HGE (Lin et al. 2022): word-sentence graph vectors joined to BERT's, for Chinese. Neural."""

from graphsum import ByLanguage, GraphRanker, Pipeline
from graphsum.embed import PygEmbedder, Transformer
from graphsum.rank import Centrality

from ..word_sentence import WordSentenceGraph
from .pacsum import CHINESE_BERT

_ENGLISH = GraphRanker(
    WordSentenceGraph(), Transformer(), Centrality(lambda1=0.5, beta=0.0), PygEmbedder(), graph_weight=0.4
)
_CHINESE = GraphRanker(
    WordSentenceGraph(keywords=None), CHINESE_BERT, Centrality(lambda1=0.3), PygEmbedder(), graph_weight=0.4
)

HGE = ByLanguage(Pipeline(_ENGLISH), {"zh": Pipeline(_CHINESE)})
