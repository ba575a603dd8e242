import json
import pickle
from dataclasses import dataclass, replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from graphsum import (
    Chain,
    Document,
    GraphsumError,
    Pipeline,
    PositionRanker,
    RankerOf,
    load_method,
    summarize,
)
from graphsum.embed import Tfidf
from graphsum.graph import as_matrix
from graphsum.rank import DEBRIS, Ranking
from graphsum.report import explain, neighbours
from graphsum.select import Choice, Coverage, Top
from graphsum.text.joining import join_sentences

C2F = load_method("c2f-far", {"encoder": "tfidf"})
METHODS = {
    "auto": "auto",
    "lead": "lead",
    "textrank": "textrank",
    "c2f-far": C2F,
    "far": load_method("far", {"encoder": "tfidf"}),
    "hiporank": load_method("hiporank", {"encoder": "tfidf"}),
    "clauses": load_method("auto", {"clauses": True}),
}


def requested(explanation):
    (length,) = (length for length in explanation["lengths"] if length["budget"] is None)
    return length


def text_of(length, document):
    spans = sorted((pick["start"], pick["end"]) for pick in length["picks"])
    return join_sentences([document.text[start:end] for start, end in spans])


def reasons(summary):
    return [sentence["reason"] for sentence in explain(summary)["sentences"]]


@dataclass(frozen=True)
class Given:
    scores: tuple
    tiers: tuple = ()

    def rank(self, requests):
        return [Ranking(np.array(self.scores, dtype=float), np.array(self.tiers) if self.tiers else None)]


@pytest.mark.parametrize("method", METHODS.values(), ids=METHODS)
@pytest.mark.parametrize(
    ("language", "options"),
    [
        ("en", {}),
        ("en", {"words": 8}),
        ("en", {"ratio": 0.2, "query": "leaks"}),
        ("zh", {"chars": 30}),
        ("zh", {"tokens": 120, "count_tokens": len}),
    ],
)
def test_every_length_is_what_the_method_gives(samples, method, language, options):
    document = samples[language]
    summary = summarize(document, method, **options)
    explanation = explain(summary)
    assert text_of(requested(explanation), document) == explanation["summary"] == summary.text
    assert explanation["exact_lengths"]
    assert 3 < len(explanation["lengths"]) <= 25
    for length in explanation["lengths"]:
        if length["budget"]:
            fresh = summarize(document, method, query=options.get("query"), **length["budget"])
            assert text_of(length, document) == fresh.text


def test_longer_lengths_are_not_tried_once_the_text_has_nothing_new():
    totals = []

    class Counting(Top):
        def select(self, document, ranking, limit):
            totals.append(limit.total)
            return super().select(document, ranking, limit)

    summary = summarize("Pumps lift water. Tanks hold water. " * 200, Pipeline(PositionRanker(), Counting()))
    totals.clear()
    assert [len(length["picks"]) for length in explain(summary)["lengths"]] == [1, 2]
    assert totals == [1, 2, 3, 4]


def test_lengths_that_reuse_a_shortlist_are_flagged(samples):
    chain = Pipeline(Chain(RankerOf(load_method("auto")), PositionRanker()))
    assert not explain(summarize(samples["en"], chain))["exact_lengths"]
    assert not explain(summarize(samples["en"], Pipeline(RankerOf(chain))))["exact_lengths"]


def test_scores_and_parts_are_the_rankings(samples):
    summary = summarize(samples["en"], "pacsum", settings={"encoder": "tfidf"})
    sentences = explain(summary)["sentences"]
    for chosen in summary.sentences:
        sentence = sentences[chosen.index]
        assert sentence["score"] == pytest.approx(chosen.score, rel=1e-4)
        assert sum(sentence["parts"].values()) == pytest.approx(chosen.score, rel=1e-3)
        assert sentence["rank"] <= len(summary.sentences)
    assert sentences[0]["role"] == "heading"
    assert "score" not in sentences[0]


@pytest.mark.parametrize("stretch", [10_000, 16])
def test_neighbours_equal_those_of_the_full_matrix(samples, monkeypatch, stretch):
    monkeypatch.setattr(neighbours, "LONGEST_STRETCH", stretch)
    summary = summarize(samples["en"], "lead")
    vectors = as_matrix(Tfidf().encode([summary.trace.prose])[0]).toarray()
    indices, explanation = summary.trace.indices.tolist(), explain(summary)
    assert len(indices) % 16 == 0
    assert explanation["neighbours_by"] == "tfidf"
    for at, index in enumerate(indices):
        others = [other for other in range(len(indices)) if other != at and other // stretch == at // stretch]
        weights = {indices[other]: vectors[at] @ vectors[other] for other in others}
        best = [weight for weight in sorted(weights.values(), reverse=True)[:4] if weight > 0]
        found = explanation["sentences"][index]["neighbours"]
        assert [tie["weight"] for tie in found] == pytest.approx(best, rel=1e-4)
        assert [weights[tie["index"]] for tie in found] == pytest.approx(best)


def test_textranks_neighbours_are_its_edges(samples):
    summary = summarize(samples["en"], "textrank")
    explanation, network = explain(summary), summary.trace.ranking.graph.to_networkx()
    assert explanation["neighbours_by"] == "edges"
    for at, index in enumerate(summary.trace.indices):
        weights = sorted((edge["weight"] for edge in network[f"sentence:{at}"].values()), reverse=True)
        found = [tie["weight"] for tie in explanation["sentences"][index]["neighbours"]]
        assert found == pytest.approx(weights[:4], rel=1e-4)


def test_blocks_are_kept_and_dropped_only_where_the_method_filtered(samples):
    summary = summarize(samples["en"], C2F, sentences=2)
    explanation = explain(summary)
    blocks = explanation["blocks"]
    assert [block["kept"] for block in blocks] == summary.trace.ranking.graph.attributes["block"]["kept"].tolist()
    for sentence in explanation["sentences"]:
        if sentence["role"] == "prose":
            block = blocks[sentence["block"]]
            assert block["first"] <= sentence["index"] <= block["last"]
            assert (sentence["reason"] == "dropped_block") == (not block["kept"])
    for unfiltered in (summarize(samples["en"], "lead"), summarize(samples["en"], C2F, query="water")):
        found = explain(unfiltered)["blocks"]
        assert [block["first"] for block in found] == [block["first"] for block in blocks]
        assert {block["kept"] for block in found} == {None}


def test_keywords_are_words_of_the_text_and_not_stems(samples):
    for language, expected in (("en", {"water", "sewage", "city"}), ("zh", {"雨水", "管网"})):
        explanation = explain(summarize(samples[language]))
        found = {keyword["word"]: keyword["sentences"] for keyword in explanation["keywords"]}
        assert expected <= found.keys()
        for word, indices in found.items():
            assert any(word in explanation["sentences"][index]["text"].lower() for index in indices)


def test_each_way_of_being_left_out_is_named():
    document = Document.from_sentences(
        [
            "Pumps lift the water uphill.",
            "PUMPS lift the water uphill.",
            "This sentence about valves runs on for far more words than the whole summary may have.",
            "Tanks hold the water overnight.",
            "Meters count.",
            "Pipes.",
            "Drains.",
            "Photo.",
        ]
    )
    ranker = Given((8, 7, 6, 5, 4, 3, 9, 9), (0, 0, 0, 0, 0, 0, 1, DEBRIS))
    expected = ["chosen", "repeat", "too_long", "no_room", "chosen", "outranked", "filtered", "debris"]
    assert reasons(summarize(document, Pipeline(ranker, Top()), words=7)) == expected
    assert reasons(summarize(document.take(np.array([2])), "lead", words=4)) == ["cut"]


def test_a_sentence_that_coverage_skips_is_said_to_be_covered():
    document = Document.from_sentences(
        [
            "Pumps lift cold river water.",
            "Cold river water feeds pumps.",
            "Scroll down for video.",
            "Cold river water and pumps lift.",
            "Valves stop small leaks in old tanks.",
        ]
    )
    explanation = explain(summarize(document, Pipeline(Given((9, 3, 3, 3, 2)), Coverage(focus=0.5)), sentences=2))
    found = [sentence["reason"] for sentence in explanation["sentences"]]
    assert found[0::4] == ["chosen", "chosen"] and {found[1], found[3]} <= {"covered", "near_repeat"}
    assert [pick["new_terms"] for pick in requested(explanation)["picks"]] == [5, 6]
    everything = reasons(summarize(document, Pipeline(Given((9, 3, 3, 3, 2)), Coverage(focus=0.5)), words=99))
    assert everything == ["chosen", "near_repeat", "notice", "near_repeat", "chosen"]


def test_a_plugins_selector_gives_its_own_reasons_or_none():
    @dataclass
    class Picking:
        choice: list

        def select(self, document, ranking, limit):
            return self.choice

    document = Document.from_sentences(["Pumps lift water.", "Valves stop leaks.", "Tanks hold it.", "Pipes run."])
    choice = Choice([2])
    choice.refusals[0] = "too_wet"
    assert reasons(summarize(document, Pipeline(PositionRanker(), Picking([2]))))[:2] == ["passed_over"] * 2
    assert reasons(summarize(document, Pipeline(PositionRanker(), Picking(choice))))[:2] == ["too_wet", "passed_over"]


def test_a_trimmed_sentence_keeps_its_three_slices(monkeypatch):
    monkeypatch.setattr(
        "graphsum.method.reading.trimmed", lambda document: replace(document, starts=document.starts + 6)
    )
    document = Document.from_sentences(["😀𠮷 -- Pumps lift the water.", "TOWN: Tanks hold it."], "en")
    explanation = explain(summarize(document, Pipeline(PositionRanker(), trim=True), sentences=1))
    for length in explanation["lengths"]:
        assert length["picks"][0]["slice"] == ["😀𠮷 -- ", "Pumps lift the water.", ""]
    assert len(explanation["lengths"]) == 2


def test_several_documents_share_one_numbering(samples):
    summary = summarize([samples["zh"], samples["en"]], "lead", sentences=4)
    explanation = explain(summary)
    assert [source["name"] for source in explanation["sources"]] == [samples["zh"].name, samples["en"].name]
    chosen = [sentence for sentence in explanation["sentences"] if sentence["reason"] == "chosen"]
    assert [(each["source_index"], each["text"]) for each in chosen] == [
        (each.source_index, each.text) for each in summary.sentences
    ]
    for length in explanation["lengths"][:6]:
        fresh = summarize([samples["zh"], samples["en"]], "lead", **length["budget"] or {"sentences": 4})
        assert text_of(length, summary.document) == fresh.text


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("kind", [np.float32, np.float64])
def test_a_plugins_parts_become_json_numbers(kind):
    class Unbounded:
        def rank(self, requests):
            return [Ranking(np.ones(3, kind), parts={"odds": np.array([np.inf, np.nan, 0.5], kind)})]

    explanation = explain(summarize("Pumps lift. Tanks hold. Pipes leak.", Pipeline(Unbounded())))
    assert [sentence["parts"]["odds"] for sentence in explanation["sentences"]] == [1e30, 0, 0.5]
    assert explanation["method"][0] == {"kind": "ranker", "name": "Unbounded"}


def test_a_summary_without_its_trace_is_refused(samples):
    with pytest.raises(GraphsumError, match="summarize again"):
        explain(pickle.loads(pickle.dumps(summarize(samples["en"]))))


PIECES = [
    "Water flows. ",
    "the ",
    "雨水下渗。",
    "\n\n",
    "# Title\n",
    "| a | b |\n",
    "😀",
    "...",
    "pipes leak",
    "\x00",
]


@settings(max_examples=60)
@given(
    st.lists(st.sampled_from(PIECES), max_size=12).map("".join),
    st.sampled_from(list(METHODS)),
    st.sampled_from([{}, {"words": 1}, {"chars": 9}, {"ratio": 0.01}, {"sentences": 99}]),
)
def test_any_text_is_explained_as_json(text, method, length):
    summary = summarize(text, METHODS[method], **length)
    explanation = explain(summary)
    assert json.loads(json.dumps(explanation, allow_nan=False)) == explanation
    chosen = [each["index"] for each in explanation["sentences"] if each["reason"] in ("chosen", "cut")]
    assert chosen == [sentence.index for sentence in summary.sentences]
