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
