"""The best quality: `auto` shortlists, and an encoder reads only the shortlist. Neural."""

from graphsum import Chain, GraphRanker, Pipeline, RankerOf
from graphsum.embed import Transformer
from graphsum.select import Coverage

from ..sentence import SentenceGraph
from .auto import AUTO

HYBRID = Pipeline(Chain(RankerOf(AUTO), GraphRanker(SentenceGraph(), Transformer()), Coverage()), Coverage())
