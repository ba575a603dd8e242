"""A trained network, its safetensors file, and its forward pass."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from typing import Any

import numpy as np

from graphsum.errors import ModelError
from graphsum.text import Floats

from .features import Described
from .inputs import KeyTable, NodeType, Schema

MODEL_VERSION = 1
"""Of the file, and of the features and keys that its numbers were learnt on."""
_REMEDY = "restore it, or train again"


@dataclass(frozen=True, eq=False)
class Weights:
    """They travel with their method, so a run keeps the model that it began with."""

    schema: Schema = field(repr=False)
    layers: int
    parameters: Mapping[str, Floats] = field(repr=False)
    """Named as in `graphsum.training.network`."""
    file: Path | None = None
    sha256: str | None = None

    def predict(self, graph: Described) -> dict[str, Floats]:
        """What the PyG network gives for each node. This copy spares a summary the seconds of importing torch."""
        from scipy.sparse import coo_array

        (nodes, edges), steps = self.schema.inputs(graph), self.schema.steps
        states = [
            np.maximum(self._linear(f"entries.{at}", x) + self.parameters[f"vectors.{at}.weight"].take(rows, axis=0), 0)
            for at, (_, x, rows) in enumerate(nodes)
        ]
        means = [
            coo_array((weight, (into, out_of)), shape=(len(states[target]), len(states[source])))
            for (source, target), (out_of, into, weight) in zip(steps, edges, strict=True)
        ]
        for layer in range(self.layers):
            sums = [self._linear(f"roots.{layer}.{at}", state) for at, state in enumerate(states)]
            for at, ((source, target), mean) in enumerate(zip(steps, means, strict=True)):
                weight = self.parameters[f"messages.{layer}.{at}.weight"].T
                is_widening = len(states[source]) < len(states[target])
                sums[target] += mean @ (states[source] @ weight) if is_widening else mean @ states[source] @ weight
            states = [state + np.maximum(total, 0) for state, total in zip(states, sums, strict=True)]
        return {
            kind: start + (self._linear(f"heads.{at}", state) + self._linear(f"shortcuts.{at}", x))[:, 0]
            for at, (kind, (start, x, _), state) in enumerate(zip(self.schema.node_types, nodes, states, strict=True))
        }

    def _linear(self, name: str, x: Floats) -> Floats:
        result: Floats = x @ self.parameters[f"{name}.weight"].T
        result += self.parameters[f"{name}.bias"]
        return result

    def to_bytes(self) -> bytes:
        from safetensors.numpy import save

        node_types = self.schema.node_types
        about = {
            "version": MODEL_VERSION,
            "layers": self.layers,
            "nodes": {kind: each.widths for kind, each in node_types.items()},
            "edges": self.schema.edge_types,
        }
        arrays = {f"network.{name}": values for name, values in self.parameters.items()}
        for at, each in enumerate(node_types.values()):
            own = {**each.table._asdict(), "mean": each.mean, "scale": each.scale}
            arrays |= {f"nodes.{at}.{name}": values for name, values in own.items()}
        content: bytes = save(
            {name: np.ascontiguousarray(values) for name, values in arrays.items()}, {"graphsum": json.dumps(about)}
        )
        return content

    @classmethod
    def load(cls, file: Path, digest: str) -> Weights:
        from safetensors import SafetensorError, safe_open

        try:
            if not file.is_file():
                raise ModelError(f"the model's weights {file} are missing; {_REMEDY}")
            if sha256(file.read_bytes()).hexdigest() != digest:
                raise ModelError(f"{file} is not the file that its recipe was saved with; {_REMEDY}")
            with safe_open(file, "numpy") as stored:
                about = json.loads(stored.metadata()["graphsum"])
                if about["version"] != MODEL_VERSION:
                    raise ModelError(
                        f"{file} has model format {about['version']!r} and this graphsum reads {MODEL_VERSION}; "
                        "upgrade graphsum"
                    )
                arrays = stored.get_tensors()
            return cls(_schema(about, arrays), about["layers"], _under("network.", arrays), file.resolve(), digest)
        except (OSError, SafetensorError, KeyError, TypeError, ValueError) as error:
            raise ModelError(f"cannot read {file} as a trained model ({error}); {_REMEDY}") from error


def _schema(about: Mapping[str, Any], arrays: Mapping[str, Any]) -> Schema:
    node_types = {}
    for at, (kind, widths) in enumerate(about["nodes"].items()):
        own = _under(f"nodes.{at}.", arrays)
        node_types[kind] = NodeType(
            widths, KeyTable(*(own[name] for name in KeyTable._fields)), own["mean"], own["scale"]
        )
    return Schema(node_types, tuple(map(tuple, about["edges"])))


def _under(prefix: str, arrays: Mapping[str, Any]) -> dict[str, Any]:
    return {name.removeprefix(prefix): values for name, values in arrays.items() if name.startswith(prefix)}
