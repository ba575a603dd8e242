import warnings

import pytest

from graphsum.text import Document, content_words, count_words, keywords, unwrap
from graphsum.text.words import segment


@pytest.fixture(scope="module")
def jieba():
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        import jieba
        import jieba.analyse
    return jieba


def test_segmentation_agrees_with_jieba(jieba, records):
    sentences = [
        sentence
        for record in records("chinanews")[:100]
        for sentence in Document.from_text(record["text"]).sentence_texts
    ]
    same = sum(
        segment(sentence, "zh") == [word for word in jieba.cut(sentence.lower()) if word[0].isalnum()]
        for sentence in sentences
    )
    assert same > 0.95 * len(sentences)


def test_keywords_agree_with_jieba(jieba, records):
    shared = 0
    for record in records("chinanews")[:100]:
        words = [content_words(sentence, "zh") for sentence in Document.from_text(record["text"]).sentence_texts]
        expected = {word.lower() for word in jieba.analyse.extract_tags(record["text"], 10)}
        shared += len(expected.intersection(keywords(words, "zh", 10)))
    # The rest are numbers and stop words, which jieba keeps.
    assert shared > 850


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", "The libraries are lending tools.", ["librari", "lend", "tool"]),
        ("de", "Die Bibliotheken und die Werkzeuge", ["bibliothek", "werkzeug"]),
        ("zh", "水库的 sensors 灌溉了农田。", ["水库", "sensor", "灌溉", "农田"]),
        ("ja", "図書館でコーヒーを買う", ["図書館", "コーヒー", "買"]),
    ],
)
def test_content_words_are_stems_without_stop_words(language, text, expected):
    assert content_words(text, language) == expected


def test_english_keywords_are_the_frequent_content_words():
    text = ["The library lends tools.", "The library has a cafe.", "Tools leave the library daily."]
    assert keywords([content_words(sentence, "en") for sentence in text], "en", 2) == ["librari", "tool"]


@pytest.mark.parametrize(("text", "count"), [("", 0), ("a well-lit  road.", 3), ("水库 is full", 4)])
def test_count_words(text, count):
    assert count_words(text) == count


def test_unwrap_puts_no_space_between_han_characters():
    assert unwrap("street \r\n  lamp 水\n温") == "street lamp 水温"
