import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import graphsum
from graphsum import Budget, Document
from graphsum.graph import Graph
from graphsum.rank import Ranking
from graphsum.select import Coverage, Facets, Top, filling
from graphsum.select.clauses import is_balanced


def chosen(selector, texts, scores, graph=None, **length):
    document = Document.from_sentences(texts)
    return selector.select(document, Ranking(np.array(scores, float), graph=graph), Budget(**length).limit(document))


def test_top_skips_or_stops_at_a_sentence_that_does_not_fit():
    sentences = ["One two three.", "One two three four five.", "Six seven."]
    assert chosen(Top(), sentences, [3, 2, 1], words=5) == [0, 2]
    assert chosen(Top(skip=False), sentences, [3, 2, 1], words=5) == [0]


@given(seed=st.integers(0, 500), size=st.integers(1, 4), alpha=st.sampled_from([0.5, 1.0, 2.0]))
def test_facets_equals_enumeration(seed, size, alpha):
    generator = np.random.default_rng(seed)
    rows, scores = generator.random((12, 5)) ** 4, 1 + generator.random(12)

    def value(subset):
        mean = rows[list(subset)].mean(0)
        return rows.max(0) @ mean / np.linalg.norm(mean) * (scores[list(subset)] ** alpha).sum()

    expected = max(itertools.combinations(np.argsort(-scores)[: 2 * size], size), key=value)
    sentences = [f"Sentence {number}." for number in range(12)]
    found = chosen(Facets(alpha), sentences, scores, Graph({"sentence": 12}, vectors=rows), sentences=size)
    assert sorted(found) == sorted(expected)


RIVER = [
    "The river flooded the lower town on Monday night.",
    "On Monday night the river flooded the whole lower town.",
    "Volunteers filled sandbags at the school until dawn.",
]


def test_coverage_prefers_news_to_a_near_repeat():
    assert chosen(Top(), RIVER, [3, 2.9, 1], sentences=2) == [0, 1]
    assert chosen(Coverage(), RIVER, [3, 2.9, 1], sentences=2)[1] == 2
    assert len(chosen(Coverage(), RIVER, [3, 2.9, 1], words=100)) == 2
    assert len(chosen(Coverage(), RIVER, [3, 2.9, 1], sentences=3)) == 3


def test_cohesion_breaks_a_near_tie_for_the_neighbour_of_a_chosen_sentence():
    sentences = ["Owls hunt mice.", "Bakers knead dough.", "Rivers flood valleys.", "Sailors mend nets."]
    assert chosen(Coverage(cohesion=0), sentences, [3, 1, 0.5, 1.02], sentences=2) == [0, 3]
    assert chosen(Coverage(), sentences, [3, 1, 0.5, 1.02], sentences=2) == [0, 1]


def test_following_only_the_contenders_of_a_long_text_chooses_nearly_the_same(records, monkeypatch):
    document = Document.from_text(" ".join(record["text"] for record in records("govreport")[:8]))
    expected = set(graphsum.summarize(document, words=300).sentences)
    monkeypatch.setattr(filling, "_CONTENDERS", len(document) // 4)
    assert len(expected & set(graphsum.summarize(document, words=300).sentences)) >= 0.8 * len(expected)


@pytest.mark.parametrize(
    "flawed",
    [
        "However, the bridge over the river stayed closed to all traffic.",
        "and the bridge over the river stayed closed to all traffic; or",
        "The bridge over the river can be closed by the following steps.",
        "Scroll down for video of the bridge over the river and traffic.",
    ],
)
def test_coverage_does_not_open_with_what_reads_badly(flawed):
    sentences = ["Schools reopened a week after the storm had passed.", flawed]
    assert chosen(Coverage(), sentences, [1, 1.2], sentences=1) == [0]
    sentences[1] = "The bridge over the river stayed closed to all traffic."
    assert chosen(Coverage(), sentences, [1, 1.2], sentences=1) == [1]


NEWS = (
    "记者了解到，经过三年施工，青河大桥今天正式通车，两岸通行时间缩短一半，居民称“出行方便了，生意也好了”。"
    "青河大桥全长两公里。大桥通车后，渡船停运。"
)


def test_clauses_give_the_best_run_of_a_long_sentence():
    (sentence,) = graphsum.summarize(NEWS, "lead", chars=24, settings={"clauses": True}).sentences
    assert "青河大桥今天正式通车" in sentence.text
    assert (sentence.cut, NEWS[sentence.start : sentence.end]) == (True, sentence.text)


def test_clauses_do_not_stop_before_the_main_one(chinese):
    summary = graphsum.summarize(chinese, chars=30, settings={"clauses": True})
    assert summary.text == "历时三年的老城区海绵化改造工程近日全部完工"


@pytest.mark.parametrize("chars", range(5, 50, 3))
@pytest.mark.parametrize("clauses", [True, False])
def test_a_cut_leaves_no_comma_or_open_quote(chars, clauses):
    text = graphsum.summarize(NEWS.partition("。")[0] + "。", chars=chars, settings={"clauses": clauses}).text
    assert 0 < len(text) <= chars
    assert is_balanced(text) and text == text.strip("，")


def test_a_cut_falls_at_a_clause_and_else_at_a_word():
    text = "After three years of work, the bridge opened to traffic today."
    assert graphsum.summarize(text, words=8).text == "After three years of work"
    assert graphsum.summarize(text, chars=15).text == "After three"
    assert graphsum.summarize(text, chars=15).sentences[0].cut


def test_chinese_and_japanese_are_not_cut_inside_a_word():
    assert graphsum.summarize("台北市政府今天宣布兴建新的大桥。", chars=8).text == "台北市政府今天"
    assert graphsum.summarize("東京都は四日、多摩川に新しい橋を架けると発表した。", chars=12).text == "東京都は四日"
