"""C2F-FAR (Liang et al. 2022): semantic blocks, then sentences, for long documents. Neural."""

from graphsum import GraphRanker, Pipeline
from graphsum.embed import Transformer

from ..block import BlockGraph
from ..coarse_to_fine import CoarseToFine

C2F_FAR = Pipeline(GraphRanker(BlockGraph(symbol_discount=2.5), Transformer(), CoarseToFine(lambda1=None)))
