"""Each equation of the paper, against a plain version of it."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array

import graphsum
from graphsum import Document
from graphsum.embed import Transformer
from graphsum.graph import Groups
from graphsum_plugins.block import BlockGraph
from graphsum_plugins.coarse_to_fine import CoarseToFine


def cosine(left, right):
    return left @ right / np.linalg.norm(left) / np.linalg.norm(right)


def plain_blocks(rows, window, smoothing, granularity):
    gaps = range(1, len(rows))
    raw = [cosine(rows[max(0, gap - window) : gap].mean(0), rows[gap : gap + window].mean(0)) for gap in gaps]
    smooth = [np.mean(raw[max(0, i - smoothing) : i + smoothing + 1]) for i in range(len(raw))]
    depth = [
        sum(max(smooth[j] - smooth[i], 0) for j in (i - 1, i + 1) if 0 <= j < len(smooth)) for i in range(len(smooth))
    ]
    cuts = [gap for gap, d in zip(gaps, depth, strict=True) if d > np.mean(depth) + granularity * np.std(depth)]
    return [list(range(start, end)) for start, end in zip([0, *cuts], [*cuts, len(rows)], strict=True)]


def plain_centrality(rows, lambda1):
    return [
        sum((lambda1 if j < i else 1) * row @ other for j, other in enumerate(rows) if j != i)
        for i, row in enumerate(rows)
    ]


def plain_scores(rows, blocks, alpha, lambda1):
    means = [rows[block].mean(0) for block in blocks]
    scores = np.round(plain_centrality(means, lambda1), 9)
    kept = sorted(range(len(blocks)), key=lambda b: -scores[b])[: math.ceil(alpha * len(blocks))]
    beta = round(len(rows) / len(blocks))
    candidates = sorted(
        i for b in kept for i in sorted(blocks[b], key=lambda i: -round(cosine(rows[i], means[b]), 9))[:beta]
    )
    return candidates, plain_centrality(rows[candidates], lambda1)


def numbered(count):
    return Document.from_sentences([f"Sentence {number}." for number in range(count)])


@given(
    seed=st.integers(0, 1000),
    count=st.integers(9, 60),
    window=st.integers(1, 3),
    smoothing=st.integers(0, 2),
    granularity=st.sampled_from([0, 0.5, 1]),
    alpha=st.sampled_from([0.25, 0.5, 1]),
    lambda1=st.sampled_from([-0.5, 0.3, 1]),
    form=st.sampled_from([np.asarray, csr_array]),
)
def test_all_four_steps_equal_the_plain_version(seed, count, window, smoothing, granularity, alpha, lambda1, form):
    rows = np.random.default_rng(seed).normal(size=(count, 8))
    blocks = plain_blocks(rows, window, smoothing, granularity)
    graph = BlockGraph(window, smoothing, granularity).build(numbered(count), form(rows))
    assert Groups.of(graph).group.tolist() == [b for b, block in enumerate(blocks) for _ in block]

    candidates, scores = plain_scores(rows, blocks, alpha, lambda1)
    ranking = CoarseToFine(alpha, None, lambda1, 1).score(graph)
    assert np.flatnonzero(ranking.tiers == 0).tolist() == candidates
    assert np.allclose(ranking.scores[candidates], scores, atol=1e-6)


def planted(generator, sizes, noise):
    topics = generator.normal(size=(len(sizes), 64))
    return topics.repeat(sizes, axis=0) + generator.normal(size=(sum(sizes), 64)) * noise


@pytest.mark.parametrize(("smoothing", "slack"), [(0, 0), (2, 3)])
def test_segmentation_finds_planted_topic_changes(smoothing, slack):
    """The moving average flattens a dip, so a cut may fall anywhere along its floor."""
    sizes = [20, 26, 18, 24, 22]
    graph = BlockGraph(smoothing=smoothing).build(numbered(110), planted(np.random.default_rng(0), sizes, 0.2))
    cuts = np.flatnonzero(np.diff(Groups.of(graph).group)) + 1
    distances = np.abs(cuts[:, None] - np.cumsum(sizes)[:-1])
    assert distances.min(axis=0).max() <= slack
    assert distances.min(axis=1).max() <= slack + 1


def test_block_ratio_is_near_table_4(records):
    documents = [Document.from_text(record["text"]) for record in records("govreport")[:3]]
    encoded = Transformer().encode(documents)

    def ratio(granularity):
        graphs = map(BlockGraph(granularity=granularity).build, documents, encoded)
        return sum(graph.nodes["block"] for graph in graphs) / sum(map(len, documents))

    assert 0.12 < ratio(1) < 0.19
    assert ratio(0) > ratio(0.5) > ratio(1) > ratio(1.5) > ratio(2)


def test_dropped_blocks_fill_a_budget_that_the_kept_ones_cannot(english):
    summary = graphsum.summarize(english, "c2f-far", sentences=30, settings={"encoder": "tfidf", "alpha": 0.05})
    assert len(summary.sentences) == 30 > np.count_nonzero(summary.trace.ranking.tiers == 0)


@pytest.mark.parametrize(("count", "lambda1"), [(12, 0), (20, 0), (63, math.log10(63 / 20)), (200, 1), (500, 1)])
def test_lambda1_can_follow_the_length(count, lambda1):
    graph = BlockGraph().build(numbered(count), np.random.default_rng(0).normal(size=(count, 8)))
    assert CoarseToFine(lambda1=None).score(graph).scores == pytest.approx(
        CoarseToFine(lambda1=lambda1).score(graph).scores
    )


def test_formulas_are_not_central_for_being_alike():
    formulas = [f"So x_{n} = (a_{n} + b^{n}) / [c_{n} - {n}.5], y_{n} < {n}/2." for n in range(1, 7)]
    prose = [f"The {how} owls hunt mice in the fields at night." for how in ("young", "old", "barn", "hungry")]
    document = Document.from_sentences([*formulas[:3], *prose, *formulas[3:]])

    def best(**settings):
        return graphsum.summarize(document, "c2f-far", sentences=1, settings={"alpha": 1, **settings}).text

    assert best(symbol_discount=0) in formulas and best() in prose
