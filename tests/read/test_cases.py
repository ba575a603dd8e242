"""Small model-written files, each of a kind that readers and splitters get wrong."""

import json
from pathlib import Path

import pytest

import graphsum

FOLDER = Path(__file__).parent / "cases"
CASES = [json.loads(line) for line in (FOLDER / "cases.jsonl").read_text("utf-8").splitlines()]


def flat(text):
    return " ".join(text.split())


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_case(case):
    document = graphsum.Document.from_file(FOLDER / case["file"])
    everything = flat(graphsum.summarize(document, ratio=1.0).text)
    assert document.language == case.get("language", document.language)
    assert set(map(flat, case.get("sentences_include", []))) <= set(map(flat, document.sentence_texts))
    assert [text for text in case.get("summary_includes", []) if flat(text) not in everything] == []
    assert [text for text in case.get("summary_excludes", []) if flat(text) in everything] == []
