"""C2F-FAR's Tables 2 to 5, and its sensitivity plot."""

from collections.abc import Iterator, Sequence

import numpy as np

from graphsum import Summary, load_method
from graphsum.embed import Transformer
from graphsum.embed.cache import vector_cache
from graphsum.evaluate import BertScore
from graphsum.evaluate.oracle import oracle_summary
from graphsum.graph import Groups
from graphsum.runtime.chunks import chunked
from graphsum.text import Ints

from ..output import print_table
from ..plots import save_lines
from . import published
from .baselines import baselines
from .study import Data, Study

_METHODS = {**baselines(Transformer()), "far": "far", "c2f-far": "c2f-far"}
_ALPHAS = (0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0)
_DOCUMENTS_AT_ONCE = 32


def quality(study: Study) -> None:
    """The defaults, at a length in words. The margins are over all documents too, since the halves are small."""
    default = load_method("c2f-far")
    methods = {
        "pacsum": "pacsum",
        "far": "far",
        "c2f-far": default,
        "without symbol_discount": load_method(default, {"symbol_discount": 0}),
        "with lambda1=0.25 at any length": load_method(default, {"lambda1": 0.25}),
        "keeping all blocks": load_method(default, {"alpha": 1}),
    }
    rows = [["Over Lead"], *([name] for name in methods), ["published"]]
    for data in study.sets_in("en"):
        parts = [study.evaluate(each, methods) for each in (data, data._replace(to_report=data.to_tune))]
        rows[0].append(data.title)
        for row in rows[1:-1]:
            gains = [100 * (part.f1(row[0]) - part.f1("lead"))[:, 0] for part in parts]
            row.append(f"{gains[0].mean():+.1f} ({np.concatenate(gains).mean():+.1f})")
        ours, lead = (float(published.QUALITY[name, data.name][0]) for name in ("c2f-far", "lead"))
        rows[-1].append(f"{ours - lead:+.1f}")
    print_table("The defaults: ROUGE-1 over Lead's on the reported documents (and on all)", rows)


def bertscore(study: Study) -> None:
    metric = BertScore(study.bertscore_model, precision="auto")
    rows = [["Method"], *([name] for name in _METHODS)]
    for data in study.sets_in("en"):
        evaluation = study.evaluate(data, _METHODS, bertscore=metric, limit=study.bertscore_documents)
        rows[0].append(f"{data.name} ({len(evaluation.documents):,})")
        for row in rows[1:]:
            ours = 100 * evaluation[row[0]].scores["bertscore"].f1
            row.append(f"{ours:.1f} ({published.QUALITY[row[0], data.name][3]})")
    print_table(f"C2F-FAR, Tables 2 and 3: BERTScore F1 with {study.bertscore_model} (published)", rows)


def _blocks(study: Study, data: Data, granularity: float) -> Iterator[tuple[Ints, Ints]]:
    """For each document, the index of each ranked sentence, and its block."""
    method = load_method("c2f-far", {"granularity": granularity})
    summaries: Sequence[Summary]
    for examples in chunked(data.to_report, _DOCUMENTS_AT_ONCE):
        with vector_cache(study.cache):
            summaries = method.summarize([example.document for example in examples], data.budget)
        for summary in summaries:
            assert summary.trace and summary.trace.ranking.graph
            yield summary.trace.indices, Groups.of(summary.trace.ranking.graph).group


def blocks(study: Study) -> None:
    rows = [["λ"], *([f"{granularity:g}"] for granularity in published.GRANULARITIES)]
    for data in (data for data in study.sets if data.name in published.BLOCKS):
        rows[0] += [data.title, "published"]
        for row, granularity, theirs in zip(
            rows[1:], published.GRANULARITIES, published.BLOCKS[data.name], strict=True
        ):
            counts = [(len(block), block[-1] + 1) for _, block in _blocks(study, data, granularity)]
            sentences, found = np.mean(counts, axis=0)
            ours = (sentences / found, found, 100 * found / sentences)
            row += ["{:.0f} / {:.0f} / {:.0f}%".format(*values) for values in (ours, theirs)]
    print_table("C2F-FAR, Table 4: sentences a block / blocks / blocks per sentence", rows)

    rows = [["Set", "Here", "Published"]]
    for data in study.sets_in("en"):
        counts = []
        for example, (indices, block) in zip(data.to_report, _blocks(study, data, 1.0), strict=True):
            chosen = [sentence.index for sentence in oracle_summary(example, data.budget, data.rouge).sentences]
            counts.append((len(set(block[indices.searchsorted(chosen)])), len(chosen)))
        both = (np.mean(counts, axis=0), published.FACETS[data.name])
        rows.append([data.title, *(f"{facets:.1f} / {size:.1f} / {size / facets:.2f}" for facets, size in both)])
    print_table("C2F-FAR, Table 5: blocks with an oracle sentence / oracle sentences / their ratio", rows)


def sensitivity(study: Study) -> None:
    panels = {}
    for setting, label, values in (
        ("granularity", "λ (granularity)", published.GRANULARITIES),
        ("alpha", "α (share of blocks kept)", _ALPHAS),
        ("lambda1", "λ1 (weight of earlier sentences)", (0.0, 0.25, 0.5, 0.75, 1.0)),
    ):
        variants = {f"{value:g}": load_method("c2f-far", {setting: value}) for value in values}
        curves = {}
        for data in study.sets_in("en"):
            evaluation = study.evaluate(data, variants)
            curves[data.name] = [100 * evaluation[name].scores["rouge1"].f1 for name in variants]
        rows = [[name, *(f"{score:.1f}" for score in curve)] for name, curve in curves.items()]
        print_table(f"C2F-FAR, Figure 6: ROUGE-1 by {label}", [["Set", *variants], *rows])
        panels[label] = (values, curves)
    save_lines(panels, "ROUGE-1", study.plots / "c2f-far-sensitivity.png")
