import pytest

import graphsum
from graphsum.errors import InputError
from graphsum.read import read_bytes

SRT = """1
00:00:01,000 --> 00:00:03,000
ANNA: The bridge opens
in <i>June</i>, a month

2
00:00:03,000 --> 00:00:05,000
later than we planned.

3
00:00:05,500 --> 00:00:07,000
[applause]

4
00:01:07,500 --> 00:01:09,000
BEN: Who pays for the delay?
"""
VTT = """WEBVTT

NOTE This is not spoken.

00:01.000 --> 00:03.000 align:start
<v ANNA>The bridge opens in <i>June</i>, a month

00:03.000 --> 00:05.000
<v ANNA>later than we planned.</v>

01:07.500 --> 01:09.000
<v BEN>Who pays for the delay?
"""
TURNS = [
    ("Anna", "The supplier moved the delivery to Friday."),
    ("Ben", "Then the launch has to wait until Monday."),
    ("Anna", "I will tell the customers about the launch today."),
    ("Ben", "Please copy the supplier on that message."),
]


def spoken(data, name):
    return [(each.speaker, each.time, each.text) for each in read_bytes(data, name).sentences]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(("text", "name"), [(SRT, "a.SRT"), (SRT, "-"), (VTT, "a.vtt"), (VTT, "-")], ids=range(4))
def test_cues_are_joined_into_sentences(text, name, line_end, encoding):
    assert spoken(text.replace("\n", line_end).encode(encoding), name) == [
        ("ANNA", 1.0, "The bridge opens in June, a month later than we planned."),
        ("BEN", 67.5, "Who pays for the delay?"),
    ]


def test_rolling_captions_are_read_once():
    lines = ["the river rose", "in the night and", "took the old bridge"]
    cues = (f"00:0{n}.000 --> 00:0{n + 1}.000\n" + "\n".join(lines[max(n - 1, 0) : n + 1]) for n in range(3))
    assert read_bytes("\n\n".join(["WEBVTT", *cues]).encode(), "a.vtt").text == " ".join(lines)


def test_chinese_cues_are_joined_without_spaces():
    text = "1\n00:00:01,000 --> 00:00:02,000\n县里新建了\n\n2\n00:00:02,000 --> 00:00:03,000\n一座水库。\n"
    assert spoken(text.encode(), "a.srt") == [(None, 1.0, "县里新建了一座水库。")]


def test_a_malformed_cue_is_not_lost_in_silence():
    assert read_bytes(VTT.replace("01:07.500", "1:7").encode(), "a.vtt").warnings == (
        "1 of 3 cues have malformed times and could not be read",
    )
    with pytest.raises(InputError, match="not a file of subtitles"):
        read_bytes(b"Some words with no cue.", "a.srt")


@pytest.mark.parametrize(
    "form",
    [
        "{name}: {words}",
        "[10:0{n}] {name}: {words}",
        "10:0{n}\t{name}\t{words}",
        "3/2/26, 10:0{n} - {name}: {words}",
        "{name} (00:10:0{n}): {words}",
        "{name}  10:0{n} AM\n{words}\n",
        "{name}\n  10:0{n} AM\n{words}",
        "[10:0{n} AM] {name}\n{words}",
        "[{name}] 10:0{n}:00\n{words}\n",
        "10:0{n}:00 From {name} to Everyone:\n\t{words}",
        "2026/3/2 上午10:0{n} - {name}: {words}",
        "\u200e[02/03/2026, 10:0{n}:00] {name}: {words}",
    ],
)
def test_a_chat_keeps_its_speakers_and_loses_its_times(form):
    text = "\n".join(form.format(n=n, name=name, words=words) for n, (name, words) in enumerate(TURNS))
    summary = graphsum.summarize(text, sentences=4)
    assert summary.text.splitlines() == [f"{name}: {words}" for name, words in TURNS]
    assert [(each.speaker, text[each.start : each.end]) for each in summary.sentences] == TURNS


@pytest.mark.parametrize("characters", range(50, 200, 7))
def test_names_count_toward_a_budget(characters):
    text = "\n".join(f"{name}: {words}" for name, words in TURNS)
    assert 0 < len(graphsum.summarize(text, chars=characters).text) <= characters


@pytest.mark.parametrize(
    "text",
    [
        "Date: The third of May.\nPlace: The town hall.\nSubject: The new bridge.\nResult: It was approved.",
        "Monday 9:00\nThe shop opens.\n\nTuesday 10:30\nWe meet.\n\nMonday 14:00\nWe pay.\n\nTuesday 16:00\nWe close.",
        "09:00 Welcome: Collect a badge.\n10:30 Break: Coffee is served.\n11:00 Workshop: Build a cell.",
        "2026-03-02 09:01:02 ERROR: The disk is full.\n[09:01:03] INFO: It is freed.\n" * 3,
    ],
    ids=["form", "hours", "agenda", "log"],
)
def test_other_labels_and_times_stay_in_the_text(text):
    document = graphsum.Document.from_text(text)
    assert {each.speaker for each in document.sentences} == {None}
    assert " ".join(document.sentence_texts).split() == text.split()


@pytest.mark.parametrize(
    ("stamp", "seconds"),
    [("[1:02]", 62), ("[1:02:03]", 3723), ("[1:02 PM]", 46920), ("[12:02 AM]", 120), ("3/2/26, 1:02 -", 3720)],
)
def test_a_time_of_day_is_told_from_a_place_in_a_recording(stamp, seconds):
    text = "\n".join(f"{stamp} {name}: {words}" for name, words in TURNS)
    assert graphsum.Document.from_text(text).sentences[0].time == seconds


@pytest.mark.parametrize(
    ("cues", "expected"),
    [
        (["Ann: Who objects?", "Lee, Dana: I do.", "iPhone: So do I."], ["Ann", "Lee, Dana", "iPhone"]),
        (["<v Bob>I vote against.", "<v Carl>I vote against."], ["Bob", "Carl"]),
        (["(The plant closed in 1990, and many left.)", "(door slams)", "Note: it never opened again."], [None, None]),
    ],
)
def test_each_cue_keeps_its_words_and_its_own_speaker(cues, expected):
    text = "WEBVTT" + "".join(f"\n\n00:0{n}.000 --> 00:0{n + 1}.000\n{cue}" for n, cue in enumerate(cues))
    assert [speaker for speaker, *_ in spoken(text.encode(), "a.vtt")] == expected


def test_a_chinese_chat_with_dates_above_its_messages():
    said = [("张伟", "发布会改到下午三点。"), ("李娜", "我去通知媒体\n物料今晚能到吗"), ("张伟", "已经发货")]
    text = "\n\n".join(f"{name} 2026-03-02 10:01:05\n{words}" for name, words in said)
    assert spoken(text.encode(), "a.txt") == [(name, 36065, line) for name, words in said for line in words.split()]


def test_a_transcript_keeps_its_title_and_joins_its_wrapped_lines():
    wrapped = "Ben: The supplier says that the last of the parts will come by\ntrain on Friday."
    text = "\n".join(["Launch meeting\n", *(f"{name}: {words}" for name, words in TURNS), wrapped])
    document = graphsum.Document.from_text(text)
    assert (document.sections[0].title, document.sentences[-1].speaker) == ("Launch meeting", "Ben")
    assert text[document.starts[-1] :] == wrapped.removeprefix("Ben: ")
