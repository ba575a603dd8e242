import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from graphsum.text import Document

HERE = Path(__file__).parent
REPORTED = [json.loads(line) for line in (HERE / "reported_faults.jsonl").read_text("utf-8").splitlines()]
MARKED = (HERE / "split_cases.txt").read_text("utf-8").splitlines()[1:]
PIECES = [
    *".!?。！？…,，;:()（）[]《》【】“”‘’「」\"'-*#|$_ \t\n\r\f\u3000\u00a0\u2028\x1c\x85🙂",
    *("The", "word", "sentences", "Dr.", "e.g.", "U.S.", "1.", "[2]", "(a)", "水库", "他说", ". ", "\n\n"),
    *("References", "Contents", "```", "long " * 40, "字" * 90),
]


def split(text):
    return [sentence.text for sentence in Document.from_text(text).sentences]


def squeezed(text):
    return "".join(text.split()).replace("\ufeff", "").replace("\u200b", "")


@pytest.mark.parametrize("case", REPORTED, ids=lambda case: case["name"])
def test_faults_reported_of_other_splitters(case):
    assert split(case["text"]) == case["sentences"]


@pytest.mark.parametrize("marked", MARKED, ids=range(len(MARKED)))
def test_boundaries_are_where_the_case_marks_them(marked):
    marked = marked.replace("\\n", "\n").replace("\\r", "\r")
    space = "" if any("\u3000" <= character <= "\u9fff" for character in marked) else " "
    text = marked.replace("\n¦", "\n").replace("¦", space)
    assert split(text) == [sentence.strip() for sentence in marked.split("¦")]


@settings(max_examples=500)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join) | st.text())
def test_sentences_are_exact_ordered_slices_that_lose_only_white_space(text):
    sentences = Document.from_text(text).sentences
    end = 0
    for sentence in sentences:
        assert end <= sentence.start < sentence.end
        assert text[sentence.start : sentence.end] == sentence.text == sentence.text.strip()
        end = sentence.end
    assert squeezed("".join(sentence.text for sentence in sentences)) == squeezed(text)


@pytest.mark.parametrize("unit", ["word ", "字", "x", '"open ', "“开头", "(open ", "《书", "a, ", "Mr. "])
def test_a_huge_line_with_no_stop_is_divided_into_usable_pieces(unit):
    text = unit * (500_000 // len(unit))
    document = Document.from_text(text)
    assert document.word_counts.max() <= 160
    assert (document.ends - document.starts).max() <= 3000
    assert squeezed("".join(document.sentence_texts)) == squeezed(text)


@pytest.mark.parametrize("sentence", ['He said "go on. ', "It (rained all day. ", "他说：“走吧。", "见（附件。"])
def test_thousands_of_unclosed_quotes_swallow_nothing(sentence):
    assert split(sentence * 5000) == [sentence.strip()] * 5000


def test_a_legal_list_is_divided_at_its_semicolons():
    items = [f"the Secretary shall report on program {n} to each committee of the House;" for n in range(20)]
    assert split(" ".join(items)) == items


@pytest.mark.parametrize("name", ["govreport", "billsum"])
def test_few_words_lie_in_overlong_sentences(records, name):
    lengths = [len(sentence.split()) for record in records(name) for sentence in split(record["text"])]
    assert sum(length for length in lengths if length > 150) < 0.03 * sum(lengths)
