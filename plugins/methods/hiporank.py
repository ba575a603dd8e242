"""HipoRank (Dong et al. 2021): centrality toward section boundaries, for papers. Neural."""

from graphsum import GraphRanker, Pipeline
from graphsum.embed import Transformer

from ..hierarchy import Hierarchy
from ..section import SectionGraph

HIPORANK = Pipeline(GraphRanker(SectionGraph(), Transformer(), Hierarchy()))
