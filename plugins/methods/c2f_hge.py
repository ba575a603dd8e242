"""Both papers crossed: C2F-FAR's blocks, ranked on HGE's joined vectors. Neural."""

from graphsum import ByLanguage, GraphRanker, Pipeline
from graphsum.embed import PygEmbedder, Transformer

from ..block import BlockGraph
from ..coarse_to_fine import CoarseToFine
from ..word_sentence import WordSentenceGraph
from .pacsum import CHINESE_BERT


def _crossed(encoder: Transformer, scorer: CoarseToFine) -> Pipeline:
    return Pipeline(GraphRanker(BlockGraph(), encoder, scorer, PygEmbedder(), WordSentenceGraph(), graph_weight=0.1))


C2F_HGE = ByLanguage(
    _crossed(Transformer(), CoarseToFine()),
    {"zh": _crossed(CHINESE_BERT, CoarseToFine(lambda1=0.0))},
)
