"""HGE's three tables: methods, edge types, and word or keyword nodes."""

from graphsum import load_method
from graphsum_plugins.methods.pacsum import CHINESE_BERT

from ..output import print_table
from .baselines import baselines
from .study import Study, figures, print_differences

_KEYWORDS = 20
_EDGES = {
    "W-S": {"word_word": False, "sentence_sentence": False},
    "W-S, W-W": {"word_word": True, "sentence_sentence": False},
    "W-S, S-S": {"word_word": False, "sentence_sentence": True},
}


def tables(study: Study) -> None:
    compared = {**baselines(CHINESE_BERT), "hge": "hge"}
    default_is_keywords = load_method("hge") == load_method("hge", {"zh.keywords": _KEYWORDS})
    default, other = ("keywords", "all words") if default_is_keywords else ("all words", "keywords")
    variants = {
        "no graph": load_method("hge", {"graph_weight": 0}),
        **{name: load_method("hge", changes) for name, changes in _EDGES.items()},
        other: load_method("hge", {"keywords": None if default_is_keywords else _KEYWORDS}),
    }
    evaluations = {data.title: study.evaluate(data, {**compared, **variants}) for data in study.sets_in("zh")}
    for title, rows in (
        ("Table 1, methods", {name: name for name in compared}),
        (
            "Table 2, edge types",
            {"no graph": "no graph", **{name: name for name in _EDGES}, "all three": "hge"},
        ),
        ("Table 3, word nodes", {default: "hge", other: other}),
    ):
        body = [[label, *(figures(each, name) for each in evaluations.values())] for label, name in rows.items()]
        print_table(f"HGE, {title}: ROUGE-1 / 2 / Lsum", [["", *evaluations], *body])
    rivals = ("lead", "pacsum", "no graph", "W-S", other)
    print_differences(evaluations, [("hge", rival) for rival in rivals] + [("pacsum", "textrank, tf-idf")])
