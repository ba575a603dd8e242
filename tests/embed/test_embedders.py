import random
from dataclasses import replace
from functools import partial

import networkx
import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from torch.optim.optimizer import register_optimizer_step_pre_hook

import graphsum
from graphsum import Document, GraphsumError, load_method
from graphsum.embed import ClosedFormEmbedder, GnnEmbedder, PygEmbedder, Word2VecEmbedder
from graphsum.embed.devices import seeded_torch
from graphsum.embed.geometric import pyg_layers
from graphsum.embed.metapaths import step_matrices, steps_of, tour
from graphsum.embed.skip_gram import skip_gram_loss
from graphsum.graph import Edges, Graph, normalized
from graphsum.recipes.settings import configure
from graphsum_plugins.word_sentence import WordSentenceGraph

EMBEDDERS = [
    PygEmbedder(),
    PygEmbedder(metapath=("sentence", "word")),
    PygEmbedder(typed=False),
    GnnEmbedder(),
    Word2VecEmbedder(),
    ClosedFormEmbedder(),
]


@pytest.fixture
def two_topics():
    """Sentences 0-3 share words 0-2, sentences 4-7 share words 3-5, and sentence 8 has none."""
    pairs = [(word, sentence) for sentence in range(8) for word in range(6) if word // 3 == sentence // 4]
    links = {("word", "in", "sentence"): Edges.of(*zip(*pairs, strict=True))}
    return Graph({"word": 6, "sentence": 9}, links, np.random.default_rng(0).normal(size=(9, 20)))


def cosines(rows):
    return normalized(rows) @ normalized(rows).T


@pytest.mark.parametrize("embedder", EMBEDDERS, ids=repr)
def test_sentences_that_share_words_lie_together(embedder, two_topics):
    found = cosines(embedder.embed(two_topics))
    assert found.shape == (9, 9)
    assert min(found[:4, :4].min(), found[4:8, 4:8].min()) > found[:4, 4:8].max() + 0.15


@pytest.mark.parametrize("embedder", EMBEDDERS, ids=repr)
def test_embedding_repeats_and_leaves_the_global_generators_alone(embedder, two_topics):
    def state():
        return torch.get_rng_state().tolist(), np.random.get_state()[1].tolist(), random.getstate()

    first = embedder.embed(two_topics)
    torch.manual_seed(7)
    before = state()
    with torch.inference_mode():
        assert np.array_equal(embedder.embed(two_topics), first)
    assert state() == before


@pytest.mark.parametrize("embedder", [PygEmbedder(), GnnEmbedder()], ids=repr)
def test_a_graph_is_learnt_on_one_thread_and_the_callers_threads_come_back(english, embedder, request):
    graph = graphsum.summarize(english, "hge", settings={"encoder": "tfidf"}).trace.graph
    request.addfinalizer(partial(torch.set_num_threads, torch.get_num_threads()))
    torch.set_num_threads(3)
    seen = set()
    with register_optimizer_step_pre_hook(lambda *_: seen.add(torch.get_num_threads())):
        embedder.embed(graph)
    assert (seen, torch.get_num_threads()) == ({1}, 3)


@pytest.mark.filterwarnings("error:.*type_params")
def test_a_pyg_layer_does_nothing_that_python_3_15_refuses():
    assert pyg_layers().GCNConv(2, 3)(torch.ones(2, 2), torch.tensor([[0], [1]])).shape == (2, 3)


def test_two_seeds_of_hge_agree_on_sentence_similarities(records):
    rankers = [configure(load_method("hge"), {"seed": seed}).pipeline_for("zh").ranker for seed in (1, 2)]
    correlations = []
    for record in records("ttnews")[:20]:
        graph = rankers[0].graph.build(Document.from_text(record["text"]), None)
        if (count := graph.nodes["sentence"]) > 4:
            pairs = [cosines(ranker.embedder.embed(graph))[np.triu_indices(count, 1)] for ranker in rankers]
            correlations.append(np.corrcoef(pairs)[0, 1])
    assert 0.94 <= np.mean(correlations) < 1


KINDS = st.sampled_from(["sentence", "word", "name", "topic"])


@given(st.sets(st.tuples(KINDS, KINDS), max_size=6), st.integers(0, 100))
def test_a_tour_takes_each_type_of_edge_that_sentences_reach_and_meets_no_dead_end(pairs, seed):
    lots, nodes = np.random.default_rng(seed), {"word": 5, "sentence": 4, "name": 3, "topic": 0}
    sizes = {(a, b): 3 * bool(nodes[a] * nodes[b]) for a, b in sorted(pairs)}
    links = {
        (a, "r", b): Edges.of(*(lots.integers(nodes[kind] or 1, size=size) for kind in (a, b)))
        for (a, b), size in sizes.items()
    }
    graph, types = Graph(nodes, links), networkx.Graph([*pairs, ("sentence", "sentence")])
    steps, reached = steps_of(tour(graph)), networkx.node_connected_component(types, "sentence")
    expected = {frozenset(pair) for pair in pairs if pair[0] in reached} or {frozenset(["sentence"])}
    assert set(map(frozenset, steps)) == expected
    assert all((matrix.sum(axis=1) > 0).all() for matrix in step_matrices(graph, steps).values())
    assert np.isfinite(PygEmbedder(epochs=1).embed(graph)).all()


@pytest.mark.parametrize("metapath", [(), ("sentence", "word")])
def test_sentences_without_words_are_not_alike(metapath):
    links = {("word", "in", "sentence"): Edges.of([0, 0, 1, 1], [0, 1, 0, 1])}
    found = cosines(PygEmbedder(metapath=metapath).embed(Graph({"sentence": 6, "word": 2}, links)))
    assert found[0, 1] > 0.6 and found[2:, 2:][np.triu_indices(4, 1)].max() < 0.1


def test_the_gnn_reads_both_the_vectors_and_the_edges(two_topics):
    twins = two_topics.vectors.copy()
    twins[4:8] = twins[:4]
    plain, alike = (
        cosines(GnnEmbedder(epochs=0).embed(replace(two_topics, vectors=each))) for each in (two_topics.vectors, twins)
    )
    assert alike[0, 4] > plain[0, 4] + 0.5
    unlinked = replace(two_topics, links={})
    assert plain[:4, :4].min() > cosines(GnnEmbedder(epochs=0).embed(unlinked))[:4, :4].min() + 0.3


def test_training_draws_the_gnns_neighbours_together():
    order = np.arange(39)
    chain = Graph({"sentence": 40}, {("sentence", "near", "sentence"): Edges.of(order, order + 1)}, np.eye(40))
    before, after = (cosines(GnnEmbedder(layers=1, epochs=epochs).embed(chain)) for epochs in (0, 60))
    assert after.diagonal(1).mean() - after.mean() > before.diagonal(1).mean() - before.mean() + 0.05


@pytest.mark.parametrize("encoder", ["tfidf", "transformer"])
@pytest.mark.parametrize("embedder", ["pyg", "gnn"])
def test_any_document_can_be_embedded(english, encoder, embedder):
    for text in (english, "So.", "It is. So it was."):
        assert graphsum.summarize(text, "hge", sentences=1, settings={"encoder": encoder, "embedder": embedder}).text


def test_the_closed_form_equals_the_plain_version(two_topics):
    adjacency = two_topics.adjacency(loop_isolated=True).toarray()
    degree = adjacency.sum(axis=1)
    powers = [np.linalg.matrix_power(adjacency / degree[:, None], steps) for steps in (1, 2, 3)]
    expected = np.log(np.maximum(degree.sum() * np.mean(powers, axis=0) / degree, 1))
    assert np.allclose(ClosedFormEmbedder(context=4).embed(two_topics), expected[6:], atol=1e-5)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("typed", [True, False])
def test_the_loss_and_its_gradient_are_pygs_own(two_topics, typed):
    with seeded_torch(0):
        model, _ = PygEmbedder(dimensions=8, typed=typed)._model(torch, two_topics)
        vectors = model.embedding.weight
        vectors.data = torch.randn(vectors.shape) / 2
        windows = next(iter(model.loader(batch_size=4)))
        ours, theirs = skip_gram_loss(torch, vectors, *windows), model.loss(*windows)
    assert torch.allclose(ours, theirs, atol=1e-5)
    assert torch.allclose(*(torch.autograd.grad(loss, vectors)[0] for loss in (ours, theirs)), atol=1e-5)


def test_walks_follow_edge_weights():
    graph = Graph(
        {"sentence": 3}, {("sentence", "near", "sentence"): Edges(*map(np.array, ([0, 0], [1, 2], [1.0, 3.0])))}
    )
    with seeded_torch(0):
        model, _ = PygEmbedder(typed=False, walk_length=2, walks_per_node=4000)._model(torch, graph)
        walks = model._pos_sample(torch.tensor([0])).numpy()
    assert np.mean(walks[:, 1] == 2) == pytest.approx(0.75, abs=0.03)
    assert not walks[:, 2].any()


@pytest.mark.parametrize("edges", ["word_word", "sentence_sentence"])
def test_a_metapath_walks_the_edges_within_a_type_too(english, edges):
    def vectors(**windows):
        graph = WordSentenceGraph(**windows).build(Document.from_text(english), None)
        return PygEmbedder(metapath=("sentence", "word")).embed(graph)

    assert not np.allclose(vectors(), vectors(**{edges.partition("_")[0] + "_window": 9}))


def test_a_metapath_that_misses_a_type_of_edge_is_refused(two_topics):
    with pytest.raises(GraphsumError, match="leaves the word-sentence edges unused"):
        PygEmbedder(metapath=("sentence",)).embed(two_topics)
