"""Summaries for a question. The texts are model-written."""

import gc
import random
import weakref
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import graphsum
from graphsum import Document, GraphsumError, GraphsumWarning
from graphsum.embed import Tfidf, Transformer
from graphsum.embed.cross_encoder import CROSS_ENCODERS, answer_logits
from graphsum.text import count_words
from graphsum.text.rows import header_rows

HANDBOOK = Path(__file__).parent.parent / "samples" / "handbook.md"
REPORT = """# Annual report

The company builds ferries. The company has a yard in the north, and the company has grown for years.

## People

Our employees enjoy a good canteen. We have 36 full-time employees.

## Ships

The yard's largest ship is the Morning Tern. It was launched in a storm.

## Owners

Harbour Holdings bought the Morning Tern last spring.

Harbour Holdings is based in Bergen.

## Accounts

| Item | 2025 | 2024 |
|---|---|---|
| Cash | 1,200 | 900 |
| Loans | 4,500 | 5,100 |

## Weather

Gulls nest on the roof. Fog is common in autumn. Frost is rare.
"""


def asked(query, source=REPORT, method="auto", **options):
    document = Document.from_bytes(source.encode(), "report.md") if isinstance(source, str) else source
    return graphsum.summarize(document, method, query=query, **options)


def long_text(middle):
    rng, words = (
        random.Random(0),
        ["gull", "cliff", "tide", "fog", "pier", "rope", "mast", "sail", "buoy", "reef", "dune", "kelp"],
    )
    lines = [f"The {' and the '.join(rng.sample(words, 4))} lay near bay {number}." for number in range(400)]
    return Document.from_text(" ".join([*lines[:250], middle, *lines[250:]]))


def test_a_question_for_a_number_finds_the_sentence_with_one():
    assert asked("How many employees does the company have?", sentences=1).text == "We have 36 full-time employees."


def test_a_sentence_draws_on_its_heading_and_its_neighbours():
    assert "Fog" in asked("What is the weather like?", words=20).text
    assert asked("When was the Morning Tern launched?", sentences=2).text.endswith("Tern. It was launched in a storm.")


def test_a_second_hop_follows_a_name():
    assert "Bergen" in asked("Who bought the Morning Tern last spring, and from which city?", sentences=3).text


def test_a_row_answers_under_its_header_and_stays_out_of_other_summaries():
    assert asked("How large were the loans?", sentences=2).text == "Item | 2025 | 2024\nLoans | 4,500 | 5,100"
    with pytest.warns(GraphsumWarning, match="matches nothing"):
        assert asked("zebra", words=100) == asked(None, words=100)
    assert "|" not in asked(None, words=100).text


def test_a_row_has_the_header_of_its_own_table_or_none():
    tables = (
        "Sales grew.\n\n| Region | Revenue |\n|--|--|\n| North | 10.5 |\n\n| City | 5% rate |\n|--|--|\n| Rome | 14 |"
    )
    assert asked("Rome", tables, sentences=2).text == "City | 5% rate\nRome | 14"
    assert asked("North revenue", tables, words=2).text == "North"
    page = b"<p>The cafe is small.</p><table><tr><td>Tea<td>1.50<tr><td>Soup<td>4.10</table>"
    assert asked("soup", Document.from_bytes(page, "menu.html"), sentences=1).text == "Soup | 4.10"
    assert header_rows(Document.from_bytes(page, "menu.html")).max() == -1


def test_a_later_item_keeps_its_condition():
    text = "The pump is old.\n\nYou must not use it if:\n\n- The water is too high.\n- The cable is damaged."
    assert asked("cable", text, sentences=2).text == "You must not use it if:\nThe cable is damaged."


def test_a_question_can_name_a_speaker_or_be_one_character():
    turns = ["Ann: The dam held.", "Bob: The farms flooded.", "Ann: The school reopened.", "Bob: The mill closed."]
    assert (
        asked("What did Bob say?", "\n\n".join(turns), sentences=2).text == "Bob: The farms flooded. The mill closed."
    )
    assert asked("橋は?", "川が町を襲った。学校は休みです。橋が壊れました。", sentences=1).text == "橋が壊れました。"


def test_a_generous_length_keeps_everything_and_a_table_is_a_section():
    text = " ".join(["The ferry is late."] * 30 + [f"Gull number {number} nests on the cliff." for number in range(30)])
    assert len(asked("ferry", text, ratio=1.0).sentences) == 31
    assert "4,500" in asked("loans", section="Accounts", words=20).text


def test_an_answer_longer_than_the_budget_gives_the_clause_that_answers():
    crew = ", ".join(f"the {post} is a veteran of many winters" for post in ("cook", "mate", "pilot", "purser"))
    (sentence,) = asked(
        "Who is the captain?", f"Fog is common. Aboard, {crew}, the captain is Ida Lund.", words=9
    ).sentences
    assert (sentence.text, sentence.cut) == ("the captain is Ida Lund.", True)


@given(
    st.sampled_from(["loans", "cash in 2024", "Tern", "which fog?", "贷款 cash"]), st.integers(1, 150), st.booleans()
)
def test_the_length_holds_with_rows_and_context(query, amount, in_words):
    text = asked(query, **{"words" if in_words else "chars": amount}).text
    assert 0 < (count_words(text) if in_words else len(text)) <= amount


@dataclass(frozen=True)
class Counting:
    calls: list = field(default_factory=list)

    def encode(self, documents):
        self.calls.append(len(documents))
        return Tfidf().encode(documents)


def test_many_questions_prepare_a_document_once_and_do_not_keep_it_alive():
    method = graphsum.load_method("textrank", {"encoder": (encoder := Counting())})
    document = Document.from_file(HANDBOOK)
    for query in ("mites", "honey", "syrup"):
        assert asked(query, document, method) == asked(query, Document.from_file(HANDBOOK), method)
    assert len(encoder.calls) == 1 + 3
    alive = weakref.ref(document)
    del document
    gc.collect()
    assert alive() is None


@pytest.mark.parametrize(
    ("answer", "query"),
    [
        ("Our firm employs thirty-six people.", "How big is the workforce?"),
        ("A physician examines every sailor annually.", "Does a doctor check the crew in fog?"),
    ],
)
def test_hybrid_finds_a_paraphrase_that_shares_no_word_with_its_answer(answer, query):
    assert answer in asked(query, long_text(answer), "hybrid", sentences=3).text


def test_hybrid_finds_a_chinese_paraphrase(chinese):
    answer = "大夫每周到村里给长者体检。"
    assert answer in asked("医生怎样照顾老人？", Document.from_text(f"{chinese}\n{answer}"), "hybrid", sentences=1).text


def test_hybrid_encodes_little_of_a_long_text_and_nothing_twice(monkeypatch):
    encoded, run = [], Transformer._run
    monkeypatch.setattr(
        Transformer, "_run", lambda self, model, texts: encoded.extend(texts) or run(self, model, texts)
    )
    document = long_text("The lighthouse was built in 1874.")
    assert "1874" in asked("When was the lighthouse built?", document, "hybrid", sentences=1).text
    assert len(encoded) < len(document) / 5
    asked("Which year was the lighthouse built?", document, "hybrid")
    assert len(encoded) == len(set(encoded))


def test_a_question_with_no_plain_answer_does_not_encode_a_whole_book(monkeypatch):
    encoded, run = [], Transformer._run
    monkeypatch.setattr(
        Transformer, "_run", lambda self, model, texts: encoded.extend(texts) or run(self, model, texts)
    )
    monkeypatch.setattr("graphsum.rank.meaning._WIDER", 100)
    answer = "Our firm employs thirty-six people."
    assert answer in asked("How big is the workforce?", long_text(answer), "hybrid", sentences=3).text
    assert 100 < len(encoded) < 200


def test_hybrid_says_when_nothing_is_related_and_names_a_model_that_fails():
    with pytest.warns(GraphsumWarning, match="matches nothing"):
        assert asked("quantum chromodynamics", HANDBOOK, "hybrid") == asked(None, HANDBOOK, "hybrid")
    with pytest.raises(GraphsumError, match="cross_encoder"):
        asked("mites", HANDBOOK, "hybrid", settings={"cross_encoder": "sentence-transformers/all-MiniLM-L6-v2"})


def test_the_cross_encoder_agrees_with_sentence_transformers():
    from sentence_transformers import CrossEncoder

    question, passages = "When does the ferry leave?", ["At noon.", "The ferry leaves the north pier at noon.", "Fog."]
    ours = answer_logits(CROSS_ENCODERS["en"], Transformer(precision="float32"), question, passages)
    theirs = CrossEncoder(CROSS_ENCODERS["en"]).predict([(question, passage) for passage in passages])
    assert np.allclose(ours, theirs, atol=1e-3)
