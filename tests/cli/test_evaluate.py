import json

import pytest

RECORD = {
    "text": "Rain fell. Owls hunt mice at night. Owls hunt often.",
    "summary": "Owls hunt mice at night.",
}


@pytest.fixture
def data(tmp_path):
    path = tmp_path / "data.jsonl"
    path.write_text(f"{json.dumps(RECORD)}\n" * 8)
    return path


def test_json_and_per_document_scores(cli, data, tmp_path):
    scores = tmp_path / "scores.jsonl"
    methods = ["-m", "oracle", "-m", "pacsum", "-m", "lead", "--set", "encoder=tfidf"]
    done = cli("evaluate", data, *methods, "--sentences", 1, "--format", "json", "--per-document", scores)
    result = json.loads(done.stdout)
    assert (done.returncode, done.stderr, result["documents"]) == (0, "", 8)
    assert [result["methods"][name]["rouge1"]["f1"] for name in ("lead", "oracle")] == [0, 1]
    assert result["signature"].endswith("|set:encoder=tfidf")
    rows = [json.loads(line) for line in scores.read_text().splitlines()]
    assert (len(rows), rows[1]["method"], rows[1]["summary"]) == (24, "oracle", RECORD["summary"])


def test_bad_records_are_named_and_counted(cli, data):
    data.write_text(data.read_text() + "{broken\n")
    done = cli("evaluate", data, "--format", "markdown")
    assert (done.returncode, done.stderr.startswith("Left out line 9: not valid JSON")) == (3, True)
    assert done.stdout.startswith("| Method | ROUGE-1 |") and "Bad records left out: 1." in done.stdout


def test_the_output_of_batch_scores_as_the_method_does(cli, shared, tmp_path):
    data, saved = shared / "data" / "cnndm.jsonl", tmp_path / "out.jsonl"
    assert cli("batch", data, "-o", saved, "--words", 65).returncode == 0
    done = cli("evaluate", data, "-m", "auto", "--summaries", saved, "--words", 65, "--format", "json")
    rows = json.loads(done.stdout)["methods"]
    assert rows["auto"]["rougeLsum"] == rows[str(saved)]["rougeLsum"]


def test_two_files_of_lines(cli, shared):
    folder = shared / "data" / "ttnews-lead"
    done = cli("evaluate", "references.txt", "--references-only", "--summaries", "lead.txt", cwd=folder)
    assert done.stdout.splitlines()[1].split()[1:5:3] == ["32.71", "20.99"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.jsonl"], "cannot read missing.jsonl"),
        (["data.jsonl", "--dataset", "cnn"], "unknown data set"),
        (["data.jsonl", "--set", "lamda1=0"], "did you mean 'lambda1'"),
        (["data.jsonl", "--summary-field", "gist"], "no field 'gist'"),
        (["data.jsonl", "-o", "data.jsonl"], "is also an input"),
        (["data.jsonl", "--per-document", "nowhere/scores.jsonl"], "folder does not exist"),
    ],
)
def test_mistakes_give_one_line(cli, data, arguments, message):
    done = cli("evaluate", *arguments, cwd=data.parent)
    assert done.returncode and message in done.stderr and done.stderr.count("\n") == 1


@pytest.mark.parametrize("methods", [("auto", "textrank"), ("textrank", "auto")])
def test_a_setting_goes_to_the_method_that_has_it_in_any_order(cli, data, methods):
    text = "Owls hunt mice at night. Owls hunt voles in the long grass by the river. Mice and voles hide from owls."
    data.write_text(json.dumps({**RECORD, "text": text}))

    def words(*settings):
        done = cli(
            "evaluate", data, "-m", methods[0], "-m", methods[1], "--sentences", 1, "--format", "json", *settings
        )
        return json.loads(done.stdout)["methods"]["auto"]["words"]

    assert words("--set", "wording.length=20") != words("--set", "wording.length=-20", "--set", "focus=10")


CHINESE = {"report": "市政府宣布地铁五号线下月开通。全长三十二公里。", "summary": "市政府宣布地铁五号线下月开通。"}


@pytest.mark.parametrize(
    ("record", "protocol"),
    [
        (CHINESE, "general (--dataset names"),
        ({"report": RECORD["text"], "summary": "Rain."}, "govreport (told by the fields; --dataset general overrides"),
        ({"document": RECORD["text"], "summary": "Rain."}, "general (if this is a copy of govreport, name it"),
        ({**RECORD, "title": "Owls"}, "general (if this is a copy of billsum, name it"),
        ({"article": RECORD["text"], "abstract": "Rain."}, "general (if this is a copy of pubmed or arxiv, name it"),
    ],
)
def test_the_table_names_its_protocol(cli, data, record, protocol):
    data.write_text(json.dumps(record))
    done = cli("evaluate", data, "--sentences", 1)
    assert f"Protocol: {protocol}" in done.stdout
    assert record is not CHINESE or done.stdout.splitlines()[1].split()[:2] == ["lead", "100.00"]


@pytest.mark.parametrize("option", [("--dataset", "govreport"), ("--rouge-tokens", "ascii")])
def test_tokens_that_would_drop_the_references_script_are_refused(cli, data, option):
    data.write_text(json.dumps(CHINESE))
    done = cli("evaluate", data, *option)
    assert (done.returncode, done.stdout) == (1, "") and "would drop the reference's script" in done.stderr


@pytest.mark.parametrize("option", ["--per-document", "-o"])
def test_no_file_of_an_input_folder_is_overwritten(cli, tmp_path, option):
    report = tmp_path / "crs" / "R1.json"
    report.parent.mkdir()
    content = json.dumps({"summary": ["Owls hunt."], "reports": {"paragraphs": [RECORD["text"]]}})
    report.write_text(content)
    done = cli("evaluate", tmp_path, option, report)
    assert (done.returncode, report.read_text()) == (1, content) and "is also an input" in done.stderr


@pytest.mark.parametrize(
    ("name", "opening"),
    [("a.CSV", "method,language,"), ("a.tex", "% Protocol"), ("a.md", "| Method"), ("a.json", "{"), ("a", "Method")],
)
def test_the_outputs_suffix_sets_its_format(cli, data, name, opening):
    study = ["--vary", "lambda1=0,1", "--seeds", 2, "--baseline", "auto lambda1=0"]
    assert cli("evaluate", data, *study, "-o", name, cwd=data.parent).returncode == 0
    assert (written := data.with_name(name).read_text()).startswith(opening) and "auto lambda1=1" in written


@pytest.mark.parametrize(
    "lengths", [("--chars", "zh=15", "--sentences", 2), ("--sentences", "zh=1,EN=2"), ("--sentences", "2,zh=1")]
)
def test_a_mixed_corpus_has_a_length_for_each_language(cli, data, lengths):
    data.write_text("\n".join(map(json.dumps, [RECORD, {"text": CHINESE["report"], "summary": CHINESE["summary"]}])))
    scores = json.loads(cli("evaluate", data, *lengths, "--format", "json").stdout)["languages"]
    assert [scores[code]["methods"]["lead"]["words"] for code in ("en", "zh")] == [7, 15]
    lines = cli("batch", data, "-m", "lead", *lengths).stdout.splitlines()
    assert [len(json.loads(line)["sentences"]) for line in lines] == [2, 1]
