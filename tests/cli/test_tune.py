import json

RECORD = {"text": "Rain fell. Owls hunt mice at night. Owls hunt often.", "summary": "Owls hunt often."}


def test_the_saved_recipe_is_a_method(cli, tmp_path):
    (tmp_path / "dev.jsonl").write_text(json.dumps(RECORD))
    search = ["--set", "encoder=tfidf", "--vary", "lambda1=-1,2", "--vary", "beta=none,.3", "--sentences", 1]
    done = cli("tune", "dev.jsonl", "-m", "pacsum", *search, "-o", "tuned.toml", cwd=tmp_path)
    assert done.returncode == 0
    assert done.stderr.splitlines()[1].split() == ["lambda1=2", "beta=none", "100.00"]
    summary = cli("summarize", "-m", tmp_path / "tuned.toml", "--sentences", 1, stdin=RECORD["text"])
    assert summary.stdout.strip() == RECORD["summary"]


def test_a_malformed_grid_gives_one_line(cli):
    done = cli("tune", "dev.jsonl", "--vary", "lambda1")
    assert done.returncode and "NAME=A,B,C" in done.stderr and done.stderr.count("\n") == 1
