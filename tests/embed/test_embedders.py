import random

import numpy as np
import pytest
import torch
from scipy.sparse import csr_array

from graphsum import Document, GraphsumError, load_method
from graphsum.embed import ClosedFormEmbedder, PygEmbedder, Word2VecEmbedder
from graphsum.embed.word2vec import random_walks
from graphsum.graph import Edges, Graph, normalized
from graphsum.recipes.settings import configure
from graphsum_plugins.word_sentence import WordSentenceGraph

EMBEDDERS = [
    PygEmbedder(),
    PygEmbedder(metapath=("sentence", "word")),
    Word2VecEmbedder(),
    ClosedFormEmbedder(),
]


@pytest.fixture
def two_topics():
    """Sentences 0-3 share words 0-2, sentences 4-7 share words 3-5, and sentence 8 has none."""
    pairs = [(word, sentence) for sentence in range(8) for word in range(6) if word // 3 == sentence // 4]
    return Graph({"word": 6, "sentence": 9}, {("word", "in", "sentence"): Edges.of(*zip(*pairs, strict=True))})


def cosines(rows):
    return normalized(rows) @ normalized(rows).T


@pytest.mark.parametrize("embedder", EMBEDDERS, ids=repr)
def test_sentences_that_share_words_lie_together(embedder, two_topics):
    found = cosines(embedder.embed(two_topics))
    assert found.shape == (9, 9)
    assert min(found[:4, :4].min(), found[4:8, 4:8].min()) > found[:4, 4:8].max() + 0.2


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


def test_two_seeds_of_hge_agree_on_sentence_similarities(records):
    rankers = [configure(load_method("hge"), {"seed": seed}).pipeline_for("zh").ranker for seed in (1, 2)]
    correlations = []
    for record in records("ttnews")[:20]:
        graph = rankers[0].graph.build(Document.from_text(record["text"]), None)
        if (count := graph.nodes["sentence"]) > 4:
            pairs = [cosines(ranker.embedder.embed(graph))[np.triu_indices(count, 1)] for ranker in rankers]
            correlations.append(np.corrcoef(pairs)[0, 1])
    assert 0.8 <= np.mean(correlations) < 1


def test_the_closed_form_equals_the_plain_version(two_topics):
    adjacency = two_topics.adjacency(loop_isolated=True).toarray()
    degree = adjacency.sum(axis=1)
    powers = [np.linalg.matrix_power(adjacency / degree[:, None], steps) for steps in (1, 2, 3)]
    expected = np.log(np.maximum(degree.sum() * np.mean(powers, axis=0) / degree, 1))
    assert np.allclose(ClosedFormEmbedder(context=4).embed(two_topics), expected[6:], atol=1e-5)


def test_walks_follow_edge_weights():
    adjacency = csr_array(np.array([[0, 1.0, 3], [1, 0, 0], [3, 0, 0]]))
    walks = random_walks(adjacency, np.zeros(4000, dtype=int), 2, np.random.default_rng(0))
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
