"""`auto` shortlists, and an encoder reads only the shortlist. It answers a question by meaning. Neural."""

from dataclasses import replace

from graphsum import ByLanguage, Chain, GraphRanker, Pipeline
from graphsum.embed import Transformer
from graphsum.rank import Centrality

from ..sentence import SentenceGraph
from .auto import AUTO


def _refined(lexical: Pipeline, scorer: Centrality, keep: float) -> Pipeline:
    semantic = GraphRanker(SentenceGraph(), Transformer(), scorer)
    chain = Chain(lexical.ranker, semantic, lexical.selector, keep, coarse_weight=1.0, fine_weight=0.5, answers=30)
    return replace(lexical, ranker=chain)


_SPACED = _refined(AUTO.pipeline_for("en"), Centrality(), keep=3.0)
_UNSPACED = _refined(AUTO.pipeline_for("zh"), Centrality(lambda1=0.5), keep=6.0)

HYBRID = ByLanguage(_SPACED, dict.fromkeys(AUTO.languages, _UNSPACED))
