"""Overviews, single sections and Markdown. The texts are model-written, or made from seeded word lists."""

import json
import random
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

import graphsum
from graphsum import Document, GraphsumError
from graphsum.text import Kind, Passage, count_words

HANDBOOK = Path(__file__).parents[2] / "samples" / "handbook.md"
TOPICS = ("Ferries", "Bridges", "Tunnels", "Canals", "Tramways")


def chapter(topic, rng, sentences):
    words = ["".join(rng.choices("bdgklmnprst", k=3)) + "ow" for _ in range(60)]
    filler = (f"The {' and the '.join(rng.sample(words, 6))} serve {topic.lower()}." for _ in range(sentences))
    return " ".join([f"This chapter explains how {topic.lower()} serve {' and '.join(words[:3])}.", *filler])


@pytest.fixture(scope="module")
def book():
    rng = random.Random(0)
    passages = [Passage("Getting Across", Kind.HEADING, level=1)]
    for number, topic in enumerate(TOPICS, start=1):
        passages += [Passage(f"{number} {topic}", Kind.HEADING, level=2), Passage(chapter(topic, rng, 20))]
        for inner, name in enumerate(("Building", "Running"), start=1):
            passages.append(Passage(f"{number}.{inner} {name} {topic.lower()}", Kind.HEADING, level=3))
            passages.append(Passage(chapter(topic, rng, 30).partition(". ")[2]))
    passages += [Passage("Acknowledgements", Kind.HEADING, level=2), Passage(chapter("Friends", rng, 20))]
    return Document.from_passages(passages)


def titles(summary):
    return [part.title for part in summary.outline]


def test_a_long_structured_document_gets_an_overview_by_default(book):
    summary = graphsum.summarize(book, words=200)
    assert titles(summary) == ["Getting Across", *(f"{number} {topic}" for number, topic in enumerate(TOPICS, 1))]
    for topic, block in zip(TOPICS, summary.text.split("\n\n")[1:], strict=True):
        assert block.splitlines()[1].startswith(f"This chapter explains how {topic.lower()}")


def test_the_depth_can_be_set_or_the_overview_turned_off(book):
    assert "3.2 Running tunnels" in titles(graphsum.summarize(book, words=500, outline=2))
    assert "3.2 Running tunnels" not in titles(graphsum.summarize(book, words=500, outline=1))
    assert "\n" not in graphsum.summarize(book, words=200, outline=0).text
    with pytest.raises(GraphsumError, match="outline"):
        graphsum.summarize(book, outline=-1)


@pytest.mark.parametrize("options", [{"sentences": 2}, {"ratio": 1.0}, {"words": 200, "query": "canals"}])
def test_a_tiny_budget_an_abridgement_and_a_question_get_none(book, options):
    assert graphsum.summarize(book, **options).outline == ()


def test_a_short_document_stays_one_paragraph():
    assert "\n" not in graphsum.summarize(HANDBOOK, words=150).text


def test_any_method_can_give_one_and_a_text_without_headings_gets_its_blocks(book):
    assert "4 Canals" in titles(graphsum.summarize(book, "textrank", words=200, outline=1))
    plain = " ".join(text for text, kind in zip(book.sentence_texts, book.kinds, strict=True) if kind == Kind.PROSE)
    assert len(graphsum.summarize(plain, words=300, outline=1).outline) > 2


@given(st.sampled_from(["words", "chars", "tokens", "sentences"]), st.integers(1, 700), st.integers(1, 3))
def test_titles_count_toward_the_length_and_none_stands_bare(book, unit, amount, depth):
    measure = {"words": count_words, "chars": len, "tokens": lambda text: len(text.split(" ")) + text.count("\n")}
    options = {unit: amount, "outline": depth} | ({"count_tokens": measure[unit]} if unit == "tokens" else {})
    summary = graphsum.summarize(book, **options)
    assert 0 < (measure[unit](summary.text) if unit in measure else len(summary.sentences)) <= amount
    by_title = {section.title: section for section in book.sections}
    for part, following in zip(summary.outline, [*summary.outline[1:], None], strict=False):
        assert part.sentences or (following and following.level > part.level)
        for at in part.sentences if part.level else ():
            heading = book.sections[book.sentences[summary.sentences[at].index].section].title
            assert heading.startswith(by_title[part.title].title.split()[0])


def test_minutes_give_each_items_decision_and_not_its_talk():
    rng, passages = random.Random(1), []
    for topic in TOPICS:
        passages.append(Passage(topic, Kind.HEADING, level=1))
        passages += [Passage(chapter(topic, rng, 35), Kind.SPEECH, speaker=name) for name in ("Chair", "Clerk")]
        passages += [Passage("Decision", Kind.HEADING, level=2), Passage(f"The plan for {topic.lower()} was adopted.")]
    text = graphsum.summarize(Document.from_passages(passages), words=200).text
    assert text == "\n\n".join(f"{topic}\nThe plan for {topic.lower()} was adopted." for topic in TOPICS)


@pytest.mark.parametrize("name", ["3", "3 Tunnels", "tunnels", "TUNN"])
def test_one_section_by_its_title_or_number(book, name):
    summary = graphsum.summarize(book, sentences=4, section=name)
    assert len(summary.sentences) == 4
    for sentence in summary.sentences:
        assert "tunnels" in sentence.text == book.sentences[sentence.index].text


@pytest.mark.parametrize(
    ("name", "cause"), [("Running", "5 sections match"), ("Airports", "no section"), ("", "no section")]
)
def test_an_unclear_section_is_refused(book, name, cause):
    with pytest.raises(GraphsumError, match=cause):
        graphsum.summarize(book, section=name)
    assert "canals" in graphsum.summarize(book, section="Canals > Running").text


def test_the_command_gives_the_same_in_each_format(cli, tmp_path):
    summary = graphsum.summarize(HANDBOOK, words=150, outline=1)
    arguments = ("summarize", HANDBOOK, "--words", 150, "--outline", 1)
    assert cli(*arguments).stdout == f"{summary.text}\n"
    outline = json.loads(cli(*arguments, "--format", "json").stdout)["outline"]
    assert [at for part in outline for at in part["sentences"]] == list(range(len(summary.sentences)))
    cli(*arguments, "-o", tmp_path / "out.md")
    assert (tmp_path / "out.md").read_text().startswith("# The Millbrook Beekeepers' Handbook\n\n- This handbook")
    winter = " ".join(HANDBOOK.read_text().partition("## Winter")[2].partition("##")[0].split())
    assert cli("summarize", HANDBOOK, "--section", "winter", "--sentences", 9).stdout == f"{winter}\n"


@pytest.mark.parametrize(
    ("place", "changes", "expected"),
    [
        ({"pages": ((0, 3),)}, {}, "(p. 3)"),
        ({"pages": ((0, 3),)}, {"page_labels": {3: "xii"}}, "(p. xii)"),
        ({"pages": ((0, 3),)}, {"is_slides": True}, "(slide 3)"),
        ({"times": ((0, 3725.0),)}, {}, "(1:02:05)"),
    ],
)
def test_markdown_gives_each_sentence_its_place(place, changes, expected):
    document = replace(Document.from_passages([Passage("The ferry leaves at noon.", **place)]), **changes)
    assert graphsum.summarize(document).to_markdown() == f"- The ferry leaves at noon. {expected}"


@given(st.text("ab1 .)#*_`[]()<>&;!|~\\-+=:/", min_size=1, max_size=20).filter(str.strip))
def test_markdown_keeps_the_documents_text_as_text(text):
    summary = graphsum.summarize(Document.from_sentences([text]), "lead")
    tokens = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(summary.to_markdown())
    assert [token.type for token in tokens if token.nesting >= 0] == [
        "bullet_list_open", "list_item_open", "paragraph_open", "inline",
    ]  # fmt: skip
    assert [(child.type, child.content) for child in tokens[3].children] == [("text", " ".join(text.split()))]


@pytest.mark.parametrize(("title", "label"), [("Budget", ""), ("Costs", "Abstract: ")])
def test_no_sentence_stands_under_the_title_before_its_own(title, label):
    parts = ["# Budget", "## Flood", "The river rose by night. The town woke to water.", f"## {title}"]
    parts += [f"{label}The council voted more money. The tax will rise.", "## Bridge", "The span is sound again."]
    document = Document.from_bytes("\n\n".join(parts).encode(), "a.md")
    assert f"{title}\nThe council" in graphsum.summarize(document, sentences=5, outline=1).text
    assert f"## {title}\n\n- The council" in graphsum.summarize(document, sentences=5).to_markdown()


def test_a_byline_in_a_headings_type_is_no_title_of_the_abstract():
    rng, page = random.Random(0), ((0, 1),)
    passages = [
        Passage("Getting Across", Kind.HEADING, level=1, pages=page),
        Passage("By the ferry office, the bridge office and the canal office", Kind.HEADING, 0.6, 1, page),
        Passage("Abstract: Rivers divide towns. We compare five ways to cross them.", pages=page),
    ]
    for number, topic in enumerate(TOPICS, start=1):
        passages += [
            Passage(f"{number} {topic}", Kind.HEADING, 0, 1, page),
            Passage(chapter(topic, rng, 20), pages=page),
        ]
    summary = graphsum.summarize(Document.from_passages(passages), sentences=12, outline=1).text
    assert "five ways" in summary and "office" not in summary


def test_an_overview_uses_its_room(book):
    everything = graphsum.summarize(book, ratio=1.0)
    assert len(graphsum.summarize(book, ratio=1.0, outline=1).sentences) == len(everything.sentences)


def test_sections_of_one_name_are_told_apart_by_their_place():
    text = "## Notes\n\nThe river rose.\n\n## Notes\n\nThe dam held.\n\n## File > Open\n\nPick a file."
    document = Document.from_bytes(text.encode(), "a.md")
    assert graphsum.summarize(document, section="Notes #2").text == "The dam held."
    assert graphsum.summarize(document, section="File > Open").text == "Pick a file."
