"""Every pattern of every pack, by name, with what it must match and what it must not."""

from dataclasses import fields
from pathlib import Path

import pytest

from graphsum import registry
from graphsum.text import Language, Patterns, language_pack

LINES = (Path(__file__).parent / "pattern_cases.txt").read_text("utf-8").splitlines()[1:]
CASES = [line.replace("␣", " ").split(" | ") for line in LINES]
WHOLE = {"label", "list_heading", "compound", "notice", "main_section"}
ANYWHERE = {
    "unmarked_end",
    "page_label",
    "side_section",
    "points_ahead",
    "said_between",
    "question_words",
    "asks_number",
    "negation",
    "name",
}


@pytest.mark.parametrize(("code", "field", "name", "matched", "unmatched"), CASES, ids=[".".join(c[:3]) for c in CASES])
def test_a_pattern(code, field, name, matched, unmatched):
    regex = Patterns(**{name: getattr(language_pack(code), field).named[name]}).regex
    find = regex.fullmatch if field in WHOLE else regex.search if {field, name} & ANYWHERE else regex.match
    assert [text for text in matched.split(" ¦ ") if not find(text)] == []
    assert [text for text in unmatched.split(" ¦ ") if find(text)] == []


def test_no_pattern_lacks_its_cases():
    tested = {getattr(language_pack(code), field).named[name] for code, field, name, *_ in CASES}
    untested = [
        (code, field.name, name)
        for code in registry.entries("language")
        for field in fields(Language)
        if isinstance(patterns := getattr(language_pack(code), field.name), Patterns)
        for name, pattern in patterns.named.items()
        if pattern not in tested
    ]
    assert untested == []
