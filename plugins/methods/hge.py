"""HGE (Lin et al. 2022): word-sentence graph vectors joined to BERT's, for Chinese. Neural."""

from graphsum import ByLanguage, GraphRanker, Pipeline
from graphsum.embed import PygEmbedder, Transformer
from graphsum.rank import Centrality

from ..word_sentence import WordSentenceGraph
from .pacsum import CHINESE_BERT


def _hge(encoder: Transformer, scorer: Centrality) -> Pipeline:
    return Pipeline(GraphRanker(WordSentenceGraph(), encoder, scorer, PygEmbedder(), graph_weight=0.1))


HGE = ByLanguage(
    _hge(Transformer(), Centrality(lambda1=0.5, lambda2=1.0, beta=0.3)),
    {"zh": _hge(CHINESE_BERT, Centrality(lambda1=0.0, lambda2=1.0, beta=0.3))},
)
