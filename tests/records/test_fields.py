import pytest

from graphsum.errors import InputError
from graphsum.records import document_of, id_of


@pytest.mark.parametrize(
    ("fields", "sentences"),
    [
        ({"TEXT": "It rained. It stopped.", "content": "No."}, ["It rained.", "It stopped."]),
        ({"Full Text": "It rained."}, ["It rained."]),
        ({"正文": "下雨了。雨停了。"}, ["下雨了。", "雨停了。"]),
        ({"sentences": ["It rained. Hard.", "", "It stopped"]}, ["It rained. Hard.", "It stopped"]),
        ({"paragraphs": ["It rained. It stopped."]}, ["It rained.", "It stopped."]),
        ({"sections": [["It rained. Hard."], ["It stopped."]]}, ["It rained. Hard.", "It stopped."]),
        ({"text": ""}, []),
    ],
)
def test_the_text_is_found(fields, sentences):
    assert document_of(fields).sentence_texts == sentences


def test_sections_keep_their_titles():
    sections = [
        {"Title": "Aims", "text": "We ask. We seek."},
        {"title": "Results", "sentences": ["We find."]},
    ]
    document = document_of({"sections": sections})
    assert [(s.title, len(s.sentences)) for s in document.sections] == [("Aims", 3), ("Results", 2)]


def test_a_named_field_wins_in_any_letter_case():
    assert document_of({"text": "No.", "Story": "Yes."}, "story").text == "Yes."


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"article": "a", "content": "b"}, "'article' and 'content' both fit; choose one with --text-field"),
        ({"story": "a"}, r"no field 'text' \(found: 'story'\)"),
        ({"text": None}, "holds null"),
        ({"text": ["a", 3]}, "type int"),
    ],
)
def test_what_is_unclear_is_refused(fields, message):
    with pytest.raises(InputError, match=message):
        document_of(fields)


def test_ids():
    assert [id_of(fields) for fields in ({"ID": 0}, {"bill_id": "007"}, {"id": ""}, {})] == [
        0,
        "007",
        None,
        None,
    ]
    assert id_of({"id": 1, "URL": "u"}, "url") == "u"
    with pytest.raises(InputError, match="--id-field"):
        id_of({"id": 1}, "url")
