import random
import re
import warnings

import pytest
import Stemmer

import graphsum
from graphsum.text import Analysed, Document, count_words, language_pack, lexicon, unwrap
from graphsum.text.vocabulary import words_of


def content_words(text, language):
    words = Analysed.of(Document.from_text(text, language)).words
    return [words.lexicon.stem_of(words.spellings[word]) for word in words.tokens if not words.is_stop[word]]


def keywords(text, language, count):
    words = Analysed.of(Document.from_text(text, language)).words
    return [words.lexicon.stem_of(words.spellings[word]) for word in words.keywords(count)]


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
        words_of(sentence.lower(), language_pack("zh"))
        == [word for word in jieba.cut(sentence.lower()) if word[0].isalnum()]
        for sentence in sentences
    )
    assert same > 0.95 * len(sentences)


@pytest.mark.parametrize("word", ["路灯", "劳动防护", "没有这个词"])
def test_a_words_rarity_is_jiebas(jieba, word):
    theirs = jieba.analyse.default_tfidf
    assert language_pack("zh").idf()(word) == theirs.idf_freq.get(word, theirs.median_idf)


def test_keywords_agree_with_jieba(jieba, records):
    shared = 0
    for record in records("chinanews")[:100]:
        expected = {word.lower() for word in jieba.analyse.extract_tags(record["text"], 10)}
        shared += len(expected.intersection(keywords(record["text"], "zh", 10)))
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
    assert keywords(" ".join(text), "en", 2) == ["librari", "tool"]


@pytest.mark.parametrize(("text", "count"), [("", 0), ("a well-lit  road.", 3), ("水库 is full", 4)])
def test_count_words(text, count):
    assert count_words(text) == count


def test_unwrap_puts_no_space_between_han_characters():
    assert unwrap("street \r\n  lamp 水\n温") == "street lamp 水温"


def test_words_share_a_number_exactly_when_they_share_a_stem_whatever_was_read_before():
    generator = random.Random(0)
    words = ["".join(generator.choices("bcdgSsaéi水", k=generator.randint(1, 12))) for _ in range(50_000)]
    document = Document.from_sentences([" ".join(words)], "en")
    stem, stops, numbers = Stemmer.Stemmer("en").stemWord, language_pack("en").stop_words, {}
    tokens = re.findall("水|[^水 ]+", document.text.lower())
    expected = [numbers.setdefault((stem(token), token in stops), len(numbers)) for token in tokens]
    lexicon.forget_spellings()
    Analysed.of(Document.from_sentences(words[::-7], "en")).terms  # noqa: B018
    assert Analysed.of(document).terms.vocabulary.tokens.tolist() == expected


SIMPLIFIED = "这个区议会通过拨款，为旧式楼房加装电梯。因为电梯工程预计两年完成，我们请长者申请临时接送服务。"
TRADITIONAL = "這個區議會通過撥款，為舊式樓房加裝電梯。因為電梯工程預計兩年完成，我們請長者申請臨時接送服務。"


def test_traditional_chinese_has_the_words_and_the_weights_of_simplified():
    assert content_words(TRADITIONAL, "zh") == content_words(SIMPLIFIED, "zh")
    assert not {"这个", "因为", "我们"} & set(content_words(TRADITIONAL, "zh"))
    assert keywords(TRADITIONAL, "zh", 8) == keywords(SIMPLIFIED, "zh", 8)
    first, second = (graphsum.summarize(text) for text in (TRADITIONAL, SIMPLIFIED))
    assert first.trace.ranking.scores.tolist() == second.trace.ranking.scores.tolist()
    assert "電梯" in [keyword["word"] for keyword in graphsum.explain(first)["keywords"]]


@pytest.mark.parametrize(("method", "kind"), [("auto", "term"), ("hge", "word")])
@pytest.mark.parametrize(
    ("text", "whole", "ignored"),
    [
        ("青河云谷公司发布新品。青河云谷公司位于城西。", "青河云谷", "公司"),
        ("Acme opened the Old Town bridge. ACME tolls the old town bridge and Acmeville.", "Old Town", "acme"),
    ],
)
def test_a_users_words_stay_whole_or_count_for_nothing(method, kind, text, whole, ignored):
    def nodes(**words):
        settings = {"encoder": "tfidf", "embedder": "closed-form" if kind == "word" else "none", **words}
        graph = graphsum.summarize(text, method, settings=settings).trace.graph
        return {label.lower() for label in graph.labels[kind]()}

    assert ignored in nodes() and ignored not in nodes(stop_words=[ignored])
    assert whole.lower() in nodes(dictionary=[whole]) and "town" not in nodes(dictionary=[whole])
    assert not text.isascii() or "acmeville" in nodes(stop_words=[ignored])
