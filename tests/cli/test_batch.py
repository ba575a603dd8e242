import json
import os
import pty
import subprocess
import sys
import termios

import pytest

TEXT = "The council met on Monday. The council agreed to build a bridge. The bridge will open in May."


@pytest.fixture
def corpus(tmp_path):
    path = tmp_path / "in.jsonl"
    path.write_text(json.dumps({"id": "a", "text": TEXT}) + "\n")
    return path


def test_a_line_is_the_json_of_summarize_with_an_id(cli, corpus, tmp_path):
    options = ("--words", 8, "--query", "When does it open?", "--clauses")
    done = cli("batch", corpus, "-o", tmp_path / "out.jsonl", *options)
    single = json.loads(cli("summarize", "--format", "json", *options, stdin=TEXT).stdout)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "1 summarized, 0 failed.\n")
    assert json.loads((tmp_path / "out.jsonl").read_text()) == {"id": "a", **single}


def test_bad_records_are_lines_and_a_repeat_has_the_same_status(cli, corpus, tmp_path):
    corpus.write_text('{"id": "a"}\n\n{broken\n{"text": "It rained."}\n')
    runs = [cli("batch", corpus, "-o", tmp_path / "out.jsonl") for _ in range(2)]
    lines = [json.loads(line) for line in (tmp_path / "out.jsonl").read_text().splitlines()]
    assert [(line["id"], line.get("error", "")[:7]) for line in lines] == [
        ("a", "line 1:"),
        (2, "line 3:"),
        (3, ""),
    ]
    assert [(run.returncode, run.stderr[:22]) for run in runs] == [(3, "1 summarized, 2 failed")] * 2


def test_a_spreadsheet_with_named_columns_under_an_ascii_locale(cli, tmp_path):
    content = "新闻列表;\r\n序号;稿件\r\n007;市议会周一开会，同意修建一座新桥。新桥将于明年五月通车。\r\n"
    (tmp_path / "in.csv").write_bytes(content.encode("gb18030"))
    options = ("--text-field", "稿件", "--id-field", "序号", "-m", "lead", "--sentences", 1)
    line = json.loads(cli("batch", tmp_path / "in.csv", *options, env={"LC_ALL": "C"}).stdout)
    assert (line["id"], line["summary"]) == ("007", "市议会周一开会，同意修建一座新桥。")


def test_a_folder(cli, tmp_path):
    (tmp_path / "sub").mkdir()
    for name in ("b.TXT", "a.md", "sub/c.txt", "broken.pdf", "photo.png", ".hidden.txt"):
        (tmp_path / name).write_text(TEXT)
    os.mkfifo(tmp_path / "pipe.txt")
    done = cli("batch", tmp_path)
    lines = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(line["id"], "error" in line) for line in lines] == [
        ("a.md", False),
        ("b.TXT", False),
        ("broken.pdf", True),
        ("sub/c.txt", False),
    ]
    assert done.stderr.startswith("3 summarized, 1 failed, 2 left out")


def test_odd_characters_are_escaped_and_come_back(cli, corpus):
    name = "a\x1b[2J\x9b\u2028\u202e\ud83d"
    corpus.write_text(json.dumps({"id": name, "text": "Half an emoji \ud83d is here."}))
    output = cli("batch", corpus).stdout
    assert output.isascii()
    assert (json.loads(output)["id"], json.loads(output)["summary"]) == (
        name,
        "Half an emoji \ud83d is here.",
    )


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--method", "leed"], "unknown method"),
        (["--text-field", "story"], "no field 'story'"),
        (["--id-field", "url"], "no field 'url'"),
        (["--language", "?"], "language"),
        (["--jobs", "0"], "--jobs"),
        (["--tokens", "9", "--tokenizer", "in.jsonl"], "cannot load the tokenizer"),
        (["-o", "absent/out.jsonl"], "cannot write absent/out.jsonl"),
    ],
)
def test_a_mistake_in_the_command_is_one_line_and_blocks_no_later_run(cli, corpus, tmp_path, options, cause):
    done = cli("batch", corpus, "-o", "out.jsonl", *options, cwd=tmp_path)
    (message,) = done.stderr.splitlines()
    assert (done.returncode in (1, 2), cause in message) == (True, True)
    assert cli("batch", corpus, "-o", "out.jsonl", cwd=tmp_path).returncode == 0


def test_a_terminal_shows_progress(corpus, tmp_path):
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 100))
    command = [sys.executable, "-m", "graphsum", "batch", corpus, "-o", tmp_path / "out.jsonl"]
    subprocess.run(command, stderr=terminal, check=True)
    assert b"0/1" in os.read(screen, 10_000)
    os.close(screen)
    os.close(terminal)


def test_appending_to_the_input_is_refused(corpus):
    before = corpus.read_bytes()
    with corpus.open("ab") as output:
        done = subprocess.run([sys.executable, "-m", "graphsum", "batch", corpus], stdout=output)
    assert (done.returncode, corpus.read_bytes()) == (1, before)
