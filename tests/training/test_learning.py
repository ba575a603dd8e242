import random
from dataclasses import dataclass

import numpy as np
import pytest
import torch

import graphsum
from graphsum import Budget, Document, GraphsumError
from graphsum.evaluate import Example, Reading, Rouge, oracle_labels
from graphsum.evaluate.source import chunks_of
from graphsum.graph import SENTENCE, Edges, Graph
from graphsum.learn.inputs import DOCUMENTS
from graphsum.learn.weights import Weights
from graphsum.training import survey
from graphsum.training.corpus import Corpus
from graphsum.training.lessons import Teacher
from graphsum.training.network import Network, batch_of
from graphsum.training.shelf import shelves
from graphsum.training.students import untrained
from graphsum_plugins.document import DocumentGraph


def lessons_of(records):
    reader, entries = Reading().open(records)
    teacher = Teacher(reader, untrained(graphsum.load_method(), DocumentGraph()), Budget(sentences=1), Rouge(), None)
    with shelves() as pair:
        (corpus := Corpus(*pair)).read(teacher, chunks_of(entries, None), 1)
        return [corpus.lessons[number] for number in range(corpus.size)]


def test_it_learns_a_word_that_auto_cannot_know(trained, toy):
    unseen = toy.records(30, seed=1)
    assert toy.share_found("auto", unseen) < 0.3 and toy.share_found(trained[0], unseen) > 0.9


def test_only_messages_can_tell_what_the_sentence_before_said(toy, quick):
    taught, unseen = toy.records(160, gap=1), toy.records(30, seed=1, gap=1)
    assert toy.share_found(graphsum.train(taught, **quick).method, unseen) > 0.8
    assert toy.share_found(graphsum.train(taught, layers=0, **quick).method, unseen) < 0.4


def test_with_nothing_to_learn_it_says_so_and_summarizes_as_auto(toy, quick, english):
    training = graphsum.train(toy.records(60, cue=None), **quick)
    assert "did not beat auto" in str(training) and not training.verdict.is_better
    assert graphsum.summarize(english, training.method).text == graphsum.summarize(english).text


@dataclass(frozen=True)
class LongWords:
    def build(self, document, vectors):
        pairs = [
            (word, at) for at, text in enumerate(document.sentence_texts) for word in text.split() if len(word) > 5
        ]
        names = sorted({word for word, _ in pairs})
        edges = Edges.of([names.index(word) for word, _ in pairs], [at for _, at in pairs])
        nodes = {SENTENCE: len(document), "long.word": len(names)}
        return Graph(nodes, {("long.word", "in", SENTENCE): edges}, labels={"long.word": lambda: names})


def test_a_strangers_nodes_are_known_again_by_their_labels(toy, quick):
    method = graphsum.train(toy.records(80), graph=LongWords(), **quick).method
    assert toy.share_found(method, toy.records(30, seed=1)) > 0.9
    assert graphsum.summarize("It is. So it was. We go on.", method, sentences=1).text


def test_an_encoders_vectors_join_the_sentences(toy, quick, tmp_path):
    bare = {"type": "document", "terms": False}
    graphsum.train(toy.records(80), tmp_path / "model", graph=bare, settings={"encoder": "transformer"}, **quick)
    assert toy.share_found(tmp_path / "model", toy.records(20, seed=1)) > 0.8
    with pytest.raises(GraphsumError, match="encoder"):
        graphsum.summarize(toy.records(1)[0]["text"], tmp_path / "model", settings={"encoder": "tfidf"})


@pytest.mark.parametrize("layers", [0, 1, 3])
def test_the_numpy_pass_equals_pygs(toy, english, layers):
    lessons = lessons_of(
        [*toy.records(12), {"text": english, "summary": english[:200]}, {"text": "So.", "summary": "So."}]
    )
    schema = survey.survey(lessons, lessons)
    torch.manual_seed(layers)
    network = Network(schema, layers)
    with torch.no_grad():
        for parameter in network.parameters():
            parameter.normal_(std=0.2)
        expected = network(batch_of(lessons, schema, False))
    weights = Weights(schema, layers, {name: values.detach().numpy() for name, values in network.named_parameters()})
    found = [weights.predict(lesson.graph) for lesson in lessons]
    for kind, values in zip(schema.node_types, expected, strict=True):
        assert np.concatenate([each[kind] for each in found]) == pytest.approx(values.numpy(), abs=2e-3)


def test_a_taught_documents_features_are_those_it_would_have_if_unseen(toy):
    first, *others = lessons = lessons_of(toy.records(30))
    taught = survey.survey(lessons, lessons)
    unseen = survey.survey(others, others)
    for kind, with_it, without in zip(
        taught.node_types,
        taught.inputs(first.graph, first.records).nodes,
        unseen.inputs(first.graph).nodes,
        strict=True,
    ):
        raw = [
            (x * schema.node_types[kind].scale + schema.node_types[kind].mean)[:, :4]
            for x, schema in ((with_it.x, taught), (without.x, unseen))
        ]
        assert raw[0] == pytest.approx(raw[1], abs=1e-3)


def test_counting_keys_forgets_the_rarest_and_keeps_the_common(toy, monkeypatch):
    lessons = lessons_of(toy.records(40))
    monkeypatch.setattr(survey, "_MOST_COUNTED", 20)
    tables = [each.table for each in survey.survey(lessons, lessons).node_types.values()]
    assert max(len(table.keys) for table in tables) <= 21
    assert max(table.records[:, DOCUMENTS].max() for table in tables) == 40


def test_a_seed_fixes_the_model_and_the_callers_generators_stay(toy, hasty):
    def model(seed):
        return graphsum.train(toy.records(15), seed=seed, **hasty).method.pipeline_for("en").ranker.weights.to_bytes()

    def state():
        return torch.get_rng_state().tolist(), np.random.get_state()[1].tolist(), random.getstate()

    first = model(1)
    torch.manual_seed(7)
    before = state()
    with torch.inference_mode():
        assert model(1) == first != model(2)
    assert state() == before


@pytest.mark.parametrize("size", [10, 37, 149, 800, 20_000])
def test_no_document_is_both_taught_and_held_out(size, monkeypatch):
    monkeypatch.undo()
    folds = list(Corpus(None, None, size).folds(seed=0))
    assert all(sorted(taught + held_out) == list(range(size)) for taught, held_out in folds)
    held = [number for _, held_out in folds for number in held_out]
    assert min(size, 150) <= len(set(held)) == len(held) <= 1000


def test_repeats_and_bad_records_are_left_out(toy, hasty):
    training = graphsum.train([*toy.records(12), *toy.records(5), {"text": "No reference."}], **hasty)
    assert training.documents == 12 and [record.place for record in training.bad_records] == ["record 18"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"limit": 3}, "needs 10 different documents"),
        ({"layers": -1}, "layers must be"),
        ({"seed": -1}, "seed must be"),
        ({"device": "abacus"}, "cannot use the device"),
        ({"graph": "documnet"}, "document"),
    ],
)
def test_bad_options_name_the_cause_and_leave_no_folder(toy, tmp_path, options, message):
    with pytest.raises(GraphsumError, match=message):
        graphsum.train(toy.records(12), tmp_path / "model", **options)
    assert not list(tmp_path.iterdir())


def test_oracle_labels_are_the_documents_own_indices():
    document = Document.from_text("Rain fell all day. Owls hunt mice. Bakers knead the dough.")
    example = Example(1, document, ("Bakers knead the dough.\nOwls hunt mice.",))
    assert oracle_labels(example) == [1, 2] and oracle_labels(example, Budget(sentences=1)) == [2]


def test_each_language_gets_its_own_verdict(toy, quick, chinese):
    strays = [{"text": f"{chinese}第{number}篇。", "summary": chinese[-30:]} for number in range(3)]
    training = graphsum.train([*toy.records(60), *strays], **quick)
    assert [training.method.pipeline_for(code).ranker.trust for code in ("en", "zh")] == [1, 0]
    assert graphsum.summarize(chinese, training.method).text == graphsum.summarize(chinese).text


def test_the_users_settings_outlast_the_training(toy, hasty):
    training = graphsum.train(toy.records(12, cue=None), settings={"trust": 1, "focus": 0.9}, **hasty)
    english, french = map(training.method.pipeline_for, ("en", "fr"))
    assert (english.ranker.trust, english.selector.focus, french.selector.focus) == (1, 0.9, 0.9)
    assert english.selector.enough > french.selector.enough and "used anyway" in str(training)
