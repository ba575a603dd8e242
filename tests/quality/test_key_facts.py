"""What `auto` must keep of a few model-written documents. This guards its quality where the samples are absent."""

from pathlib import Path

import pytest

import graphsum

HERE = Path(__file__).parent
# The words of the summary, what it must say, and what it must not.
CASES = {
    "paper.en.md": (
        65,
        ["14 percent", "should water tomatoes at night"],
        ["Figure 2", "Table 1", "We thank", "This was"],
    ),
    "paper.zh.md": (110, ["2.6摄氏度", "建议在承重"], ["如图1", "见表2", "感谢", "这些做法"]),
    "minutes.en.md": (50, ["replace the library roof", "until eight"], ["Tea was", "hard to say", "umbrella"]),
    "news.zh.txt": (110, ["正式通车", "15亿元"], ["本报讯", "真好啊", "图为", "版权"]),
}


def kept(name, method):
    words, facts, debris = CASES[name]
    text = graphsum.summarize(HERE / name, method, words=words).text
    return [fact for fact in facts if fact in text], [each for each in debris if each in text]


@pytest.mark.parametrize("name", CASES)
def test_auto_keeps_the_key_facts_and_no_debris(name):
    assert kept(name, "auto") == (CASES[name][1], [])


@pytest.mark.parametrize("method", ["lead", "textrank"])
def test_the_cases_are_hard_enough_to_tell_a_plain_method(method):
    assert sum(kept(name, method) == (CASES[name][1], []) for name in CASES) <= len(CASES) / 2
