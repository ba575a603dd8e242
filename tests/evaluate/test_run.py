import json
from statistics import mean

import pytest

import graphsum
from graphsum import Budget
from graphsum.embed import Transformer
from graphsum.errors import InputError, ModelError
from graphsum.evaluate import Rouge, evaluate

ONE = Budget(sentences=1)


def test_means_are_those_of_summarizing_and_scoring_one_by_one(records):
    news = records("ttnews")
    evaluation = evaluate(news, ["auto", "textrank"], dataset="ttnews")
    assert evaluation.systems == ("lead", "auto", "textrank")
    for method in evaluation.systems:
        texts = [graphsum.summarize(record["text"], method, sentences=1).text for record in news]
        scores = [Rouge().score(text, record["summary"]) for text, record in zip(texts, news, strict=True)]
        estimate = evaluation[method].scores["rouge2"]
        assert estimate.f1 == pytest.approx(mean(score["rouge2"].f1 for score in scores))
        assert estimate.interval[0] < estimate.f1 < estimate.interval[1]
        assert evaluation[method].words == pytest.approx(mean(map(graphsum.text.count_words, texts)))


def test_workers_give_the_same_scores(records):
    alone, shared = (evaluate(records("chinanews"), "auto", dataset="ttnews", jobs=jobs) for jobs in (1, 2))
    assert list(alone.per_document()) == list(shared.per_document())


def test_the_paired_test_and_the_table(labelled):
    evaluation = evaluate(labelled, "oracle", budget=ONE)
    assert evaluation["oracle"].scores["rouge1"].p_value < 0.01
    assert evaluation["lead"].scores["rouge1"].p_value is None
    assert evaluation.compare("oracle", "lead")["rouge1"] == (
        1,
        evaluation["oracle"].scores["rouge1"].p_value,
    )
    assert "100.00↑ [100.0, 100.0]" in str(evaluation)
    assert "docs:20|length:1-sentences|rouge:1.5.5|tokens:auto|stem:yes" in str(evaluation)


def test_given_options_beat_the_protocol(labelled):
    assert "length:1-sentences|rouge:1.5.5|tokens:cnewsum|stem:no" in evaluate(labelled, dataset="cnewsum").signature
    changed = evaluate(labelled, dataset="cnewsum", budget=Budget(words=9), rouge=Rouge("word"), limit=3)
    assert "docs:3|length:9-words|rouge:1.5.5|tokens:word" in changed.signature


def test_saved_summaries_by_id(labelled, tmp_path):
    path = tmp_path / "theirs.jsonl"
    saved = [
        {"id": "d0", "error": "failed"},
        *({"id": r["id"], "summary": r["summary"]} for r in labelled[:0:-1]),
    ]
    path.write_text("".join(json.dumps(record) + "\n" for record in saved))
    evaluation = evaluate(labelled, [], summaries=[path])
    assert (evaluation[str(path)].scores["rougeL"].f1, evaluation[str(path)].seconds) == (1, None)
    assert [record.place for record in evaluation.bad_records] == ["record 1"]


def test_saved_lines_must_match_the_records_in_number(labelled, tmp_path):
    path = tmp_path / "theirs.txt"
    path.write_bytes("".join(record["summary"] + "\r\n" for record in labelled).encode("utf-16"))
    assert evaluate(labelled, [], summaries=[path], limit=5)[str(path)].scores["rouge1"].f1 == 1
    for data in (labelled[1:], labelled * 2):
        with pytest.raises(InputError, match="has 20 summaries for"):
            evaluate(data, [], summaries=[path])


def test_nothing_to_score_is_an_error():
    with pytest.raises(InputError, match="holds no records"):
        evaluate([])
    with pytest.raises(InputError, match="record 1: no field 'summary'"):
        evaluate([{"text": "Owls hunt."}])


def test_methods_share_their_encoder_and_the_time_says_so(labelled, monkeypatch):
    encoded, run = [], Transformer._run
    monkeypatch.setattr(
        Transformer, "_run", lambda self, model, texts: encoded.extend(texts) or run(self, model, texts)
    )
    try:
        evaluation = evaluate(labelled, ["pacsum", "c2f-far", "auto"])
    except ModelError as error:
        pytest.skip(str(error))
    assert len(encoded) == len(set(encoded)) > 0
    assert [row.reuses_vectors for row in evaluation.rows.values()] == [False, False, True, False]
    assert "†" in str(evaluation)
