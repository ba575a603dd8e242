import numpy as np

from graphsum import Document
from graphsum.rank import DEBRIS, Novelty, Opening, Ranking, Sections, Wording


def applied(prior, document):
    return prior.apply(document, Ranking(np.ones(len(document))))


def test_the_opening_prior_decays_and_restarts_with_each_source():
    part = Document.from_sentences(["one two three four five."] * 3)
    scores = applied(Opening(strength=2, reach=10), Document.join([part, part])).scores
    assert np.allclose(scores, np.exp(2 * np.exp(-np.array([0, 5, 10, 0, 5, 10]) / 10)))


def test_talk_has_no_opening_prior():
    talk = Document.from_sentences(["I think so.", "You do?", "The bus is late."])
    assert np.allclose(applied(Opening(), talk).scores, 1)


def test_sections_favour_their_start_and_discount_an_appendix():
    text = (
        "Rain fell all week.\n\nResults\n\nThe river rose fast. It fell again.\n\nAppendix\n\nGauges were read daily."
    )
    first, _, opening, second, _, aside = applied(Sections(), Document.from_text(text)).scores
    assert opening > second > first > aside


def test_a_sentence_that_carries_on_is_less_novel():
    scores = applied(Novelty(), Document.from_text("Owls hunt mice. Owls eat mice. Bakers knead dough.")).scores
    assert scores[1] < scores[0] == scores[2]


def test_wording_prefers_claims_to_pointers_and_marks_figures_as_debris():
    document = Document.from_sentences(
        [
            "We conclude that the new valve leaks much less.",
            "It seems that the new valve leaks much less.",
            "See how little the valve leaks in Figure two.",
            "12.5 (0.3) 14.1 (0.2) 99%",
        ]
    )
    ranking = applied(Wording(), document)
    assert ranking.scores[0] > ranking.scores[1] > ranking.scores[2]
    assert ranking.tiers.tolist() == [0, 0, 0, DEBRIS]
