import datasets
import pandas as pd
import pytest

import graphsum
from graphsum import Budget, GraphsumError
from graphsum.evaluate import Reading, evaluate, read_examples, tune

ONE = Budget(sentences=1)


def scored(data, **options):
    return list(evaluate(data, "auto", budget=ONE, **options).per_document())


@pytest.fixture
def splits(labelled):
    distinct = [{**each, "text": f"{each['text']} That was {each['id']}."} for each in labelled[:12]]
    parts = {"train": distinct, "validation": labelled[12:15], "test": labelled[15:]}
    return datasets.DatasetDict({name: datasets.Dataset.from_list(part) for name, part in parts.items()})


def test_every_container_gives_the_lists_result(labelled, tmp_path):
    frame, dataset = pd.DataFrame(labelled), datasets.Dataset.from_list(labelled)
    dataset.save_to_disk(tmp_path / "saved", num_shards=3)
    dataset.save_to_disk(tmp_path / "whole")
    (arrow,) = (tmp_path / "whole").glob("*.arrow")
    others = (dataset.with_format("pandas"), dataset.to_iterable_dataset(), datasets.DatasetDict(train=dataset))
    for data in (frame, frame.set_index("id"), dataset, *others, tmp_path / "saved", arrow):
        assert scored(data) == scored(labelled)


def test_a_frames_arrays_are_lists_and_its_gaps_bad_records(tmp_path):
    sections = [{"title": "Owls", "sentences": ["Owls hunt. They fly.", "Rain fell."]}]
    pd.DataFrame({"sections": [sections] * 2, "summary": [["Owls hunt.", "Rain."], None]}).to_parquet(tmp_path / "a")
    good, bad = read_examples(pd.read_parquet(tmp_path / "a"))
    assert (good.id, len(good.document), len(good.references)) == (0, 3, 2)
    assert bad.place == "record 2" and "is empty" in bad.cause


def test_each_job_takes_its_own_split(splits, tmp_path, monkeypatch):
    monkeypatch.setattr("graphsum.training.corpus._ENOUGH_HELD_OUT", 1)
    splits.save_to_disk(data := tmp_path / "saved")
    assert scored(splits) == scored(data)
    assert len(evaluate(data).documents) == 5
    assert len(evaluate(data, reading=Reading(split="train")).documents) == 12
    assert len(tune(data, "auto", {"lambda1": [0]}).evaluation.documents) == 3
    assert graphsum.train(data, budget=ONE, layers=0).documents == 12
    with pytest.raises(GraphsumError, match="did you mean 'test'"):
        evaluate(data, reading=Reading(split="tset"))


def test_what_cannot_be_read_names_the_cause(splits, labelled, tmp_path):
    splits["test"].save_to_disk(tmp_path / "saved")
    (arrow,) = (tmp_path / "saved").glob("*.arrow")
    arrow.write_bytes(arrow.read_bytes()[:-200])
    del splits["test"]
    for data, message in (
        (tmp_path / "saved", "damaged Arrow"),
        (splits, "no split 'test'"),
        (labelled[0], "in a list"),
    ):
        with pytest.raises(GraphsumError, match=message):
            evaluate(data)


def test_a_frames_ids_stay_as_they_were(labelled):
    frame = pd.DataFrame(labelled[:3]).assign(id=[7, None, 9])
    assert [each.id for each in read_examples(frame)] == [7, 2, 9]
    keyed = frame.assign(key=list("abc")).set_index("key")
    assert [each.id for each in read_examples(keyed, Reading(id_field="key"))] == list("abc")
