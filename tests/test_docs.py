"""The manual's examples, run as written."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from graphsum import recipes

ROOT = Path(__file__).resolve().parent.parent
PAGES = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md"))]
PLUGIN = ROOT / "examples" / "graphsum-entities"


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)


def pages_with(language):
    return pytest.mark.parametrize(
        "page", [page for page in PAGES if blocks(page, language)], ids=lambda page: page.name
    )


@pytest.fixture(autouse=True)
def checkout(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "samples", tmp_path / "samples")
    monkeypatch.chdir(tmp_path)


@pages_with("python")
def test_python_examples_run_and_print_what_their_comments_say(page, capsys):
    names = {"__name__": "__main__"}
    for block in blocks(page, "python"):
        exec(block, names)
        printed = capsys.readouterr().out.splitlines()
        for promised in re.findall(r"^ *print\(.*\)  # (.*)", block, re.MULTILINE):
            assert promised in printed


@pages_with("console")
def test_transcripts_show_the_real_output(page, cli):
    for block in blocks(page, "console"):
        for command, output in re.findall(r"^\$ graphsum (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
            done = cli(*shlex.split(command))
            assert (done.stdout + done.stderr).split() == output.split()


def test_recipes_summarize(cli):
    found = [block for page in PAGES for block in blocks(page, "toml") if block.startswith("version")]
    assert found
    for recipe in found:
        assert recipes.loads(recipes.dumps(recipes.loads(recipe))) == recipes.loads(recipe)
    Path("recipe.toml").write_text(found[0], encoding="utf-8")
    assert cli("summarize", "samples/en.txt", "--method", "recipe.toml").stdout


def test_commands_on_the_samples_succeed(cli):
    lines = [line for page in PAGES if page.name != "plugins.md" for line in "".join(blocks(page, "sh")).splitlines()]
    commands = {tuple(shlex.split(line, comments=True)) for line in lines if re.match("graphsum .*samples/", line)}
    assert commands
    for _, *arguments in sorted(commands):
        done = cli(*arguments)
        assert done.returncode == 0, (arguments, done.stderr)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]+)#?([^)]*)", page.read_text(encoding="utf-8")):
        target = page.parent / file
        assert target.exists()
        if anchor:
            titles = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8").lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", title).replace(" ", "-") for title in titles], file


def test_the_plugin_page_shows_a_package_that_installs_and_works(cli, tmp_path):
    page = ROOT / "docs" / "plugins.md"
    assert blocks(page, "python")[0] == (PLUGIN / "graphsum_entities.py").read_text()
    assert blocks(page, "toml")[0] == (PLUGIN / "pyproject.toml").read_text()
    source = shutil.copytree(PLUGIN, tmp_path / "source")
    subprocess.run([sys.executable, "-m", "pip", "install", "-q", "--target", "site", source], check=True)
    text = "Rain fell all day. They met Alice in Paris. Then Alice left Paris for Rome. It was hot in Rome."
    installed = {"env": {"PYTHONPATH": str(tmp_path / "site")}, "stdin": text}

    assert cli("summarize", "-m", "entities", stdin=text).returncode == 1
    assert "Sentences that mention the same names" in cli("methods", **installed).stdout
    for options in (["-m", "entities"], ["-m", "textrank", "--set", "graph=entity"]):
        assert cli("summarize", "--sentences", 1, *options, **installed).stdout == "Then Alice left Paris for Rome.\n"
    changed = cli("summarize", "--sentences", 1, "-m", "entities", "--set", "shortest=9", **installed)
    assert changed.stdout == "Rain fell all day.\n"
