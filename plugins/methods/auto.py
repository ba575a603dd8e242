"""The default: fast, with no model, for any language and length."""

from graphsum import ByLanguage, GraphRanker, Pipeline
from graphsum.rank import Centrality, Opening
from graphsum.select import Coverage

from ..term import TermGraph

SPACED = Pipeline(GraphRanker(TermGraph(), priors=(Opening(2, 150),)), Coverage(0.15, 3), trim=True)
UNSPACED = Pipeline(
    GraphRanker(TermGraph(), scorer=Centrality(0.3, 1), priors=(Opening(4, 100),)),
    Coverage(0.3, 10),
    trim=True,
)
AUTO = ByLanguage(SPACED, {"zh": UNSPACED})
