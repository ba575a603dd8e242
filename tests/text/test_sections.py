import pytest
from hypothesis import given
from hypothesis import strategies as st

import graphsum
from graphsum import Document
from graphsum.read import read_bytes
from graphsum.text import Kind, Passage

PROSE = "The council agreed to replace every lamp."


def titles(sections):
    return [[section.title, *titles(section.children)] if section.children else section.title for section in sections]


def outline(headings, prose=PROSE):
    return titles(Document.from_text("".join(f"{heading}\n\n{prose}\n\n" for heading in headings)).outline)


def test_numbering_nests():
    assert outline(["1 Lamps", "1.1 Costs", "1.1.1 Power", "1.2 Plans", "2 Roads"]) == [
        ["1 Lamps", ["1.1 Costs", "1.1.1 Power"], "1.2 Plans"],
        "2 Roads",
    ]
    assert outline(["PART I", "Item 1. Business.", "Overview", "Item 1A. Risk Factors", "PART II"]) == [
        ["PART I", ["Item 1. Business.", "Overview"], "Item 1A. Risk Factors"],
        "PART II",
    ]
    assert outline(
        ["第一章 总则", "第三节 路灯", "一、费用", "（一）电费", "二、计划", "第二章 道路"], "议会同意更换路灯。"
    ) == [
        ["第一章 总则", ["第三节 路灯", ["一、费用", "（一）电费"], "二、计划"]],
        "第二章 道路",
    ]


def test_a_formats_levels_come_before_numbering():
    markup = f"# Town\n\n{PROSE}\n\n### 1 Lamps\n\n{PROSE}\n\n## 1.1 Roads\n\n{PROSE}"
    assert titles(read_bytes(markup.encode(), "a.md").outline) == [["Town", "1 Lamps", "1.1 Roads"]]


def test_a_text_with_no_headings_has_its_semantic_blocks():
    owls = [f"Owls hunt mice and voles in barn {number}." for number in range(20)]
    bread = [f"Bakers knead dough and bake bread at stall {number + 20}." for number in range(20)]
    sections = Document.from_text(" ".join(owls + bread)).outline
    assert 1 < len(sections) < 5 and any(abs(section.sentences.start - 20) <= 3 for section in sections)
    assert "Owls" in sections[0].title and "Bakers" in sections[-1].title


@given(st.lists(st.integers(0, 4), min_size=1, max_size=30))
def test_the_tree_holds_every_sentence_once_and_in_order(levels):
    document = Document.from_passages(Passage(PROSE, Kind.HEADING if n else Kind.PROSE, level=n) for n in levels)

    def check(sections, span, level):
        assert [index for section in sections for index in section.sentences] == list(span)
        for section in sections:
            assert section.level == level
            if section.children:
                check(section.children, range(section.children[0].sentences.start, section.sentences.stop), level + 1)

    check(document.outline, range(len(document)), 1)


def test_a_fair_doubt_costs_rank_and_a_certain_heading_is_never_chosen():
    line = "The council will replace every lamp by the river"

    def summary(doubt, **length):
        passages = [Passage(line, Kind.HEADING, doubt), Passage(PROSE), Passage("Work begins in March.")]
        return graphsum.summarize(Document.from_passages(passages), **length).text

    assert line not in summary(0.3, sentences=1) and line in summary(0.3, sentences=3)
    assert line not in summary(0.1, sentences=3) and line in summary(0.1, ratio=1.0)
    assert line not in summary(0.0, ratio=1.0)


def test_real_outlines(shared):
    filing = Document.from_file(shared / "documents/files/10k.html")
    parts = {section.title: section for section in filing.outline if section.title.startswith("PART")}
    assert len(parts) == 4 and any(item.title.upper().startswith("ITEM 7.") for item in parts["PART II"].children)
    book = Document.from_file(shared / "documents/files/nlp_book.pdf")
    assert sum("=" in section.title or len(section.title) < 4 for section in book.sections) < 10


@pytest.mark.parametrize(
    ("name", "text", "title"),
    [
        ("a.md", "# Tides\n\nThe sea rises.\n\n## Neap\n\nIt rises less.", "Tides"),
        ("a.md", "# Tides\n\nThe sea rises.\n\n# Winds\n\nThe air moves.", None),
        ("a.md", "# Abstract\n\nThe sea rises.", None),
        (
            "a.txt",
            "港口年度报告——在第三次会议上\n各位代表：\n" + "吞吐量稳步增长，" * 20 + "形势向好。",
            "港口年度报告——在第三次会议上",
        ),
    ],
)
def test_a_title_is_a_heading_over_the_whole_text(name, text, title):
    assert Document.from_bytes(text.encode(), name).title == title


def test_a_root_prompt_a_caption_and_a_lone_item_are_no_headings_or_prose(main_text):
    assert not Document.from_text("Build the package first.\n\n# apt-get build-dep foo\n\nThen wait for it.").headings
    minutes = Document.from_bytes(b"## Decision\n\n- Adopted as it stands\n\n## Next item\n\nIt was put off.", "a.md")
    assert "Adopted as it stands" in main_text(minutes)
    story = "<p>The harbour reopened on Monday after a week of storms along the coast.</p>"
    page = f'<html><body>{story}<div class="thumbcaption">The pier in a storm, seen from the town.</div>{story}'
    assert not any("pier" in text for text in main_text(Document.from_bytes(page.encode(), "a.html")))


def test_one_label_that_keeps_coming_back_is_no_speaker():
    lines = [f"Reason: rule {number} was too vague to follow." for number in range(9)]
    assert not Document.from_text("\n".join(["Note: nine rules changed.", *lines])).speakers
