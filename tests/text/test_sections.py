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
