import textwrap

import pytest

from graphsum.text import Document, Kind

BODY, HEADING = Kind.PROSE, Kind.HEADING

FIRST = "The council agreed to replace every street lamp along the river before the end of the year."
SECOND = "Work will begin near Harbour Road in March and then move north toward the Old Town Bridge."


def with_role(text, role):
    document = Document.from_text(text)
    return [line for line, own in zip(document.sentence_texts, document.kinds, strict=True) if own == role]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("width", range(36, 100, 7))
def test_hard_wraps_are_no_boundaries(width, line_end):
    paragraph = textwrap.fill(f"{FIRST} {SECOND}", width)
    text = f"Street lamps\n\n{paragraph}\n\nNext steps\n\n{paragraph}\n".replace("\n", line_end)
    assert with_role(text, BODY) == [FIRST, SECOND] * 2
    assert with_role(text, HEADING) == ["Street lamps", "Next steps"]


@pytest.mark.parametrize("width", range(15, 45, 4))
def test_hard_wraps_in_chinese_are_no_boundaries(width):
    sentences = [
        "研究人员在河流上游布设了十二个监测点，连续记录水温和含沙量的变化。",
        "这些数据将用于改进汛期的洪水预报模型。",
    ] * 2
    assert with_role(textwrap.fill("".join(sentences), width), BODY) == sentences


@pytest.mark.parametrize(
    "debris",
    [
        "+------+------+\n| lamp | cost |\n+------+------+",
        "Lamp      Cost      Year\nSodium    120       1990",
        "```python\nlamps = load()\n\nprint(lamps)\n```",
        "    $ lamps --list\n    sodium lamp on the bridge\n    led lamp",
        "int main(void) {\n    count_lamps();\n}",
        "Table 2: Lamps by street and by year.",
        "图 3.1 各街道的路灯数量",
        "Keywords: lamps, rivers, councils.",
        "Copyright © 2020 The Council. All rights reserved.",
        "Introduction . . . . . . . . 1\nWhy lamps fail? ........ 12",
        "Contents\n\n1. Lamps\n2. What is a river?\n3. Costs\n4. Plans\n5. Notes",
        "References\n\nDoe, J. (2019). Street lamps. Light, 3, 1-9.\n\nRoe, A. (2020). Rivers. Oxford.",
        "参考文献\n[1] 张三. 路灯研究[J]. 照明学报, 2019, 3(1): 1-9.\n[2] 李四. 河流[M]. 出版社, 2020.",
    ],
)
def test_what_is_not_prose_is_not_body(debris):
    assert with_role(f"{FIRST}\n\n{debris}\n\n{SECOND}\n", BODY) == [FIRST, SECOND]


CLAUSES = ["1. Definitions.", "2. Grant of Licence.", "3. FEES AND TAXES.", "4. Termination."]


@pytest.mark.parametrize("gap", [" ", "\n\n", "\r\n\r\n"])
def test_the_titles_of_a_contracts_clauses_are_headings(gap):
    text = "\n\n".join(f"{title}{gap}{FIRST} {SECOND} {FIRST}" for title in CLAUSES)
    assert [heading.title for heading in Document.from_text(text).headings.values()] == CLAUSES
    assert with_role(text, BODY) == [FIRST, SECOND, FIRST] * len(CLAUSES)


@pytest.mark.parametrize(
    "paragraphs",
    [
        [FIRST, *CLAUSES],
        [*[f"{FIRST} {SECOND}"] * 12, *(f"{title} {FIRST} {SECOND} {FIRST}" for title in CLAUSES)],
        [f"{number}. Replace the lamps. {FIRST} {SECOND} {FIRST}" for number in range(1, 5)],
    ],
)
def test_the_items_of_a_list_are_no_clauses(paragraphs):
    assert not Document.from_text("\n\n".join(paragraphs)).headings


def test_a_chinese_caption_may_end_as_a_sentence_does():
    prose = ["市议会决定更换沿河的全部路灯。", "工程将于三月从港口路开始。"]
    assert with_role(f"{prose[0]}\n\n图 2. 各街道的路灯数量。横轴为年份。\n\n{prose[1]}\n", BODY) == prose


@pytest.mark.parametrize("title", ["References", "Index", "Contents"])
def test_prose_under_the_heading_of_a_list_stays(title):
    prose = "Since 2015 a reference is like a pointer, in that it is an address that we can follow."
    assert with_role(f"{FIRST}\n\n{title}\n\n{prose}\n\n{SECOND}", BODY) == [FIRST, prose, SECOND]


@pytest.mark.parametrize("line", ["Table 2 shows that costs fell.", "图 3 显示成本下降了。", "$5 was the price."])
def test_prose_that_opens_like_debris_stays(line):
    assert with_role(f"{FIRST}\n\n{line}", BODY) == [FIRST, line]
