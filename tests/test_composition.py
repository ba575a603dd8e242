"""Hybrid rankers, routing, settings and recipes."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pytest

import graphsum
from graphsum import (
    Budget,
    ByLanguage,
    Chain,
    Document,
    Fusion,
    GraphRanker,
    GraphsumError,
    Pipeline,
    PositionRanker,
    RankerOf,
    load_method,
    recipes,
    registry,
)
from graphsum.embed import Tfidf
from graphsum.rank import Centrality, PageRank
from graphsum.recipes.settings import parse_value
from graphsum_plugins.sentence import SentenceGraph
from graphsum_plugins.word_sentence import WordSentenceGraph

CENTRAL = GraphRanker(SentenceGraph())


def indices(text, ranker, count=3):
    return [sentence.index for sentence in graphsum.summarize(text, Pipeline(ranker), sentences=count).sentences]


@pytest.mark.parametrize("by", ["score", "rank"])
def test_fusion_weights_move_between_the_rankers(english, by):
    rankers = (CENTRAL, PositionRanker())
    assert indices(english, Fusion(rankers, (1, 0), by)) == indices(english, CENTRAL)
    assert indices(english, Fusion(rankers, (0, 1), by)) == indices(english, PositionRanker())
    assert indices(english, CENTRAL) != indices(english, PositionRanker())


def test_a_chains_fine_ranker_sees_only_the_shortlist(english):
    seen = []

    class Watched:
        def encode(self, documents):
            seen.extend(documents[0].sentence_texts)
            return Tfidf().encode(documents)

    chain = Chain(PositionRanker(), GraphRanker(SentenceGraph(), Watched()), keep=4)
    summary = graphsum.summarize(english, Pipeline(chain), sentences=2)
    assert seen == summary.trace.prose.sentence_texts[:8]
    assert summary.text == graphsum.summarize(Document.from_sentences(seen), Pipeline(CENTRAL), sentences=2).text


def test_a_mixed_corpus_is_routed_document_by_document(english, chinese):
    documents = [Document.from_text(text) for text in (chinese, english, chinese)]
    routed = ByLanguage(load_method("textrank"), {"zh-CN": load_method("lead")})
    expected = [
        graphsum.summarize(document, method, sentences=2)
        for document, method in zip(documents, ["lead", "textrank", "lead"], strict=True)
    ]
    assert routed.summarize(documents, Budget(sentences=2)) == expected


@pytest.mark.parametrize("name", sorted(registry.entries("method")))
def test_every_method_round_trips_through_its_recipe(name):
    assert recipes.loads(recipes.dumps(load_method(name))) == load_method(name)


VERSION_1 = """
version = 1
type = "by-language"
default = "lead"

[languages.zh.ranker]
type = "fusion"
by = "rank"
rankers = ["auto", { graph = { type = "word-sentence", keywords = "none" }, scorer = "pagerank" }]

[settings]
zh.damping = 0.5
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_version_1_recipe_equals_the_same_in_python(tmp_path, encoding):
    (tmp_path / "mine.toml").write_text(VERSION_1, encoding=encoding, newline="\r\n")
    words = GraphRanker(WordSentenceGraph(keywords=None), scorer=PageRank(0.5))
    fused = Fusion((RankerOf(load_method("auto")), words), by="rank")
    assert load_method(tmp_path / "mine.toml") == ByLanguage(load_method("lead"), {"zh": Pipeline(fused)})


@pytest.mark.parametrize(
    ("recipe", "message"),
    [
        ('method = "auto"', "no format version"),
        ('version = 2\nmethod = "auto"', "upgrade graphsum"),
        ("version = 1\n[ranker", "not valid TOML"),
        (
            'version = 1\n[ranker]\ngraph = "sentence"\nscorrer = "pagerank"',
            "did you mean 'scorer'.*embedder, encoder",
        ),
        ('version = 1\n[ranker]\ngraph = "os:system"', "unknown graph.*block, document, section"),
        ("version = 1\n[ranker]", "lacks the key 'graph'"),
        ("version = 1\nranker = 3", "must be the name"),
        ('version = 1\nmethod = "pacsum"\n[settings]\nbeta = "high"', "beta must be a number"),
        ('version = 1\nmethod = "pacsum"\n[settings]\nbeta = 7', "beta must be from 0 to 1"),
        ('version = 1\nmethod = "pacsum"\n[settings]\npooling = "max"', "cls, mean"),
    ],
)
def test_a_bad_recipe_says_what_to_change(recipe, message):
    with pytest.raises(GraphsumError, match=message):
        recipes.loads(recipe)


def test_a_short_name_sets_every_language_and_a_longer_one_just_its_own():
    def lambdas(changes):
        method = load_method("pacsum", {"scorer": Centrality(), **changes})
        return [method.pipeline_for(language).ranker.scorer.lambda1 for language in ("en", "zh")]

    assert lambdas({"lambda1": np.float64(-2)}) == [-2, -2]
    assert lambdas({"zh.lambda1": -2}) == [1, -2]
    assert lambdas({"default.scorer.lambda1": -2}) == [-2, 1]


def test_an_ambiguous_name_lists_the_choices_and_each_works():
    with pytest.raises(GraphsumError, match=r"ambiguous.*priors\.opening\.strength.*priors\.novelty\.strength"):
        load_method("auto", {"strength": 0})
    method = load_method("auto", {"opening.strength": 0})
    assert [method.pipeline_for(language).ranker.priors[1].strength for language in ("en", "zh")] == [0, 0]


def test_command_line_values():
    typed = ["0.5", ".5", "3", "False", "none", "org/model-v1.5", '["sentence", "word"]']
    assert list(map(parse_value, typed)) == [
        0.5,
        0.5,
        3,
        False,
        "none",
        "org/model-v1.5",
        ["sentence", "word"],
    ]


def scores(text, method, **changes):
    return graphsum.summarize(text, load_method(method, changes)).trace.ranking.scores.tolist()


ROUTED = ByLanguage(load_method("auto"), {"zh": Pipeline(Fusion((RankerOf(load_method("auto")), CENTRAL)))})


@pytest.mark.parametrize(("name", "reaches_english"), [("lambda1", True), ("zh.lambda1", False)])
def test_a_setting_reaches_every_ranker_of_a_fused_route(english, chinese, name, reaches_english):
    changed = load_method(ROUTED, {name: -3})
    borrowed, central = changed.pipeline_for("zh").ranker.rankers
    assert borrowed.method.pipeline_for("zh").ranker.scorer.lambda1 == central.scorer.lambda1 == -3
    assert scores(chinese, changed) != scores(chinese, ROUTED)
    assert (scores(english, changed) != scores(english, ROUTED)) == reaches_english


@pytest.mark.parametrize(
    ("method", "changes", "cause"),
    [
        ("auto", {"graph_weight": 0.2}, "there is no embedder"),
        ("hge", {"graph_weight": 0.2, "embedder": "none"}, "there is no embedder"),
        ("hge", {"word_word": False, "word_window": 3}, "word_word is false"),
        ("pacsum", {"lambda1": 0, "scorer": "pagerank"}, "a later setting replaces its part"),
        (ROUTED, {"rankers.focus": 1}, "only the ranker of that method runs"),
        (ROUTED, {"zh.ja.lambda1": 1}, "no document takes that route"),
    ],
)
def test_a_setting_with_no_effect_is_refused_with_the_reason(method, changes, cause):
    with pytest.raises(GraphsumError, match=f"has no effect: {cause}"):
        load_method(method, changes)


def test_a_stored_recipe_with_such_a_setting_still_opens():
    with pytest.warns(graphsum.GraphsumWarning, match="no embedder"):
        assert recipes.loads('version = 1\nmethod = "auto"\nsettings.graph_weight = 0.2')


class Random:
    """An encoder, or an embedder."""

    def __init__(self, seed):
        self.seed = seed

    def embed(self, graph):
        return np.random.default_rng(self.seed).random((graph.nodes["sentence"], 4)) ** 4

    def encode(self, documents):
        return [np.random.default_rng(self.seed).random((len(document), 4)) ** 4 for document in documents]


@pytest.mark.parametrize("scorer", ["centrality", "pagerank"])
@pytest.mark.parametrize("graph", [*sorted(registry.entries("graph")), {"type": "sentence", "similarity": "overlap"}])
@pytest.mark.parametrize("source", ["encoder", "embedder"])
def test_vectors_that_were_asked_for_count_on_every_graph(english, source, graph, scorer):
    text = english.replace("\n\n", "\n\nA heading\n\n")
    first, second = (scores(text, "lexrank", graph=graph, scorer=scorer, **{source: Random(seed)}) for seed in (1, 2))
    assert not np.allclose(first, second)


def test_recipes_nest_with_settings_of_their_own(tmp_path):
    (tmp_path / "parts").mkdir()
    (tmp_path / "parts" / "inner.toml").write_text('version = 1\nmethod = "pacsum"\nsettings = { beta = 0.5 }')
    (tmp_path / "outer.toml").write_text(
        """version = 1
        type = "by-language"
        languages.zh = { method = "hge", settings = { graph_weight = 0.1 } }
        default.ranker = { type = "fusion", rankers = ["parts/inner.toml", { method = "auto", settings.lambda1 = 0 }] }
        """
    )
    method = load_method(tmp_path / "outer.toml")
    assert method.pipeline_for("zh") == load_method("hge", {"graph_weight": 0.1}).pipeline_for("zh")
    fused = [each.method for each in method.pipeline_for("en").ranker.rankers]
    assert fused == [load_method("pacsum", {"beta": 0.5}), load_method("auto", {"lambda1": 0})]


def test_a_recipe_that_names_itself_is_refused(tmp_path):
    for name, other in ("ab", "ba"):
        (tmp_path / f"{name}.toml").write_text(f'version = 1\nmethod = "{other}.toml"')
    with pytest.raises(graphsum.GraphsumError, match="names itself"):
        load_method(tmp_path / "a.toml")


type Side = Literal["left", "right"]


@dataclass(frozen=True)
class Sided:
    side: Side = "left"
    other: Side | None = None
    many: tuple[Side, ...] = ()


@pytest.mark.parametrize("name", ["side", "other"])
def test_a_setting_is_checked_through_a_type_alias(name):
    method = graphsum.Pipeline(graphsum.GraphRanker(Sided()))
    assert getattr(graphsum.load_method(method, {name: "right"}).ranker.graph, name) == "right"
    with pytest.raises(graphsum.GraphsumError, match="left"):
        graphsum.load_method(method, {name: "up"})


def test_the_items_of_a_setting_are_checked_through_a_type_alias():
    with pytest.raises(graphsum.GraphsumError, match="left"):
        graphsum.load_method(graphsum.Pipeline(graphsum.GraphRanker(Sided())), {"many": ["right", "up"]})
