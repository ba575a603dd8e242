import csv
import json

from graphsum import Budget, load_method
from graphsum.evaluate import tune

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


def test_the_recipe_holds_only_the_changes_and_every_trial_is_written(cli, tmp_path):
    (tmp_path / "dev.jsonl").write_text(json.dumps(RECORD))
    (tmp_path / "mine.toml").write_text('version = 1\nmethod = "pacsum"')
    (tmp_path / "out").mkdir()
    fixed, grid = (
        {"scorer": "centrality", "lambda1": -9, "encoder": "tfidf"},
        {"lambda1": [-1, 2], "beta": ["none", 0.3]},
    )
    search = [f"--set={name}={value}" for name, value in fixed.items()] + ["--vary=lambda1=-1,2", "--vary=beta=none,.3"]
    files = ["-o", "out/tuned.toml", "--trials", "trials.csv"]
    assert cli("tune", "dev.jsonl", "-m", "mine.toml", *search, "--sentences", 1, *files, cwd=tmp_path).returncode == 0
    tuning = tune([RECORD], "pacsum", grid, settings=fixed, budget=Budget(sentences=1))
    assert len((tmp_path / "out/tuned.toml").read_text().splitlines()) < 25
    for language in ("en", "zh", "fr"):
        assert load_method(tmp_path / "out/tuned.toml").pipeline_for(language) == tuning.method.pipeline_for(language)
    rows = list(csv.reader((tmp_path / "trials.csv").read_text().splitlines()))
    assert (rows[0], rows[1], len(rows)) == (["lambda1", "beta", "score"], ["2", "none", "1.0"], 6)
    assert ["-1", "0.3"] in [row[:2] for row in rows]


def test_a_recipe_that_the_method_names_is_not_overwritten(cli, tmp_path):
    (tmp_path / "dev.jsonl").write_text(json.dumps(RECORD))
    (tmp_path / "a.toml").write_text(mine := 'version = 1\nmethod = "auto"')
    (tmp_path / "b.toml").write_text('version = 1\nmethod = "a.toml"')
    for command in ("tune", "evaluate", "summarize"):
        done = cli(command, "dev.jsonl", "-m", "b.toml", "-o", "a.toml", cwd=tmp_path)
        assert "is also an input" in done.stderr and (tmp_path / "a.toml").read_text() == mine
