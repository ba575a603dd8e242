"""A sentence comes with what it needs, or not at all. The texts are model-written."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import graphsum
from graphsum import Budget, Document, Pipeline
from graphsum.rank import Ranking
from graphsum.select import Coverage
from graphsum.select.critic import Critic
from graphsum.text import Analysed, Kind, Passage

OTHER = [
    "Gulls nest on the cliffs north of the harbour.",
    "The bakery opens at six on market days.",
    "A new footpath runs along the old railway.",
    "Tickets for the summer concert sold out quickly.",
    "The library lends bicycles to its members.",
    "Apples from the hill farms ripen in October.",
]
OTHER_ZH = [
    "港口北边的悬崖上有海鸥筑巢。",
    "面包店在赶集日六点开门营业。",
    "旧铁路沿线新修了一条步行道。",
    "夏季音乐会的门票很快售完。",
]


class Wanting:
    """A ranker that wants one sentence far more than the rest."""

    def __init__(self, wanted):
        self.wanted = wanted

    def rank(self, requests):
        return [
            Ranking(np.array([1000.0 if self.wanted in text else 1.0 for text in request.document.sentence_texts]))
            for request in requests
        ]


def summary_wanting(wanted, source, **length):
    return graphsum.summarize(source, Pipeline(Wanting(wanted), Coverage(focus=2), trim=True), **length).text


def padded(middle, other=OTHER):
    return "\n\n".join(
        [*other, middle, *(f"{text[:-1]}{'了' if other is OTHER_ZH else ' too'}{text[-1]}" for text in other)]
    )


CASES = {
    "antecedent": ("Fares rose by a tenth in March. This increase emptied the ferries.", "emptied", "Fares rose"),
    "pronoun": ("The mayor opened the bridge. She paid the first toll herself.", "first toll", "The mayor"),
    "speaker": ("The mayor spoke at noon. The tolls will never rise, she said.", "never rise", "The mayor"),
    "quotation": ("“We built it in a year. The tolls will never rise,” said the mayor.", "We built", "said the mayor"),
    "condition": (
        "If the order is cancelled within ten days:\n\n(a) We collect the goods.\n\n(b) The seller refunds the price.",
        "refunds",
        "cancelled",
    ),
    "list": (
        "A permit is needed for:\n\n- fishing from the pier at night\n- mooring a boat for a week",
        "mooring",
        "permit",
    ),
    "rival": ("Stone et al. built a tide forecaster. The model uses nine buoys.", "nine buoys", "Stone"),
}


@pytest.mark.parametrize(("middle", "wanted", "context"), CASES.values(), ids=CASES)
def test_a_sentence_comes_with_its_context_or_not_at_all(middle, wanted, context):
    roomy = summary_wanting(wanted, padded(middle), sentences=3)
    assert wanted in roomy
    assert context in roomy
    for length in ({"sentences": 1}, {"words": 10}):
        assert wanted not in summary_wanting(wanted, padded(middle), **length)


def test_chinese_takes_its_antecedent_too():
    text = padded("三月份票价上涨了一成。这一涨幅让渡轮少了很多乘客。", OTHER_ZH)
    assert "三月份票价上涨了一成。这一涨幅" in summary_wanting("涨幅", text, sentences=2)
    assert "涨幅" not in summary_wanting("涨幅", text, sentences=1)


def test_besides_goes_only_where_what_it_adds_to_is_left_out():
    text = padded("大桥今天正式通车运营。此外，渡轮将在年底停运。", OTHER_ZH)
    assert summary_wanting("渡轮", text, sentences=1) == "渡轮将在年底停运。"
    assert "通车运营。此外，渡轮" in graphsum.summarize(text, ratio=1.0).text


def test_what_points_at_a_table_is_left_out_until_everything_is_wanted():
    passages = [*map(Passage, OTHER), Passage("fare | 4 | 5", Kind.ROW), Passage("This increase emptied the ferries.")]
    document = Document.from_passages(passages)
    assert "emptied" not in summary_wanting("emptied", document, sentences=2)
    assert "emptied" in summary_wanting("emptied", document, ratio=1.0)


def test_an_objection_keeps_its_own_speaker():
    lines = [
        "Chair: The budget is the next item.",
        "Ms. Reed (Upper Valley and Northern Lakes, Independent): The budget ignores the farms entirely.",
        "Chair: The objection is noted in the minutes.",
        "Ms. Reed: The farms will remember it.",
    ]
    assert "Ms. Reed: The budget ignores" in graphsum.summarize("\n".join(lines), ratio=1.0).text


def test_words_with_no_speaker_do_not_follow_under_a_name():
    passages = [Passage("The budget is sound.", Kind.SPEECH, speaker="Chair"), Passage("The budget was rejected.")]
    assert graphsum.summarize(Document.from_passages(passages), ratio=1.0).text == (
        "Chair: The budget is sound.\n\nThe budget was rejected."
    )


@pytest.mark.parametrize("chars", range(16, 37, 4))
def test_no_scrap_fills_the_last_of_the_room(chars):
    text = "是的。对。".join(OTHER_ZH) + "其实现在。"
    assert all(len(sentence.text) > 6 for sentence in graphsum.summarize(text, chars=chars).sentences)


def test_a_tight_budget_takes_the_one_good_long_sentence(english):
    assert graphsum.summarize(english, words=45).text.startswith("A city depends on four water systems")


@given(
    st.lists(
        st.sampled_from([*OTHER, "However, nobody came to see it.", "They stayed away for a month."]),
        min_size=12,
        max_size=30,
    ),
    st.integers(10, 40),
)
def test_no_sentence_leans_on_one_that_is_missing(sentences, words):
    document = Document.from_text(" ".join([*OTHER, *sentences]))
    (summary,) = graphsum.load_method().summarize([document], Budget(words=words))
    chosen = {sentence.index for sentence in summary.sentences}
    assert all(s.index - 1 in chosen for s in summary.sentences if s.text.startswith(("However", "They")))


def test_what_the_next_sentence_takes_back_is_not_given_alone():
    def text(follower):
        return padded(f"The ferry may seem the quickest way across. {follower}")

    def fitness(source):
        document = Analysed.of(Document.from_text(source))
        return Critic(document).judge(len(OTHER))[0]

    assert fitness(text("But the bridge saves an hour.")) < fitness(text("The bridge saves an hour.")) == 1


def test_a_negation_is_no_repeat():
    rules = [f"The tenant {verb} pay the repair costs within thirty days." for verb in ("must", "must not", "is to")]
    critic = Critic(Analysed.of(Document.from_sentences(rules)))
    critic.accept([0])
    assert [critic.is_repeat(1), critic.is_repeat(2)] == [False, True]


def test_a_piece_that_stops_at_a_comma_gives_way_to_a_whole_sentence():
    run_on = "，".join(f"第{number}号码头今年新增了两个泊位和一座仓库" for number in range(20)) + "。"
    document = Analysed.of(Document.from_text("\n".join([run_on, *OTHER_ZH])))
    assert document.sentence_texts[0].endswith("，")
    critic = Critic(document)
    assert 4 * critic.judge(0)[0] < critic.judge(len(document) - 1)[0]
