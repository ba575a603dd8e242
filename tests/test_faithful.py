"""A sentence of a summary says what the source says."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import graphsum


def everything(text, language=None):
    return [sentence.text for sentence in graphsum.summarize(text, ratio=1.0, language=language).sentences]


ITEMS = ["The valve was shut at noon.", "Crews drained the main pipe.", "Water came back by evening."]


@pytest.mark.parametrize(
    "markers",
    [
        ("- ", "- ", "- "),
        ("•", "•", "•"),
        ("1. ", "2. ", "3. "),
        ("(a) ", "(b)(1) ", "(2) "),
        ("(i) ", "(ii) ", "(iii) "),
        ("一、", "二、", "三、"),
        ("（一）", "（二）", "（三）"),
        ("①", "②", "③"),
    ],
    ids="".join,
)
def test_the_items_of_a_list_lose_their_markers(markers):
    assert everything("\n\n".join(map(str.__add__, markers, ITEMS)), "en" if markers[0].isascii() else "zh") == ITEMS


@pytest.mark.parametrize(
    "lines",
    [
        ["3. Oktober ist ein Feiertag in Deutschland.", "4. Oktober war damals ein Montag."],
        ["一、二线城市的房价还在上涨。", "二、三线城市的库存持续增加。"],
        ["1．5亿元用于修建道路和桥梁。", "2．5亿元用于重建学校和医院。"],
        ["I. Newton wrote the first of the letters.", "V. Putnam answered it a year later."],
    ],
)
def test_what_only_looks_like_a_list_stays_whole(lines):
    assert everything("\n\n".join(lines)) == lines


def test_a_heading_that_is_run_into_its_text_is_no_part_of_the_sentence():
    bill = "(a) In General.--The bridge shall open on Monday.\n\n(b) Tolls.--No toll may be charged for a year."
    assert everything(bill) == ["The bridge shall open on Monday.", "No toll may be charged for a year."]


@pytest.mark.parametrize(
    "prose",
    [
        "Follow US guidelines when you store the samples at home.",
        "Image by image, the telescope built up a map of the sky.",
        "Subscribe to the topic before the broker sends its first message.",
        "Read more slowly when the text is dense.",
        "By Monday Morning, All was quiet in the harbour again.",
        "来源：一是财政拨款，二是社会捐赠。",
        "图为世人留下了那个年代的记录。",
    ],
)
def test_prose_that_opens_like_boilerplate_can_be_chosen(prose):
    assert prose in everything(f"{ITEMS[0]}\n\n{prose}", "en" if prose.isascii() else "zh")


@pytest.mark.parametrize("notice", ["Advertisement.", "Photo: Harbour Trust.", "责任编辑：某某"])
def test_a_bare_notice_is_left_out(notice):
    assert everything(f"{ITEMS[0]}\n\n{ITEMS[1]}\n\n{notice}", "en" if notice.isascii() else "zh") == ITEMS[:2]


def clauses(count):
    return [f"第{number}个乡镇今年新修了{chr(0x4E10 + 40 * number)}河沿岸的堤坝和道路" for number in range(count)]


def test_a_long_chinese_sentence_is_not_divided_at_its_commas():
    sentence = "，".join(clauses(12)) + "。"
    assert [each.text for each in graphsum.Document.from_text(sentence).sentences] == [sentence]


@pytest.mark.parametrize("mark", "，；")
def test_a_run_on_is_shown_whole_or_its_pieces_are_marked_and_kept_apart(mark):
    text = mark.join(clauses(40)) + "。"
    whole = graphsum.summarize(text, "lead", ratio=1.0)
    assert len(whole.sentences) > 1 and whole.text == text and not any(piece.cut for piece in whole.sentences)
    part = graphsum.summarize(text, sentences=3)
    assert all(piece.cut for piece in part.sentences)
    assert all(line in text for line in part.text.splitlines())


WORDS = ["river", "MacBook", "don't", "well-lit", "3.5", "3．5亿", "1,200", "10：30", "3，000", "5日", "三百五十"]
WORDS += ["电力", "供应", "城市", "中新网", "本报讯", "(AP)", "Überlauf", "データベース"]
GAPS = [" ", " ", ", ", ". ", "，", "。", "、", "；", "\n", "\n\n", " — ", "\n1. ", "\n- "]


@settings(max_examples=400)
@given(
    st.lists(st.tuples(st.sampled_from(WORDS), st.sampled_from(GAPS)), min_size=1, max_size=25),
    st.sampled_from([{"chars": 12}, {"chars": 19}, {"chars": 40}, {"words": 7}, {"sentences": 2}, {"ratio": 1.0}]),
    st.booleans(),
)
def test_no_summary_begins_or_ends_inside_a_word_or_a_number(pairs, length, clauses):
    text, inside = "", set()
    for word, gap in pairs:
        # Whether these are one word is the dictionary's to say.
        if word not in ("中新网", "本报讯", "3．5亿", "5日"):
            inside.update(range(len(text) + 1, len(text) + len(word)))
        text += word + gap
    inside.update(at for number in re.finditer(r"\d[\d.．]*\d", text) for at in range(number.start() + 1, number.end()))
    for sentence in graphsum.summarize(text, settings={"clauses": clauses}, **length).sentences:
        assert not {sentence.start, sentence.end} & inside, sentence


def test_a_text_with_no_punctuation_is_divided_between_words():
    pieces = graphsum.Document.from_text("电力供应恢复了12345户居民" * 60).sentence_texts
    assert len(pieces) > 5
    assert not any(piece.endswith(("电", "供", "恢", "居", *"1234")) for piece in pieces)
