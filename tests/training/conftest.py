import json
import random

import pytest

import graphsum

PEOPLE = "farmer pilot baker nurse miner judge tailor driver singer clerk porter dentist".split()  # noqa: SIM905
DEEDS = "painted repaired measured ordered borrowed cleaned carried counted inspected delivered".split()  # noqa: SIM905
THINGS = "ladder kettle wagon lantern barrel engine carpet fence mirror saddle basket anchor".split()  # noqa: SIM905
PLACES = "harbour market station orchard library garage meadow cellar factory theatre".split()  # noqa: SIM905


def made_up(count, seed=0, cue="dividend", gap=0):
    """Model-written records. The reference is the sentence `gap` places after the one with the word `cue`."""
    lots, records = random.Random(seed), []
    for number in range(count):
        rows = list(zip(*(lots.sample(words, 10) for words in (PEOPLE, DEEDS, THINGS, PLACES)), strict=True))
        marked = lots.randrange(1, 9)
        sentences = [
            f"The {who} {did} the {cue if cue and at == marked else what} at the {where}."
            for at, (who, did, what, where) in enumerate(rows)
        ]
        records.append({"id": f"d{number}", "text": " ".join(sentences), "summary": sentences[marked + gap]})
    return records


def share_found(method, records):
    return sum(graphsum.summarize(each["text"], method, sentences=1).text == each["summary"] for each in records) / len(
        records
    )


def write_lines(path, records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


@pytest.fixture(scope="session")
def toy():
    """Helpers for made-up corpora."""
    return type("Toy", (), {"records": made_up, "share_found": share_found, "write": write_lines})


@pytest.fixture(scope="session")
def quick():

    return {"budget": graphsum.Budget(sentences=1), "jobs": 1}


@pytest.fixture
def hasty(quick, monkeypatch):
    """For a test that needs a model, however poor."""
    monkeypatch.setattr("graphsum.training.fitting._LEAST_GAIN", 1e9)
    monkeypatch.setattr("graphsum.training.fitting._PATIENCE", 1)
    return quick


@pytest.fixture(autouse=True)
def one_fold(monkeypatch):
    monkeypatch.setattr("graphsum.training.corpus._ENOUGH_HELD_OUT", 1)


@pytest.fixture(scope="package")
def trained(cli, tmp_path_factory):
    """The folder and the output of the real command."""
    folder = tmp_path_factory.mktemp("trained")
    write_lines(folder / "train.jsonl", made_up(40))
    done = cli("train", "train.jsonl", "-o", "model", "--sentences", 1, cwd=folder)
    assert done.returncode == 0, done.stderr
    return folder / "model", done
