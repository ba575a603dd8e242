"""A method before and after its training."""

from collections.abc import Iterable
from dataclasses import replace

from graphsum.errors import require
from graphsum.graph import GraphBuilder
from graphsum.learn.weights import Weights
from graphsum.method.learnt import Learnt
from graphsum.method.pipeline import ByLanguage, Method, Pipeline
from graphsum.recipes.settings import settings_of
from graphsum.select import Coverage

# Learnt mention rates need no discount, and tell when little that is wanted is left.
_LEARNT_COVERAGE = {"focus": 0.3, "overhead": 6.0, "expected": 1.0, "cohesion": 0.0, "enough": 0.25}


def untrained(method: Method, graph: GraphBuilder) -> Method:
    """`method`, with a `Learnt` around each of its rankers. It summarizes as before."""
    is_trained = any(isinstance(setting.value, Learnt) for setting in settings_of(method))
    require(not is_trained, "that method is trained already; train on all the examples together")
    if isinstance(method, ByLanguage):
        routes = {code: untrained(each, graph) for code, each in method.languages.items()}
        return ByLanguage(untrained(method.default, graph), routes)
    require(isinstance(method, Pipeline), "only a Pipeline or a ByLanguage can be trained")
    assert isinstance(method, Pipeline)
    return replace(method, ranker=Learnt(method.ranker, graph))


def learnt_of(pipeline: Pipeline) -> Learnt:
    assert isinstance(pipeline.ranker, Learnt)
    return pipeline.ranker


def trained(student: Method, others: Method, languages: Iterable[str], is_trusted: bool, weights: Weights) -> Method:
    """Documents in any other language go to `others`. A network that is not trusted is kept, and changes nothing."""

    def route(pipeline: Pipeline) -> Pipeline:
        ranker, selector = replace(learnt_of(pipeline), weights=weights, trust=float(is_trusted)), pipeline.selector
        if is_trusted and isinstance(selector, Coverage):
            selector = replace(selector, **_LEARNT_COVERAGE)
        return replace(pipeline, ranker=ranker, selector=selector)

    return ByLanguage(others, {code: route(student.pipeline_for(code)) for code in sorted(languages)})
