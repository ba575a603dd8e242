"""The baselines that both papers compare with."""

from graphsum import load_method
from graphsum.api import MethodLike
from graphsum.embed import Encoder


def baselines(encoder: Encoder) -> dict[str, MethodLike]:
    return {
        "oracle": "oracle",
        "lead": "lead",
        "lexrank": "lexrank",
        "textrank, tf-idf": load_method("textrank", {"similarity": "vectors"}),
        "textrank, encoder": load_method("textrank", {"similarity": "vectors", "encoder": encoder}),
        "pacsum": "pacsum",
    }
