import gzip
import json
from dataclasses import dataclass, field
from itertools import islice, repeat

import pandas as pd
import pytest

import graphsum
from graphsum.corpus import summarize_many
from graphsum.errors import InputError, ModelError, SettingError

TEXT = "The council met on Monday. The council agreed to build a bridge. The bridge will open in May."


@dataclass
class Fussy:
    """A method that notes its calls, and fails on one word."""

    error: Exception
    calls: list = field(default_factory=list)

    def summarize(self, documents, budget, query=None):
        self.calls.append(len(documents))
        if any("poison" in document.text for document in documents):
            raise self.error
        return graphsum.load_method("lead").summarize(documents, budget, query)


def test_workers_give_what_summarize_gives(write_corpus, tmp_path):
    path = write_corpus(tmp_path / "in.jsonl", 200)
    records = [json.loads(line) for line in path.read_text().splitlines()]
    results = list(summarize_many(path, words=30, query="rain", jobs=2))
    assert [result.id for result in results] == [record["id"] for record in records]
    assert results.pop(7).error.startswith("line 8: the field 'text' holds null")
    del records[7]
    for result, record in zip(results, records, strict=True):
        assert result.summary == graphsum.summarize(record["text"], words=30, query="rain")
        assert result.summary.document.text == record["text"]


def test_every_kind_of_item(tmp_path):
    (tmp_path / "a.txt").write_text(TEXT)
    items = [TEXT, {"ID": "x", "Body": TEXT}, graphsum.Document.from_text(TEXT), tmp_path / "a.txt", None, ""]
    results = list(summarize_many(items, "lead", sentences=1))
    assert [result.id for result in results] == [1, "x", 3, str(tmp_path / "a.txt"), 5, 6]
    assert {result.summary.text for result in results[:4]} == {"The council met on Monday."}
    assert results[4].to_dict().keys() == {"id", "error"}
    assert results[5].to_dict()["summary"] == ""


@pytest.mark.parametrize(
    ("index", "ids"),
    [
        (None, [0, 1]),
        (["b", "a"], ["b", "a"]),
        (pd.array([7, 7], dtype="Int64"), [7, 7]),
        ([0.5, float("nan")], ["0.5", "nan"]),
        (pd.to_datetime(["2024-05-01", "2024-05-02"]), ["2024-05-01 00:00:00", "2024-05-02 00:00:00"]),
        (pd.MultiIndex.from_tuples([("a", 1), ("a", 2)]), ["('a', 1)", "('a', 2)"]),
    ],
)
def test_the_index_of_a_series_gives_the_ids(index, ids):
    good, missing = summarize_many(pd.Series([TEXT, None], index=index), "lead", sentences=1)
    assert [json.loads(json.dumps(result.to_dict()))["id"] for result in (good, missing)] == ids
    assert good.summary.text == "The council met on Monday."
    assert missing.error.startswith("record 2: ")


def test_a_named_id_field_comes_before_the_index():
    records = pd.Series([{"key": "x", "text": TEXT}], index=[5])
    assert [result.id for result in summarize_many(records, id_field="key")] == ["x"]


def test_an_endless_source_streams():
    assert [result.id for result in islice(summarize_many(repeat(TEXT), jobs=1), 3)] == [1, 2, 3]


def test_documents_reach_the_method_together():
    method = Fussy(ValueError())
    assert len(list(summarize_many([TEXT] * 50, method))) == 50
    assert method.calls == [50]


def test_a_document_that_breaks_the_method_fails_alone():
    results = summarize_many([TEXT, "It is poison.", TEXT], Fussy(ZeroDivisionError("no")))
    assert [r.error for r in results] == [
        None,
        "record 2: cannot be summarized (ZeroDivisionError: no)",
        None,
    ]


@pytest.mark.parametrize("error", [ModelError("no model"), MemoryError()])
def test_a_fault_of_the_set_up_stops_the_run(error):
    with pytest.raises(type(error)):
        list(summarize_many([TEXT, "It is poison."], Fussy(error)))


def test_mistakes_in_the_call_are_raised_at_once(tmp_path):
    with pytest.raises(SettingError, match="unknown method"):
        summarize_many([TEXT], "leed")
    with pytest.raises(SettingError, match="gives its keys"):
        summarize_many({"text": [TEXT]})
    with pytest.raises(InputError, match="check the path"):
        summarize_many(tmp_path / "absent.jsonl")
    with pytest.raises(InputError, match="holds no text"):
        summarize_many(tmp_path)


def test_a_cut_off_download_gives_its_records_and_then_an_error(tmp_path):
    line = json.dumps({"text": TEXT, "padding": "x" * 100_000}) + "\n"
    (tmp_path / "in.gz").write_bytes(gzip.compress(line.encode() * 40)[:-500])
    *good, last = summarize_many(tmp_path / "in.gz")
    assert len(good) > 30
    assert all(result.summary for result in good)
    assert "damaged gzip" in last.error
