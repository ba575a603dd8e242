"""FAR (Liang et al. 2021): the central sentences that together resemble the document. Neural."""

from graphsum import GraphRanker, Pipeline
from graphsum.embed import Transformer
from graphsum.rank import Centrality
from graphsum.select import Facets

from ..sentence import SentenceGraph

FAR = Pipeline(GraphRanker(SentenceGraph(), Transformer(), Centrality(lambda1=0.25, lambda2=1.0, beta=0.0)), Facets())
