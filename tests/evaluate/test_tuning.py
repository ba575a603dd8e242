import pytest

from graphsum import Budget, load_method, recipes
from graphsum.embed import ClosedFormEmbedder
from graphsum.errors import SettingError
from graphsum.evaluate import evaluate, tune

ONE = Budget(sentences=1)
BACKWARD = {"encoder": "tfidf", "lambda1": 3.0}


def test_the_best_trial_is_the_method_returned(labelled):
    tuning = tune(labelled, "pacsum", {"lambda1": [5, 0]}, settings=BACKWARD, budget=ONE)
    assert [trial.settings for trial in tuning.trials] == [{"lambda1": 0}, {}, {"lambda1": 5}]
    reloaded = recipes.loads(recipes.dumps(tuning.method))
    assert evaluate(labelled, {"tuned": reloaded}, budget=ONE).f1("tuned").mean() == tuning.trials[0].score == 1


def test_other_languages_keep_their_settings(labelled):
    tuned = tune(labelled, "pacsum", {"lambda1": [0]}, settings=BACKWARD, budget=ONE).method
    assert tuned.pipeline_for("zh") == load_method("pacsum", BACKWARD).pipeline_for("zh")
    assert tuned.pipeline_for("en").ranker.scorer.lambda1 == 0


def test_each_graph_is_embedded_once(labelled, monkeypatch):
    graphs, embed = [], ClosedFormEmbedder.embed
    monkeypatch.setattr(ClosedFormEmbedder, "embed", lambda self, graph: graphs.append(graph) or embed(self, graph))
    tuning = tune(labelled[:1], "hge", settings={"encoder": "tfidf", "embedder": "closed-form"})
    assert len(tuning.trials) == 46
    assert len(graphs) == 2  # the document, and its opening in the warm-up


def test_the_default_grid_has_what_the_method_uses_and_is_not_set(labelled):
    trials = tune(labelled[:1], "c2f-far", settings={"encoder": "tfidf", "alpha": 0.4}).trials
    assert {name for trial in trials for name in trial.settings} == {"lambda1", "granularity"}


@pytest.mark.parametrize(
    ("method", "grid", "options", "message"),
    [
        ("lead", None, {}, "--vary"),
        ("pacsum", {"lambda": [0]}, {}, "did you mean"),
        ("pacsum", {"beta": [0, 7]}, {}, "beta must be"),
        ("pacsum", {"lambda1": range(100), "lambda2": range(100)}, {}, "10,000 combinations"),
        ("pacsum", None, {"metrics": ["bleu"]}, "unknown metric"),
    ],
)
def test_refusals_come_before_the_data_is_read(method, grid, options, message):
    with pytest.raises(SettingError, match=message):
        tune("missing.jsonl", method, grid, **options)


def test_a_graph_is_embedded_again_when_its_node_features_change(labelled):
    seen = []

    class Reading:
        def embed(self, graph):
            seen.append(graph.vectors)
            return graph.vectors

    tune(labelled[:1], "hge", {"pooling": ["mean", "cls"]}, settings={"embedder": Reading()}, jobs=1)
    assert len(seen) == 4  # each pooling, on the document and in the warm-up


def test_trials_that_would_all_be_the_same_are_refused(labelled):
    with pytest.raises(SettingError, match="no effect on documents in en"):
        tune(labelled, "auto", {"zh.lambda1": [0, 1]})
    with pytest.raises(SettingError, match="there is no embedder"):
        tune(labelled, "auto", {"graph_weight": [0, 1]})
