from hypothesis import given
from hypothesis import strategies as st

from graphsum import Budget, Document
from graphsum.evaluate import Example, Rouge
from graphsum.evaluate.oracle import oracle_summary

ROUGE = Rouge(metrics=("rouge1", "rouge2"))
SENTENCES = st.lists(st.sampled_from("abcdef"), min_size=1, max_size=8).map(" ".join)


def merit(text, references):
    return sum(score.f1 for score in ROUGE.score(text, references).values())


@given(st.lists(SENTENCES, min_size=1, max_size=8), st.lists(SENTENCES, min_size=1, max_size=3))
def test_one_sentence_is_the_best_one(sentences, references):
    example = Example(1, Document.from_sentences(sentences), tuple(references))
    chosen = oracle_summary(example, Budget(sentences=1), ROUGE).text
    assert merit(chosen, references) >= max(merit(sentence, references) for sentence in sentences) - 1e-4


def test_it_stops_when_nothing_helps_and_keeps_the_budget():
    document = Document.from_text("Rain fell all day. Owls hunt mice. Owls hunt mice. Bakers knead the dough.")
    example = Example(1, document, ("Bakers knead the dough.\nOwls hunt mice.",))
    assert oracle_summary(example, Budget(sentences=4), ROUGE).text == "Owls hunt mice. Bakers knead the dough."
    assert oracle_summary(example, Budget(words=3), ROUGE).text == "Owls hunt mice."
