import networkx
import numpy as np
import pytest
from scipy.sparse import csr_array

from graphsum.graph import (
    Edges,
    Graph,
    concatenate,
    dense,
    range_means,
    similarity,
    similarity_blocks,
    similarity_edges,
    vectors,
)


@pytest.fixture
def graph():
    links = {
        ("word", "in", "sentence"): Edges.of([0, 0, 1, 0], [0, 1, 1, 1]),
        ("sentence", "next", "sentence"): lambda: Edges.of([0], [1]),
    }
    return Graph({"sentence": 3, "word": 2}, links, np.eye(3), {"word": lambda: ["owl", "mouse"]})


def test_networkx_has_the_same_typed_weighted_edges(graph):
    exported = graph.to_networkx()
    assert exported.nodes["word:1"] == {"type": "word", "label": "mouse"}
    assert exported.edges["word:0", "sentence:1"] == {"type": "in", "weight": 2.0}
    assert np.array_equal(networkx.to_numpy_array(exported), graph.adjacency().toarray())


def test_pyg_data_is_valid_and_goes_both_ways(graph):
    data = graph.to_pyg()
    assert data.validate()
    assert (data["sentence"].x.shape, data["word"].num_nodes) == ((3, 3), 2)
    assert data["sentence", "rev_in", "word"].edge_weight.tolist() == [1, 2, 1]
    assert data["sentence", "next", "sentence"].edge_index.tolist() == [[0, 1], [1, 0]]


def test_only_isolated_nodes_get_a_loop(graph):
    assert graph.adjacency(loop_isolated=True).diagonal().tolist() == [0, 0, 1, 0, 0]


@pytest.mark.parametrize("form", [np.asarray, csr_array])
def test_joined_vectors_give_the_weighted_mean_of_the_cosines(form):
    left, right = np.random.default_rng(0).normal(size=(2, 4, 6)) * [[[100]], [[0.01]]]

    def cosines(rows):
        return rows @ rows.T / np.outer(*[np.linalg.norm(rows, axis=1)] * 2)

    joined = concatenate(left, form(right), 0.3)
    assert np.allclose(dense(joined @ joined.T), 0.3 * cosines(left) + 0.7 * cosines(right))


def test_range_means_may_overlap():
    rows = np.arange(12.0).reshape(6, 2)
    assert np.allclose(range_means(rows, np.array([0, 1]), np.array([3, 6])), [rows[:3].mean(0), rows[1:].mean(0)])


def test_edges_from_bands_equal_those_of_the_whole_matrix(monkeypatch):
    monkeypatch.setattr(vectors, "_BLOCK_CELLS", 70)
    rows = np.random.default_rng(0).normal(size=(30, 5))
    source, target, weight = similarity_edges(similarity_blocks(rows), 0.5)
    found = np.zeros((30, 30))
    found[source, target] = weight
    assert np.allclose(found, np.triu(rows @ rows.T * (rows @ rows.T > 0.5), 1))


def test_a_large_graph_keeps_each_nodes_strongest_edges(monkeypatch):
    monkeypatch.setattr(similarity, "MAX_EDGES", 120)
    rows = np.random.default_rng(0).random((40, 5))
    source, target, _ = similarity_edges(similarity_blocks(rows))
    products = rows @ rows.T - 100 * np.eye(40)
    strongest = {tuple(sorted((i, j))) for i in range(40) for j in np.argsort(-products[i])[:3].tolist()}
    assert sorted(zip(source.tolist(), target.tolist(), strict=True)) == sorted(strongest)
