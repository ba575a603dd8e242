"""What holds for every method."""

import json
import math
import pickle
import re
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import graphsum
from graphsum import Document, GraphsumError, registry
from graphsum.recipes.settings import settings_of

METHODS = sorted(registry.entries("method"))
PIECES = [
    "Owls hunt mice",
    "the",
    "river",
    "1.5",
    "Dr.",
    ". ",
    ". ",
    "? ",
    ", ",
    "; ",
    "“",
    "”",
    "(",
    " ",
    "\n",
    "\n\n",
    "\r\n",
    "- ",
    "下雨",
    "水库",
    "。",
    "，",
    "🙂",
    "\x00",
    "�",
    "ß",
]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=60).map("".join)
LENGTHS = st.sampled_from(["sentences", "words", "chars", "tokens"]).flatmap(
    lambda unit: st.integers(1, 40).map(lambda size: {unit: size})
)


def without_model(name):
    """The method on tf-idf vectors and untrained node vectors, which is quick enough for property tests."""
    method = graphsum.load_method(name)
    for setting in settings_of(method):
        if setting.path[-1] in ("encoder", "embedder") and setting.value is not None:
            part = "tfidf" if setting.path[-1] == "encoder" else "closed-form"
            method = graphsum.load_method(method, {setting.name: part})
    return method


def words_in(text):
    return len(re.findall(r"[\u4e00-\u9fff]|[^\s\u4e00-\u9fff]+", text))


def tokens_in(text):
    return 1 + len(text) // 3 if len(text) > 1 else len(text)


@pytest.mark.filterwarnings("error::RuntimeWarning", "ignore::graphsum.GraphsumWarning")
@pytest.mark.parametrize("name", METHODS)
def test_any_text_gives_exact_distinct_sentences_within_the_budget(name):
    method = without_model(name)

    @settings(max_examples=150)
    @given(TEXTS, LENGTHS, st.sampled_from([None, "river 水库"]), st.booleans())
    def check(text, length, query, clauses):
        counter = {"count_tokens": tokens_in} if "tokens" in length else {}
        changes = {"clauses": True} if clauses else {}
        summary = graphsum.summarize(text, method, query=query, settings=changes, **length, **counter)
        sentences = summary.sentences
        assert bool(summary.text) == bool(text.strip())
        assert all(text[s.start : s.end] == s.text and math.isfinite(s.score) for s in sentences)
        assert [s.start for s in sentences] == sorted({s.start for s in sentences})
        assert len({s.text for s in sentences}) == len(sentences)
        ((unit, most),) = length.items()
        sizes = {"sentences": len(sentences), "words": words_in(summary.text), "chars": len(summary.text)}
        assert sizes.get(unit, tokens_in(summary.text)) <= most

    check()


TOWN = (
    "The town opened a new library in March. The library lends tools as well as books. "
    "Residents borrow drills from the library every weekend. A small cafe sells soup near the entrance. "
    "The town plans a second library next year."
)
RESERVOIR = (
    "县里新建了一座水库。水库可以灌溉三个乡的农田。农田的产量因此提高了。"
    "村民还在水库旁种了果树。县里计划明年再修一条水渠。"
)
SAFETY = (
    "安全生产必须放在首位。车间更换了老旧线路。安全生产必须放在首位。仓库加装了烟雾报警器。"
    "安全生产必须放在首位。员工完成了消防演练。"
)


@pytest.mark.parametrize("name", METHODS)
def test_sentence_counts_are_exact(name):
    method = without_model(name)

    def count(text, **length):
        sentences = graphsum.summarize(text, method, **length).sentences
        assert not any(sentence.cut for sentence in sentences)
        return len({sentence.text for sentence in sentences})

    assert [count(TOWN, sentences=k) for k in (1, 2, 3, 4, 5, 9)] == [1, 2, 3, 4, 5, 5]
    assert count("It is so. And it was. But not this. So be it.", sentences=2) == 2
    assert count("The night train now stops at the airport.", sentences=3) == 1
    assert (
        count(
            "𠮷字在旧招牌上很常见🙂。\r\n新款ＡＩ芯片的功耗是3.5W，比上一代低。\r\nThe  chip ships in May.",
            sentences=3,
        )
        == 3
    )
    assert (count(RESERVOIR, sentences=2), count(SAFETY, sentences=3)) == (2, 3)
    assert (count(TOWN, ratio=0.05), count(TOWN, ratio=1), count(TOWN, words=14)) == (1, 5, 1)


@pytest.mark.parametrize("name", ["auto", "textrank", "lexrank", "pacsum", "lead"])
def test_ties_go_to_the_earlier_sentence(name):
    text = "Owls hunt mice. Bees make wax. Cows eat hay. Cats lick fur. Ants dig soil."
    assert [s.index for s in graphsum.summarize(text, without_model(name), sentences=2).sentences] == [0, 1]


@pytest.mark.parametrize("name", METHODS)
def test_every_method_runs_on_its_real_models(name, english, chinese):
    documents = [Document.from_text(text) for text in (english, "", chinese)]
    first, empty, second = graphsum.load_method(name).summarize(documents, graphsum.Budget(sentences=3))
    assert (len(first.sentences), empty.text, len(second.sentences)) == (3, "", 3)
    assert "water" in first.text and "水" in second.text


@pytest.mark.parametrize("name", ["auto", "c2f-far", "hge"])
@pytest.mark.parametrize("sample", ["govreport", "ttnews", "chinanews"])
def test_real_documents(name, sample, records):
    text = records(sample)[1]["text"]
    summary = graphsum.summarize(text, name, words=150)
    assert 50 < words_in(summary.text) <= 150
    assert all(text[s.start : s.end] == s.text for s in summary.sentences)


def test_the_default_length_grows_slowly():
    def default_length(count):
        return len(graphsum.summarize([" ".join(f"Gauge {n} read high." for n in range(count))], "lead").sentences)

    assert [default_length(count) for count in (1, 10, 100, 1000)] == [1, 3, 6, 16]


def test_wrapped_lines_are_joined():
    assert graphsum.summarize(Document.from_sentences(["The river\n  rose.", "It fell."]), ratio=1).text == (
        "The river rose. It fell."
    )
    assert (
        graphsum.summarize(Document.from_sentences(["河水\n上涨了。", "后来退了。"]), ratio=1).text
        == "河水上涨了。后来退了。"
    )


@pytest.mark.parametrize(
    ("opening", "rest"),
    [
        ("中新网青河6月2日电(记者 某某)", "青河大桥今天正式通车，两岸通行时间缩短一半。"),
        ("本报讯 ", "据市交通局消息，青河大桥今天正式通车，两岸通行时间缩短一半。"),
        ("", "国家电网3月5日宣布，电价保持不变。"),
        ("", "腾讯公司今天发布了新的通讯软件。"),
        ("LONDON (Reuters) - ", "The bridge opened to traffic on Monday."),
        ("(CNN)", "The bridge opened to traffic on Monday."),
        ("", "台风导致全市5日电力供应中断，数万户居民受到影响。"),
        ("", "国家电网3月5日电力供应恢复正常。"),
        ("", "苹果发布了一款高端MacBook电脑，售价比上一代低两成。"),
        ("", "据未经证实的消息，该公司董事长已被警方带走调查。"),
        ("", "据路透社3月5日电，该公司董事长已经辞职。"),
        ("", "记者从市交通局获悉，青河大桥今天正式通车。"),
        ("", "资料图书馆将于下月向公众开放。"),
        ("", "3．5亿元资金已经拨付到位，用于灾后重建。"),
        ("", "三、四线城市房价今年普遍下跌，库存持续增加。"),
        ("", "3. Oktober ist in Deutschland ein gesetzlicher Feiertag."),
        ("", "Advanced Placement (AP) Biology is the most popular course at the school."),
        ("", "NASA (AP) — The agency's own wire — carried the story first."),
        ("", "COVID — A disease first seen in 2019 — spread to every continent within a year."),
        ("", "- 5 degrees is the lowest that the pump can stand."),
        ("", "The Associated Press (AP) reported that the bridge had opened."),
    ],
)
def test_auto_leaves_out_datelines_and_lead_keeps_them(opening, rest):
    assert graphsum.summarize(opening + rest).text == rest
    assert graphsum.summarize(opening + rest, "lead").text == opening + rest


@pytest.mark.parametrize("name", ["auto", "c2f-far", "hybrid", "lead"])
def test_a_query_steers_the_summary(name, english):
    method = without_model(name)
    for query, word in (("How are leaks found?", "leak"), ("sludge", "sludge")):
        assert word in graphsum.summarize(english, method, sentences=1, query=query).text.lower()
    with pytest.warns(graphsum.GraphsumWarning, match="the question matches nothing"):
        unmatched = graphsum.summarize(english, method, query="zebra")
    assert unmatched == graphsum.summarize(english, method)
    assert pickle.loads(pickle.dumps(unmatched)).query_matched is False
    assert graphsum.summarize(english, method, query="sludge").query_matched is True


def test_several_documents_are_one_summary_without_repeats():
    copy = Document.from_text("Rain fell.\n\n" + TOWN.replace("in March", "last March"), name="copy.txt")
    summary = graphsum.summarize([TOWN, copy, "The harbour ferry will run twice an hour from June."], words=200)
    assert summary.text.count("opened a new library") == summary.text.count("lends tools") == 1
    assert summary.sentences[-1].source == "document 3"
    for sentence in summary.sentences:
        source = summary.sources[sentence.source_index]
        assert source.text[sentence.start : sentence.end] == source.sentences[sentence.index].text == sentence.text


@pytest.mark.parametrize(
    ("language", "text"),
    [
        (
            "de",
            "Es regnet. Die Flüsse der Stadt führen Hochwasser. Der Fluss steigt. Das Hochwasser ist in der Stadt.",
        ),
        (
            "ja",
            "今日は晴れです。川の水位が上がり、町は洪水になりました。川の水位はまだ高いです。町は洪水に備えています。",
        ),
        ("zh", "今天天晴。河水上漲，城裡發生了洪水。河水上漲得很快。城裡發生的事讓人擔心。"),
    ],
)
def test_other_languages_find_their_central_sentence(language, text):
    summary = graphsum.summarize(text, "textrank", sentences=1)
    assert (summary.document.language, summary.sentences[0].index) == (language, 1)


def test_a_summary_survives_pickling(english):
    summary = graphsum.summarize(english)
    assert pickle.loads(pickle.dumps(summary)) == summary


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"words": 5, "sentences": 1}, "sentences and words conflict"),
        ({"words": 0}, "1 or more"),
        ({"sentences": 1.5}, "whole number"),
        ({"ratio": math.nan}, "ratio must be"),
        ({"tokens": 5}, "count_tokens"),
        ({"method": "pacsun"}, "did you mean 'pacsum'"),
        ({"language": "xx"}, "unknown language"),
    ],
)
def test_bad_arguments_name_the_cause(arguments, message):
    with pytest.raises(GraphsumError, match=message):
        graphsum.summarize(TOWN, **arguments)


def run_python(code):
    return json.loads(subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout)


def test_auto_loads_no_heavy_library_and_no_other_method():
    loaded = run_python(
        f"import graphsum, json, sys; graphsum.summarize({TOWN!r}); graphsum.summarize({RESERVOIR!a});"
        "print(json.dumps(list(sys.modules)))"
    )
    assert "graphsum_plugins.methods.auto" in loaded
    assert not {
        "torch",
        "transformers",
        "torch_geometric",
        "scipy",
        "graphsum_plugins.block",
    } & set(loaded)


@pytest.mark.skipif(not Path("/proc/self/status").exists(), reason="reads peak memory from /proc")
def test_twenty_thousand_sentences_need_no_square_matrix():
    counts, peak_kilobytes = run_python(
        "import graphsum, json, re\n"
        "text = ''.join(f'第{i}号监测站记录了河水的温度和流量。' for i in range(1, 20001))\n"
        "runs = [('auto', {}), ('c2f-far', {'encoder': 'tfidf'}), ('hiporank', {'encoder': 'tfidf'})]\n"
        "counts = [len(graphsum.summarize(text, m, sentences=10, settings=s).sentences) for m, s in runs]\n"
        "print(json.dumps([counts, int(re.search(r'VmHWM:\\s*(\\d+)', open('/proc/self/status').read())[1])]))"
    )
    assert counts == [10, 10, 10]
    assert peak_kilobytes < 1024**2
