"""Key phrases. The texts are model-written."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import graphsum

PAPER = (
    "Stone et al. measured salt marshes using drones. Salt marshes in New Haven store carbon, as Reed et al. found. "
    "Using a tide gauge, we tracked the salt marshes of New Haven. The tide gauge failed twice (Stone et al. 2020)."
)


def texts(source, *arguments, **options):
    return [keyword.text for keyword in graphsum.keywords(source, *arguments, **options)]


def test_phrases_are_whole_and_free_of_filler():
    found = texts(PAPER, 30)
    assert set(found[:3]) == {"salt marshes", "tide gauge", "New Haven"}
    assert not {"et", "al", "using", "salt", "haven"} & {word for text in found[3:] for word in text.lower().split()}


def test_the_samples_give_their_subjects(english, chinese):
    assert {"water", "treatment plant"} <= set(texts(english, 5))
    assert {"海绵化改造", "排水管网"} <= set(texts(chinese, 5))


def test_the_users_words_count(chinese):
    assert "排水管网" not in texts(chinese, settings={"stop_words": ["管网"]})
    assert "tide gauge" not in texts(PAPER, settings={"stop_words": ["Gauge"]})


@given(st.text("ab c.,-大桥的 \n1", max_size=60))
def test_any_text_gives_distinct_phrases_the_best_first(text):
    found = graphsum.keywords(text, 5)
    assert len({keyword.text for keyword in found}) == len(found) <= 5
    assert [keyword.score for keyword in found] == sorted((keyword.score for keyword in found), reverse=True)
    assert all("".join(keyword.text.split()) in "".join(text.split()) for keyword in found)


def test_the_command_prints_the_same(cli):
    assert cli("keywords", "--top", 3, stdin=PAPER).stdout.splitlines() == texts(PAPER, 3)
    assert json.loads(cli("keywords", "--format", "json", stdin=PAPER).stdout)[0] == {
        "text": "salt marshes",
        "score": 1,
    }
    with pytest.raises(graphsum.GraphsumError, match="top"):
        graphsum.keywords(PAPER, 0)


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("हिन्दी भारत की राजभाषा है। हिन्दी बहुत लोग बोलते हैं।", "राजभाषा"),
        ("The cafe\u0301 is small. The cafe\u0301 is open.", "cafe\u0301"),
        ("O'Reilly is here. O'Reilly is there.", "O'Reilly"),
        ("東京都は地下鉄の建設を発表した。地下鉄は来年から始まる。", "地下鉄"),
    ],
)
def test_words_of_any_script_stay_whole(text, word):
    assert word in " ".join(texts(text)).split()
