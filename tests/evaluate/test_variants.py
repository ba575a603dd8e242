import csv
import io
import json
import statistics
import subprocess
import sys

import pytest

from graphsum import Budget, load_method
from graphsum.embed import Word2VecEmbedder
from graphsum.errors import SettingError
from graphsum.evaluate import evaluate, tune

ONE = Budget(sentences=1)
NOISY = {
    "encoder": "tfidf",
    "embedder": "word2vec",
    "graph_weight": 1.0,
    "lambda1": 1.0,
    "epochs": 1,
    "walks_per_node": 1,
}
CHINESE = {"text": "今天下雨。地铁五号线下月开通。全长三十二公里。", "summary": "今天下雨。地铁五号线下月开通。"}


def f1(evaluation, row):
    return evaluation[row].scores["rouge1"].f1


def test_each_variant_scores_as_that_method_alone(labelled):
    grid = {"lambda1": [0, 5], "beta": [None, 0.3]}
    study = evaluate(labelled, ["pacsum", "oracle", "lead"], settings={"encoder": "tfidf"}, vary=grid, budget=ONE)
    names = [f"pacsum lambda1={lambda1} beta={beta}" for lambda1 in (0, 5) for beta in ("none", 0.3)]
    assert study.systems == ("lead", *names, "oracle")
    for name, lambda1 in ((names[0], 0), (names[2], 5)):
        alone = load_method("pacsum", {"encoder": "tfidf", "lambda1": lambda1, "beta": None})
        assert f1(study, name) == f1(evaluate(labelled, {"alone": alone}, budget=ONE), "alone")
    assert f1(study, names[0]) > f1(study, names[2])


def test_a_row_is_the_mean_and_spread_of_its_seeds(labelled):
    study = evaluate(labelled, ["hge", "textrank"], settings={**NOISY, "seed": 4}, seeds=3, budget=ONE)
    alone = [f1(evaluate(labelled, "hge", settings={**NOISY, "seed": seed}, budget=ONE), "hge") for seed in (4, 5, 6)]
    estimate = study["hge"].scores["rouge1"]
    assert (estimate.f1, estimate.spread) == pytest.approx((statistics.mean(alone), statistics.stdev(alone)))
    assert estimate.spread > 0 and f"± {100 * estimate.spread:.2f}" in str(study)
    assert [(row.seeds, row.scores["rouge1"].spread) for row in (study["lead"],)] == [(1, None)]
    assert [each["seed"] for each in study.per_document() if each["id"] == "d0"][:4] == [None, 4, 5, 6]


def test_variants_that_share_a_graph_embed_it_once_for_each_seed(labelled, monkeypatch):
    calls, embed = [], Word2VecEmbedder.embed
    monkeypatch.setattr(Word2VecEmbedder, "embed", lambda self, graph: calls.append(self.seed) or embed(self, graph))
    settings = {"encoder": "tfidf", "embedder": "word2vec"}
    study = evaluate(labelled[:1], "hge", settings=settings, vary={"graph_weight": [0.1, 0.9]}, seeds=2)
    assert sorted(calls) == [0, 0, 1, 1]  # the document, and its opening in the warm-up
    assert [row.reuses_vectors for row in study.rows.values()] == [False, False, True]


def test_the_baseline_is_a_row_or_a_method(labelled):
    options = {"settings": {"encoder": "tfidf"}, "vary": {"lambda1": [0, 5]}, "budget": ONE}
    study = evaluate(labelled, "pacsum", baseline="pacsum lambda1=0", **options)
    assert study["pacsum lambda1=0"].scores["rouge1"].p_value is None
    assert study["lead"].scores["rouge1"].p_value == study.compare("lead", "pacsum lambda1=0")["rouge1"][1]
    assert "↓" in str(study) and "below pacsum lambda1=0" in str(study)
    assert evaluate(labelled, baseline="oracle", budget=ONE)["lead"].scores["rouge1"].p_value < 0.01
    added = evaluate(labelled, "pacsum", baseline="pacsum", **options)
    assert f1(added, "pacsum") == f1(evaluate(labelled, "pacsum", settings={"encoder": "tfidf"}, budget=ONE), "pacsum")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"vary": {"lamda1": [0]}}, "did you mean"),
        ({"vary": {"graph_weight": [0, 1]}}, "there is no embedder"),
        ({"vary": {"lambda1": 0}}, "a list of values"),
        ({"vary": {"lambda1": [0]}, "settings": {"lambda1": 1}}, "both set and varied"),
        ({"seeds": 0}, "seeds must be"),
        ({"baseline": "autp"}, "unknown baseline"),
    ],
)
def test_mistakes_are_refused_before_the_data_is_read(options, message):
    with pytest.raises(SettingError, match=message):
        evaluate("missing.jsonl", "auto", **options)


def test_each_language_has_its_length_and_its_scores(labelled):
    budget = Budget(words=5, languages={"zh": Budget(sentences=2)})
    mixed = evaluate([*labelled, CHINESE], "oracle", budget=budget)
    assert f1(mixed.languages["zh"], "lead") == 1
    assert f1(mixed.languages["en"], "oracle") == f1(evaluate(labelled, "oracle", budget=Budget(words=5)), "oracle")
    assert [each["language"] for each in mixed.per_document()][-3:] == ["en", "zh", "zh"]
    assert "In zh (1)" in str(mixed) and "length:5-words,zh-2-sentences" in mixed.signature
    assert json.loads(mixed.format("json"))["languages"]["en"]["documents"] == 20


def test_csv_has_every_figure_and_no_formula(labelled):
    study = evaluate([*labelled, CHINESE], {'=cmd, "x"': "oracle"}, budget=ONE)
    rows = list(csv.DictReader(io.StringIO(study.format("csv"))))
    assert [(row["method"], row["language"]) for row in rows[:4]] == [
        (name, language) for language in ("all", "en") for name in ("lead", '\'=cmd, "x"')
    ]
    assert float(rows[1]["rouge1"]) == pytest.approx(f1(study, '=cmd, "x"'), abs=1e-6)


def test_latex_keeps_a_name_as_text(labelled):
    lines = evaluate(labelled, {r"[a]_b & \input{c} 5%": "oracle"}, budget=ONE).format("latex").splitlines()
    body = [line for line in lines if line and not line.startswith("%")]
    assert body[0] == r"\begin{tabular}{lrrrrr}" and "".join(body).isascii()
    assert body[5].startswith(r"{[}a{]}\_b \& \textbackslash{}input\{c\} 5\% & 100.00$^\uparrow$ & ")


def test_a_setting_is_kept_when_its_part_is_varied(labelled, monkeypatch):
    epochs, embed = [], Word2VecEmbedder.embed
    monkeypatch.setattr(Word2VecEmbedder, "embed", lambda self, graph: epochs.append(self.epochs) or embed(self, graph))
    fixed, grid = {"encoder": "tfidf", "epochs": 7}, {"embedder": ["word2vec", "closed-form"]}
    evaluate(labelled[:1], "hge", settings=fixed, vary=grid)
    tune(labelled[:1], "hge", grid, settings=fixed)
    assert epochs == [7] * 4
    with pytest.raises(SettingError, match="a later setting replaces its part"):
        load_method("hge", {"epochs": 7, "embedder": "word2vec"})


@pytest.mark.parametrize(("count", "told"), [(1, "Length: 1 sentence."), (11, "Length: 11 sentences.")])
def test_the_protocol_tells_the_length_in_plain_words(count, told):
    assert told in str(evaluate([CHINESE], ["lead"], budget=Budget(sentences=count)))


def test_the_segmenter_is_loaded_before_the_clock_runs():
    program = f"""
import sys, graphsum.evaluate.scoring as scoring
from graphsum.evaluate import evaluate
scoring.perf_counter = lambda: print("rjieba" in sys.modules) or 0
evaluate([{CHINESE!a}], ["lead"], jobs=1)
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True).split() == ["True", "True"]
