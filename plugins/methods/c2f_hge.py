"""Both papers crossed: C2F-FAR's blocks, ranked on HGE's joined vectors. Neural."""

from graphsum import ByLanguage, GraphRanker, Pipeline
from graphsum.embed import PygEmbedder, Transformer

from ..block import BlockGraph
from ..coarse_to_fine import CoarseToFine
from ..word_sentence import WordSentenceGraph
from .pacsum import CHINESE_BERT


def _crossed(encoder: Transformer, words: WordSentenceGraph, scorer: CoarseToFine) -> Pipeline:
    return Pipeline(GraphRanker(BlockGraph(), encoder, scorer, PygEmbedder(), words, graph_weight=0.15))


C2F_HGE = ByLanguage(
    _crossed(Transformer(), WordSentenceGraph(), CoarseToFine(lambda1=0.5)),
    {"zh": _crossed(CHINESE_BERT, WordSentenceGraph(keywords=None), CoarseToFine(lambda1=0.0))},
)
