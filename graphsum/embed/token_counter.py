"""Counting a text as a language model does."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from graphsum.errors import ModelError, import_extra

from .model_files import bound_hub_timeout


@dataclass(frozen=True)
class TokenCounter:
    """A `count_tokens` function for a model on the hub, a model's folder or a `tokenizer.json`."""

    name: str

    def __call__(self, text: str) -> int:
        return len(_tokenizer(self.name).encode(text.encode(errors="replace").decode(), add_special_tokens=False))


@cache
def _tokenizer(name: str) -> Any:
    tokenizers = import_extra("tokenizers", "neural")
    bound_hub_timeout()
    path = Path(name, "tokenizer.json") if Path(name).is_dir() else Path(name)
    try:
        load = tokenizers.Tokenizer.from_file if path.is_file() else tokenizers.Tokenizer.from_pretrained
        tokenizer = load(str(path) if path.is_file() else name)
    except Exception as error:  # tokenizers raises plain Exception
        raise ModelError(f"cannot load the tokenizer {name!r}; check the name, or give a tokenizer.json") from error
    tokenizer.no_truncation()
    tokenizer.no_padding()
    return tokenizer
