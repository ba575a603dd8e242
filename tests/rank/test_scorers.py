import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array

from graphsum import Document
from graphsum.graph import Edges, Graph, SparseVectors, vectors
from graphsum.rank import Centrality, PageRank, Ranking, descending, directed_centrality
from graphsum.rank.fusion import fuse
from graphsum_plugins.sentence import SentenceGraph


def pairwise_centrality(rows, lambda1, lambda2, beta):
    pairs = {(i, j): rows[i] @ rows[j] for i, j in itertools.permutations(range(len(rows)), 2)}
    if beta is not None and pairs:
        threshold = min(pairs.values()) + beta * (max(pairs.values()) - min(pairs.values()))
        pairs = {pair: max(value - threshold, 0) for pair, value in pairs.items()}
    return [
        sum((lambda1 if j < i else lambda2) * pairs[i, j] for j in range(len(rows)) if j != i) for i in range(len(rows))
    ]


def as_triples(rows):
    column, row = rows.T.nonzero()
    return SparseVectors(row, column, rows[row, column], rows.shape)


@given(
    seed=st.integers(0, 1000),
    count=st.integers(1, 14),
    lambda1=st.floats(-1, 1),
    beta=st.none() | st.floats(0, 1),
    form=st.sampled_from([np.asarray, csr_array, as_triples]),
    cells=st.sampled_from([20, 10_000]),
)
def test_centrality_equals_the_double_loop(seed, count, lambda1, beta, form, cells):
    generator = np.random.default_rng(seed)
    rows = generator.normal(size=(count, 6)) * (generator.random((count, 6)) < 0.5)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(vectors, "_BLOCK_CELLS", cells)
        found = directed_centrality(form(rows), lambda1, 0.7, beta)
    assert np.allclose(found, pairwise_centrality(rows, lambda1, 0.7, beta), atol=1e-6)


@pytest.mark.parametrize("beta", [None, 0.4])
def test_centrality_on_edges_equals_centrality_on_vectors(beta):
    rows = np.random.default_rng(1).random((7, 4))
    later, earlier = np.tril_indices(7, -1)
    edges = Edges(later, earlier, (rows @ rows.T)[later, earlier])
    graph = Graph({"sentence": 7}, {("sentence", "any", "sentence"): edges})
    assert np.allclose(Centrality(-0.2, 1, beta).score(graph).scores, pairwise_centrality(rows, -0.2, 1, beta))


def test_negative_cosines_leave_pagerank_finite():
    document = Document.from_text("Prices rose. Prices fell. Trade shrank.")
    graph = SentenceGraph().build(document, np.array([[1, 0], [-0.6, 0.8], [-0.6, -0.8]]))
    assert np.allclose(PageRank().score(graph).scores, 1 / 3)


def test_rounding_error_does_not_break_a_tie():
    assert descending(np.array([0.3, 0.1 + 0.2, 0.5])).tolist() == [2, 0, 1]


def test_fusion_by_score_and_by_rank():
    rankings = [Ranking(np.array([100.0, 200, 300])), Ranking(np.array([0.6, 0.1, 0.2]))]
    assert np.allclose(fuse(rankings, [1, 2], by_rank=False).scores, [0.5 + 4, 1 + 2 / 3, 1.5 + 4 / 3])
    assert np.allclose(fuse(rankings, [1, 1], by_rank=True).scores, [1 / 63 + 1 / 61, 1 / 62 + 1 / 63, 1 / 61 + 1 / 62])
