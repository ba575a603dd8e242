import json
import shutil

import pytest

from graphsum.errors import InputError, SettingError
from graphsum.evaluate import BadRecord, Reading, read_examples
from graphsum.evaluate.tokens import cnewsum_tokens


def write_lines(path, *records):
    lines = (line if isinstance(line, str) else json.dumps(line, ensure_ascii=False) for line in records)
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return path


def dataset_of(path):
    return Reading().open(path)[0].dataset.name


@pytest.fixture
def formats(shared):
    return shared / "data" / "formats"


@pytest.mark.parametrize(
    ("path", "dataset", "count"),
    [
        ("ttnews/val.jsonl", "ttnews", 10),
        ("billsum/us_train_data.jsonl", "billsum", 10),
        ("arxiv/val.txt", "arxiv", 5),
        ("pubmed/val.txt", "pubmed", 5),
        ("govreport", "govreport", 2),
        ("govreport/crs/R44688.json", "govreport", 1),
    ],
)
def test_real_files_are_recognized_and_lose_their_markup(formats, path, dataset, count):
    examples = list(read_examples(formats / path))
    assert (dataset_of(formats / path), len(examples)) == (dataset, count)
    for example in examples:
        assert len(example.document) > 1
        for marker in ("<Paragraph>", "<S>", "</S>"):
            assert marker not in example.document.text + example.references[0]


def test_papers_keep_their_own_sentences_and_sections(formats):
    record = json.loads((formats / "arxiv/val.txt").read_text().splitlines()[0])
    example = next(read_examples(formats / "arxiv/val.txt"))
    titles = [section.title for section in example.document.sections]
    assert (example.id, titles) == (record["article_id"], record["section_names"])
    assert [text for text in example.document.sentence_texts if text not in titles] == record["article_text"]
    assert example.references[0].count("\n") == len(record["abstract_text"]) - 1


def test_a_paper_with_empty_sections_uses_its_article_text():
    record = {
        "article_text": ["a b ."],
        "abstract_text": ["<S> a </S>"],
        "sections": [[""]],
        "section_names": [""],
    }
    (example,) = read_examples([record])
    assert (example.document.text, example.references) == ("a b .", ("a",))


def test_unlabelled_ttnews_is_named_line_by_line(formats):
    bad = list(read_examples(formats / "ttnews/test.jsonl"))
    assert [record.place for record in bad] == [f"line {number}" for number in range(1, 11)]
    assert "empty" in bad[0].cause


@pytest.mark.parametrize("wrap", [lambda records: {"data": records}, lambda records: records])
def test_the_common_copy_of_ttnews(tmp_path, wrap):
    path = write_lines(tmp_path / "a.json", wrap([{"title": "今天下雨", "content": "北京<Paragraph>今天下雨。"}]))
    (example,) = read_examples(path)
    assert (dataset_of(path), example.document.text, example.references) == (
        "ttnews",
        "北京 今天下雨。",
        ("今天下雨",),
    )


def test_cnewsum_loses_its_word_gaps_and_keeps_its_tokens(tmp_path):
    article = ["北京 今天 下雨 ， 2019 年 最大 。", "游客 在 New York 等待 。"]
    summary = "北京 下雨 。” 5 人 等待"
    path = write_lines(
        tmp_path / "test.simple.label.jsonl", {"id": 0, "article": article, "summary": summary, "label": [0]}
    )
    (example,) = read_examples(path)
    assert (dataset_of(path), example.id) == ("cnewsum", 0)
    assert example.document.sentence_texts == ["北京今天下雨， 2019年最大。", "游客在New York等待。"]
    assert cnewsum_tokens(example.references[0]) == cnewsum_tokens(summary)


def test_education(tmp_path):
    text = "summary{{学校开学了}}\r\ntext{{![图](http://a.example/b.png)[学校](http://a.example)今天开学。学生很高兴。}}\r\n"
    (tmp_path / "1.txt").write_bytes(text.encode())
    (tmp_path / "2.txt").write_text("no fields")
    (tmp_path / ".DS_Store").write_bytes(b"\0")
    example, bad = read_examples(tmp_path)
    assert (example.id, example.document.text, example.references) == (
        "1.txt",
        "学校今天开学。学生很高兴。",
        ("学校开学了",),
    )
    assert bad.place == "2.txt"


def test_gao_reports_lose_the_letter_and_the_recommendations():
    def section(title, text, **rest):
        return {"section_title": title, "paragraphs": [text], **rest}

    report = {
        "highlight": [section("What GAO Found", "Tanks leak."), section("What GAO Recommends", "Mend them.")],
        "report": [section("Letter", "Dear Senator.", subsections=[section("Tanks", "Many  tanks leak.")])],
    }
    (example,) = read_examples([report])
    assert (example.document.sentence_texts, example.references) == (
        ["Tanks", "Many tanks leak."],
        ("Tanks leak.",),
    )


def test_govreport_splits(formats, tmp_path):
    for agency in ("crs", "gao"):
        shutil.copytree(formats / "govreport" / agency, tmp_path / agency, copy_function=shutil.copyfile)
        (tmp_path / agency).chmod(0o755)
    (tmp_path / "split_ids").mkdir()
    lists = {"crs_test": "R44688\nR1\n", "gao_test": "", "crs_valid": "", "gao_valid": "GAO-03-529T\r\n"}
    for name, ids in lists.items():
        (tmp_path / "split_ids" / f"{name}.ids").write_text(ids)
    found, missing = read_examples(tmp_path)
    assert (found.id, missing.place) == ("R44688", "crs/R1.json")
    assert [example.id for example in read_examples(tmp_path, Reading(split="valid"))] == ["GAO-03-529T"]
    with pytest.raises(InputError, match=r"crs_train\.ids"):
        read_examples(tmp_path, Reading(split="train"))


def test_every_bad_record_is_named_with_its_line(tmp_path):
    good = {"text": "Owls hunt.", "summary": "Owls."}
    faults = [
        "{broken",
        {"text": "Owls."},
        {**good, "text": " "},
        {**good, "summary": None},
        {**good, "summary": 7},
    ]
    read = list(read_examples(write_lines(tmp_path / "a.jsonl", good, "", *faults, good)))
    assert [record.place for record in read if isinstance(record, BadRecord)] == [f"line {n}" for n in range(3, 8)]
    assert [read[0].id, read[-1].id] == [1, 7]


def test_a_record_of_the_wrong_shape_is_a_bad_record():
    (bad,) = read_examples([{"abstract_text": ["a"]}])
    assert "lacks 'article_text'" in bad.cause


def test_csv_with_field_options(tmp_path):
    path = write_lines(tmp_path / "a.csv", "Key;Story;Gist", "k;Owls hunt. Bees hum.;Owls hunt. Bees too.")
    (example,) = read_examples(path, Reading(text_field="story", summary_field="gist", id_field="key"))
    assert (example.id, len(example.document), example.references) == ("k", 2, ("Owls hunt.\nBees too.",))


def test_a_list_is_several_references_unless_joined():
    records = [{"text": "Owls hunt.", "summary": ["Owls.", "Birds."]}]
    assert next(read_examples(records)).references == ("Owls.", "Birds.")
    assert next(read_examples(records, Reading(join_references=True))).references == ("Owls.\nBirds.",)


def test_a_named_dataset_also_reads_the_general_fields():
    for name in ("ttnews", "cnewsum", "education", "GovReport", "billsum", "arxiv", "pubmed"):
        (example,) = read_examples([{"text": "Owls hunt.", "summary": "Owls."}], Reading(name))
        assert example.references == ("Owls.",)
    with pytest.raises(SettingError, match="did you mean 'ttnews'"):
        read_examples([], Reading("tnews"))


def test_reading_streams():
    def endless():
        while True:
            yield {"text": "Owls hunt.", "summary": "Owls."}

    assert next(read_examples(endless())).id == 1
