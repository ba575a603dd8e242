"""How a sentence-transformers model turns tokens into a sentence's vector, read from its own files."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from .model_files import MODULES

# By their older names, in the order that their vectors are joined.
_POOLING_SWITCHES = {
    "cls_token": "cls",
    "max_tokens": "max",
    "mean_tokens": "mean",
    "mean_sqrt_len_tokens": "mean_sqrt_len_tokens",
    "weightedmean_tokens": "weightedmean",
    "lasttoken": "lasttoken",
}


@dataclass(frozen=True)
class Published:
    """The defaults are those for a plain transformers model."""

    folder: Path
    network_folder: Path
    window: int | None = None
    lower_case: bool = False
    prompt: str = ""
    pooling: tuple[str, ...] = ("mean",)
    pools_prompt: bool = True
    head: tuple[Callable[[Any], Any], ...] = ()
    """The layers after the pooling, on float32 tensors. A last normalisation is left to the `normalize` setting."""

    @classmethod
    def read(cls, folder: Path) -> Published:
        if not (folder / MODULES).is_file():
            return cls(folder, folder)
        modules = [(_kind(module["type"]), folder / module["path"]) for module in _json(folder / MODULES)]
        if modules[-1][0] == "Normalize":
            modules.pop()
        if [kind for kind, _ in modules[:2]] != ["Transformer", "Pooling"]:
            raise ValueError(f"it is made of {', '.join(kind for kind, _ in modules)}, not a transformer and a pooling")
        (_, network), (_, pooling_folder), *head = modules
        tokens = _optional_json(network / "sentence_bert_config.json")
        whole = _optional_json(folder / "config_sentence_transformers.json")
        pooling = _json(pooling_folder / "config.json")
        modes = pooling.get("pooling_mode") or [
            mode for switch, mode in _POOLING_SWITCHES.items() if pooling.get(f"pooling_mode_{switch}")
        ]
        return cls(
            folder,
            network,
            tokens.get("max_seq_length"),
            tokens.get("do_lower_case", False),
            (whole.get("prompts") or {}).get(whole.get("default_prompt_name"), ""),
            (modes,) if isinstance(modes, str) else tuple(modes or ["mean"]),
            pooling.get("include_prompt", True),
            tuple(_layer(*module) for module in head if module[0] != "Dropout"),
        )


def pooled(mode: str, states: Any, counted: Any) -> Any:
    """One vector for each row of token `states`, from the tokens that are `counted`. Rows are padded at the end."""
    import torch

    rows, places = torch.arange(len(states)), torch.arange(1, states.shape[1] + 1, device=states.device)
    if mode == "cls":
        return states[rows, counted.int().argmax(dim=1)]
    if mode == "lasttoken":
        return states[rows, (counted * places).argmax(dim=1)]
    if mode == "max":
        return states.masked_fill(~counted[..., None], -torch.inf).amax(dim=1)
    if mode not in _POOLING_SWITCHES.values():
        raise ValueError(f"its pooling {mode!r} is unknown")
    weights = counted * places if mode == "weightedmean" else counted
    total = weights.sum(dim=1, keepdim=True)
    return (states * weights[..., None]).sum(dim=1) / (total.sqrt() if mode == "mean_sqrt_len_tokens" else total)


def _kind(class_path: str) -> str:
    """A class from anywhere else is the model's own code, and keeps its full name, which nothing here accepts."""
    return class_path.rpartition(".")[2] if class_path.startswith("sentence_transformers.") else class_path


def _layer(kind: str, folder: Path) -> Callable[[Any], Any]:
    import torch
    from torch.nn import functional

    if kind == "Normalize":
        return partial(functional.normalize, dim=1)
    if kind not in ("Dense", "LayerNorm"):
        raise ValueError(f"it has a layer of the kind {kind}")
    config, weights = _json(folder / "config.json"), _weights(folder)
    if kind == "LayerNorm":
        return lambda x: functional.layer_norm(x, x.shape[1:], weights["norm.weight"], weights["norm.bias"])
    activation = getattr(torch.nn, config.get("activation_function", "Tanh").rpartition(".")[2])()

    def dense(vectors: Any) -> Any:
        result = activation(functional.linear(vectors, weights["linear.weight"], weights.get("linear.bias")))
        if not config.get("use_residual"):
            return result
        return result + (vectors @ weights["residual.weight"].T if "residual.weight" in weights else vectors)

    return dense


def _weights(folder: Path) -> dict[str, Any]:
    import torch
    from safetensors.torch import load_file

    if (folder / "model.safetensors").is_file():
        weights = load_file(folder / "model.safetensors")
    else:
        weights = torch.load(folder / "pytorch_model.bin", map_location="cpu", weights_only=True)
    return {name: tensor.float() for name, tensor in weights.items()}


def _json(path: Path) -> Any:
    return json.loads(path.read_bytes())


def _optional_json(path: Path) -> Any:
    return _json(path) if path.is_file() else {}
