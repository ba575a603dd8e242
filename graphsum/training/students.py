"""A method before and after its training."""

from collections.abc import Mapping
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


def trained(student: Method, base: Method, trusted: Mapping[str, bool], weights: Weights) -> Method:
    """A route for each language of `trusted`. Where the network is not trusted it is kept, and changes nothing."""

    def route(language: str) -> Pipeline:
        pipeline, usual = student.pipeline_for(language), base.pipeline_for(language).selector
        ranker, selector = replace(learnt_of(pipeline), weights=weights), pipeline.selector
        if not trusted[language]:
            return replace(pipeline, ranker=replace(ranker, trust=0.0))
        if isinstance(selector, Coverage) and isinstance(usual, Coverage):
            # What the user has set stays.
            unset = {
                name: value
                for name, value in _LEARNT_COVERAGE.items()
                if getattr(selector, name) == getattr(usual, name)
            }
            selector = replace(selector, **unset)
        return replace(pipeline, ranker=ranker, selector=selector)

    return ByLanguage(_unwrapped(student), {code: route(code) for code in sorted(trusted)})


def _unwrapped(student: Method) -> Method:
    if isinstance(student, ByLanguage):
        return ByLanguage(
            _unwrapped(student.default), {code: _unwrapped(each) for code, each in student.languages.items()}
        )
    assert isinstance(student, Pipeline)
    return replace(student, ranker=learnt_of(student).base)
