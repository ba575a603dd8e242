"""The best quality: `auto` shortlists, and an encoder reads only the shortlist. Neural."""

from dataclasses import replace

from graphsum import ByLanguage, Chain, GraphRanker, Pipeline
from graphsum.embed import Transformer
from graphsum.rank import Centrality

from ..sentence import SentenceGraph
from .auto import AUTO


def _refined(lexical: Pipeline, scorer: Centrality, keep: float, fine_weight: float) -> Pipeline:
    semantic = GraphRanker(SentenceGraph(), Transformer(), scorer)
    return replace(lexical, ranker=Chain(lexical.ranker, semantic, lexical.selector, keep, 1.0, fine_weight))


_SPACED = _refined(AUTO.pipeline_for("en"), Centrality(), keep=3.0, fine_weight=1.0)
_UNSPACED = _refined(AUTO.pipeline_for("zh"), Centrality(lambda1=0.5), keep=4.0, fine_weight=1.0)

HYBRID = ByLanguage(_SPACED, dict.fromkeys(AUTO.languages, _UNSPACED))
