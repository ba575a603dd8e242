import numpy as np
import pytest

from graphsum.errors import ModelError, SettingError
from graphsum.evaluate import BertScore, evaluate

MODEL = "sentence-transformers/all-MiniLM-L6-v2"
CANDIDATES = [
    "Owls hunt mice at night.",
    "The bakery opens early.\nBread sells fast.",
    "Rivers flood. " * 300,
]
REFERENCES = ["At night, owls catch rodents.", "Bakers knead dough before dawn."]


@pytest.fixture(scope="module")
def metric():
    metric = BertScore(MODEL, layer=4)
    try:
        metric.score(["a"], ["a"])
    except ModelError as error:
        pytest.skip(str(error))
    return metric


@pytest.mark.parametrize("references", [REFERENCES[:1], REFERENCES])
def test_agrees_with_the_bert_score_package(metric, references):
    import bert_score

    expected = bert_score.score(CANDIDATES, [references] * len(CANDIDATES), model_type=MODEL, num_layers=4)
    assert np.array(metric.score(CANDIDATES, references)) == pytest.approx(np.array(expected).T, abs=1e-5)


def test_an_empty_summary_scores_zero(metric):
    assert metric.score([""], REFERENCES) == [(0, 0, 0)]


def test_in_an_evaluation(metric, labelled):
    evaluation = evaluate(labelled[:2], "oracle", bertscore=metric)
    assert evaluation["lead"].scores["bertscore"].f1 < evaluation["oracle"].scores["bertscore"].f1 == pytest.approx(1)
    assert f"bertscore:{MODEL}@L4" in evaluation.signature


def test_an_unknown_model_needs_a_layer_that_it_has(metric):
    with pytest.raises(SettingError, match="--bertscore-layer"):
        BertScore(MODEL)
    with pytest.raises(SettingError, match="has 6 layers"):
        BertScore(MODEL, layer=7).score(["a"], ["a"])
