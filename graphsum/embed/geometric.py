"""PyTorch Geometric's layers, on every Python that graphsum runs on."""

import warnings
from functools import cache
from types import SimpleNamespace
from typing import Any, get_type_hints

from graphsum.errors import import_extra


@cache
def pyg_layers() -> Any:
    """`torch_geometric.nn`. In PyG 2.8 each layer calls a private function of `typing`, which Python 3.15 changed."""
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", ".*torch.jit.script")  # PyG's to mend, and not the user's
        pyg = import_extra("torch_geometric", "neural")
    if pyg.__version__.startswith("2.8."):
        pyg.inspector.eval_type = _evaluated
    return pyg.nn


def _evaluated(hint: Any, names: dict[str, Any]) -> Any:
    return get_type_hints(SimpleNamespace(__annotations__={"hint": hint}), names)["hint"]
