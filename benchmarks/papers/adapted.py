"""MiniLM after PacSum's own fine-tuning, which is how C2F-FAR's encoder was made."""

import graphsum

from ..output import print_table
from .study import Study, difference

_METHODS = ("pacsum", "c2f-far")


def adapted(study: Study) -> None:
    """The model is kept beside the vector cache, and used again."""
    sets, folder = study.sets_in("en"), study.cache.with_suffix(".encoder")
    if not folder.exists():
        print(
            graphsum.train_encoder((example.document for data in sets for example in data.to_tune), folder), end="\n\n"
        )
    methods = {f"{name} adapted": graphsum.load_method(name, {"model": str(folder)}) for name in _METHODS}
    rows = [["Method", *(data.title for data in sets)], *([name] for name in _METHODS)]
    for data in sets:
        evaluation = study.evaluate(data, {**dict(zip(_METHODS, _METHODS, strict=True)), **methods})
        for row in rows[1:]:
            row.append(difference(evaluation, f"{row[0]} adapted", row[0]))
    print_table("The change in ROUGE-1 with an encoder adapted to the tuning halves", rows)
