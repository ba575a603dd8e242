import json
import subprocess
import sys
from pathlib import Path

import pytest
from tokenizers import Tokenizer

import graphsum
from graphsum.embed.transformer import ENGLISH_MODEL

SAMPLES = Path(__file__).parents[2] / "samples"
ENGLISH, CHINESE = SAMPLES / "en.txt", SAMPLES / "zh.txt"


def test_a_file_and_standard_input_give_the_librarys_summary(cli, english):
    expected = graphsum.summarize(english, words=60).text + "\n"
    assert cli("summarize", ENGLISH, "--words", 60).stdout == expected
    assert cli("summarize", "--words", 60, stdin=english).stdout == expected


def test_json_has_exact_offsets_and_settings_apply(cli, chinese):
    settings = ["--set", "encoder=tfidf", "--set", "alpha=0.2"]
    printed = json.loads(cli("summarize", CHINESE, "-m", "c2f-far", *settings, "--format", "json").stdout)
    assert printed == graphsum.summarize(chinese, "c2f-far", settings={"encoder": "tfidf", "alpha": 0.2}).to_dict()
    assert [chinese[s["start"] : s["end"]] for s in printed["sentences"]] == [s["text"] for s in printed["sentences"]]


def test_json_can_carry_the_explanation(cli):
    printed = json.loads(cli("summarize", CHINESE, "--format", "json", "--explain").stdout)
    assert printed["explanation"] == graphsum.explain(graphsum.summarize(graphsum.Document.from_file(CHINESE)))


@pytest.mark.parametrize(("method", "path"), [("hge", CHINESE), ("c2f-far", ENGLISH)])
def test_the_papers_methods_run_quietly(cli, method, path):
    done = cli("summarize", path, "--method", method, "--sentences", 1)
    assert (done.returncode, done.stderr) == (0, "")
    assert len(done.stdout) > 10 and done.stdout.strip() in path.read_text(encoding="utf-8")


def test_several_files_name_their_sources(cli):
    lines = cli("summarize", ENGLISH, CHINESE, "-m", "lead", "--sentences", 2).stdout.splitlines()
    assert [line.rpartition(" [")[2] for line in lines] == [f"{ENGLISH}]", f"{CHINESE}]"]


def test_a_budget_in_a_models_tokens(cli):
    printed = cli("summarize", ENGLISH, "--tokens", 90, "--tokenizer", ENGLISH_MODEL).stdout
    tokenizer = Tokenizer.from_pretrained(ENGLISH_MODEL)
    tokenizer.no_padding()
    assert 60 < len(tokenizer.encode(printed, add_special_tokens=False)) <= 90


def test_an_empty_input_gives_an_empty_summary(cli):
    done = cli("summarize", stdin=" \n\t\n")
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


def test_output_is_the_same_under_any_hash_seed_and_locale(cli):
    text = "The sign says “closed”. The café reopens in June. Owls hunt mice. Rivers carry silt."
    legacy = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    printed = {
        cli("summarize", "--sentences", 2, stdin=text, env={"PYTHONHASHSEED": str(seed), **legacy}).stdout
        for seed in range(5)
    }
    assert printed == {"The sign says “closed”. The café reopens in June.\n"}


@pytest.mark.parametrize("form", ["text", "json"])
def test_control_characters_do_nothing_in_a_terminal(cli, form):
    text = "The alarm \x1b[2J\x1b]0;title\x07 rang \x9b31m in the \u202e hall at noon, and everyone went outside."
    printed = cli("summarize", "--format", form, "--encoding", "utf-8", stdin=text).stdout
    assert "rang" in printed and not set("\x1b\x07\x9b\u202e") & set(printed)


def test_the_output_file_is_never_the_input(cli, tmp_path, english):
    path = tmp_path / "report.txt"
    path.write_text(english, encoding="utf-8")
    assert "also an input" in cli("summarize", path, "-o", "report.txt", cwd=tmp_path).stderr
    assert cli("summarize", path, "-o", tmp_path / "out.txt").returncode == 0
    assert path.read_text(encoding="utf-8") == english
    assert (tmp_path / "out.txt").read_text(encoding="utf-8") == cli("summarize", path).stdout


def assert_one_line(done, *phrases):
    assert (bool(done.returncode), done.stdout, done.stderr.count("\n")) == (True, "", 1), done.stderr
    assert all(phrase in done.stderr for phrase in phrases), done.stderr


@pytest.mark.parametrize(
    ("arguments", "phrases"),
    [
        (["absent.txt"], ["absent.txt"]),
        ([ENGLISH, "-m", "textrnak"], ["did you mean 'textrank'"]),
        ([ENGLISH, "-m", "absent.toml"], ["cannot read the recipe"]),
        ([ENGLISH, "--set", "lambda3=1"], ["unknown setting", "lambda1"]),
        ([ENGLISH, "--set", "lambda1"], ["NAME=VALUE"]),
        ([ENGLISH, "--words", 5, "--ratio", 0.5], ["conflict", "only one"]),
        ([ENGLISH, "--words", "many"], ["--words", "--help"]),
        ([ENGLISH, "-o", "absent/out.txt"], ["cannot write"]),
    ],
)
def test_a_mistake_gives_one_line(cli, arguments, phrases):
    assert_one_line(cli("summarize", *arguments), *phrases)


def test_a_binary_file_gives_one_line(cli):
    assert_one_line(cli("summarize", stdin=b"\x7fELF" + bytes(range(256)) * 8), "binary")


def test_a_model_that_cannot_be_downloaded_gives_one_line(cli, tmp_path):
    done = cli("summarize", ENGLISH, "-m", "c2f-far", env={"HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(tmp_path)})
    assert_one_line(done, "cannot load the model", "encoder=tfidf")


def test_a_missing_extra_gives_its_install_command():
    code = "import sys; sys.modules['torch'] = None; from graphsum.cli import main; main()"
    done = subprocess.run(
        [sys.executable, "-c", code, "summarize", ENGLISH, "-m", "hge"], capture_output=True, text=True
    )
    assert_one_line(done, "pip install '.[neural]'")


def test_methods_lists_them_and_prints_a_recipe_that_runs(cli, tmp_path):
    assert "  c2f-far    C2F-FAR" in cli("methods").stdout
    (tmp_path / "mine.toml").write_text(cli("methods", "far", "--set", "encoder=tfidf").stdout, encoding="utf-8")
    expected = cli("summarize", ENGLISH, "-m", "far", "--set", "encoder=tfidf").stdout
    assert cli("summarize", ENGLISH, "-m", tmp_path / "mine.toml").stdout == expected != ""


def test_the_shell_completes_method_names():
    words = {
        "_GRAPHSUM_COMPLETE": "bash_complete",
        "COMP_WORDS": "graphsum summarize -m hi",
        "COMP_CWORD": "3",
    }
    command = Path(sys.executable).with_name("graphsum")
    assert subprocess.run([command], env=words, capture_output=True, text=True).stdout == "plain,hiporank\n"


def test_the_suffix_of_the_output_picks_its_format(cli, tmp_path):
    cli("summarize", "-o", tmp_path / "a.json", stdin="Owls hunt mice.")
    assert json.loads((tmp_path / "a.json").read_text())["summary"] == "Owls hunt mice."


@pytest.mark.parametrize(
    ("arguments", "remedy"),
    [
        (["summarize", "a.csv"], "graphsum batch"),
        (["batch", "a.txt"], "graphsum summarize"),
        (["batch", "a.csv", "-o", "out.csv"], ".jsonl"),
        (["batch", "x" * 300], "check the path"),
        (["evaluate", "x" * 300], "check the path"),
    ],
)
def test_the_wrong_kind_of_file_gets_one_line(cli, tmp_path, arguments, remedy):
    (tmp_path / "a.csv").write_text("id,text\n1,Owls hunt mice.\n")
    (tmp_path / "a.txt").write_text("Owls\n\nThey hunt mice.\n")
    done = cli(*arguments, cwd=tmp_path)
    assert done.returncode and remedy in done.stderr and done.stderr.count("\n") == 1
