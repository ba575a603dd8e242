"""What an author signals lifts a sentence. The texts are model-written."""

import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import graphsum
from graphsum import Document
from graphsum.report import method_graph
from graphsum.text import Analysed, Cue, Kind, Passage, Role, language_pack
from graphsum.text.roles import find_roles
from graphsum.text.vocabulary import words_of


def body(sentences, chinese=False):
    rng = random.Random(sentences)
    if chinese:
        return "".join(
            "".join(rng.choices("山水田林湖草沙河海江路桥车船港城镇村", k=24)) + "。" for _ in range(sentences)
        )
    words = ["river", "bank", "ferry", "bridge", "tide", "harbour", "pier", "cargo", "crew", "route", "winter", "storm"]
    return " ".join(f"The {' '.join(rng.choices(words, k=14))} moved." for _ in range(sentences))


def factor(source, name, words):
    """A prior's factor for the sentence with these words, against its median."""
    trace = graphsum.summarize(source, words=60).trace
    (index,) = (at for at, text in enumerate(trace.prose.sentence_texts) if words in text)
    factors = trace.ranking.parts.get(name, np.ones(len(trace.prose)))
    return factors[index] / np.median(factors)


@pytest.mark.parametrize("code", ["en", "zh"])
@given(st.data())
def test_cues_are_found_as_a_plain_search_finds_them(code, data):
    pack = language_pack(code)
    phrases = {cue: [phrase.strip() for phrase in listing.split(",")] for cue, listing in pack.cues.items()}
    pieces = st.sampled_from(
        [word for listed in phrases.values() for phrase in listed for word in (phrase, phrase.split()[0])]
    )
    sentences = data.draw(st.lists(st.lists(pieces, min_size=1, max_size=4).map(" ".join), min_size=1, max_size=4))
    document = Analysed.of(Document.from_sentences(sentences, code))

    def stems(text):
        return f" {' '.join(str(document.terms.vocabulary.lexicon[word]) for word in words_of(text, pack, True))} "

    for sentence, found in zip(sentences, document.cues.tolist(), strict=True):
        held = stems(sentence)
        assert found == sum(cue for cue, listed in phrases.items() if any(stems(each) in held for each in listed))


def test_headings_are_nodes_and_lift_only_the_sentences_under_them():
    parts = ["# Notes", "## Salt marshes", body(5), "Salt marshes store carbon well.", "## Weather", body(6)]
    document = Document.from_bytes("\n\n".join([*parts, "Salt marshes flood daily."]).encode(), "notes.md")
    assert factor(document, "headings", "store carbon") > 1.4
    assert factor(document, "headings", "flood daily") == pytest.approx(1)
    network = method_graph(graphsum.summarize(document)).to_networkx()
    (node,) = (node for node, label in network.nodes(data="label") if label == "Salt marshes" and "heading" in node)
    assert {network.nodes[term]["label"].lower() for term in network[node]} == {"salt", "marshes"}


@pytest.mark.parametrize(
    ("opening", "sentence"),
    [
        ("Abstract\n\n", "Otters eat crabs at dusk."),
        ("Abstract—", "Otters eat crabs at dusk."),
        ("摘要：", "水獭在河海之间的山水田林里捕食螃蟹和小鱼。"),
        ("[内容简介]\n", "水獭在河海之间的山水田林里捕食螃蟹和小鱼。"),
    ],
)
def test_a_documents_own_abstract_is_taken_without_its_label(opening, sentence):
    chinese = not sentence.isascii()
    text = f"{opening}{sentence}\n\n{'1 背景' if chinese else '1 Background'}\n\n{body(90, chinese)}"
    assert graphsum.summarize(text, words=60).sentences[0].text == sentence


def test_roles_follow_the_tree_and_never_cover_most_of_a_document():
    def roles(*sections):
        passages = [
            each
            for title, level, size in sections
            for each in (Passage(title, Kind.HEADING, level=level), Passage(body(size)))
        ]
        document = Analysed.of(Document.from_passages(passages))
        return [Role(role) for role in find_roles(document)[document.kinds == Kind.HEADING]]

    assert roles(("Tides", 1, 40), ("5 Conclusions", 1, 2), ("Appendix A", 1, 2), ("Summary", 2, 2)) == [
        Role.BODY, Role.CONCLUSION, Role.SIDE, Role.SIDE,
    ]  # fmt: skip
    assert roles(("Tides", 1, 2), ("Definitions", 1, 40)) == [Role.BODY, Role.BODY]


@pytest.mark.parametrize(
    ("claim", "notice"),
    [
        ("This paper measures how otters feed.", "These notes contain forward-looking statements."),
        ("本文提出了一种测量水獭觅食的方法。", "报告内容仅供参考而且不构成建议。"),
    ],
)
def test_a_claim_is_lifted_and_a_standard_notice_is_not(claim, notice):
    text = " ".join([body(90, not claim.isascii()), claim, notice])
    assert factor(text, "wording", claim) > 1.3
    assert factor(text, "wording", notice) < 0.3


def test_figures_count_only_where_the_document_is_about_them():
    key = "Total revenue from ferry cargo rose 95% to $20 million."
    others = " ".join(f"Sales of line {name} were ${size} million." for size, name in enumerate("ABCDEFGHJK", 2))
    report = f"{body(60)} {others} {key} {body(30)}"
    assert factor(report, "figures", "95%") > 2 * factor(report, "figures", "line A") > 4
    assert factor(f"{body(60)} {key} {body(30)}", "figures", "95%") == 1


def test_we_is_no_chat_in_chinese():
    document = Analysed.of(Document.from_sentences(["我们提出了新方法。", "我觉得挺好。"]))
    assert document.has_cue(Cue.PERSONAL).tolist() == [False, True]
