"""Sentence vectors from any Hugging Face model."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal

import numpy as np

from graphsum.errors import require
from graphsum.graph import normalized
from graphsum.progress import tracked
from graphsum.text import Document, Floats

from .cache import cached
from .pretrained import CPU_BATCH_TOKENS, Pretrained, load_pretrained

ENGLISH_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_ACCELERATOR_BATCH_TOKENS = 16_384


@dataclass(frozen=True)
class Transformer:
    """The pooled last layer of a pretrained model. A sentence past its window is the mean of its windows."""

    model: str | None = None
    """A name on the hub, or a folder. By default MiniLM: the English one, or the multilingual one."""
    revision: str | None = None
    pooling: Literal["mean", "cls"] = "mean"
    normalize: bool = True
    device: str = "auto"
    precision: Literal["auto", "float32", "bfloat16"] = "auto"
    batch_tokens: int | None = None
    """Tokens in a batch, padding included. By default as many as suit a CPU's cache, or an accelerator."""

    def __post_init__(self) -> None:
        require(self.pooling in ("mean", "cls"), "pooling must be 'mean' or 'cls'")
        require(self.batch_tokens is None or self.batch_tokens > 0, "batch_tokens must be positive")

    def encode(self, documents: Sequence[Document]) -> list[Floats]:
        encoded: dict[int, Floats] = {}
        models = [self._model_for(document.language) for document in documents]
        for model in dict.fromkeys(models):
            numbers = [number for number, name in enumerate(models) if name == model]
            texts = [text for number in numbers for text in documents[number].sentence_texts]
            bounds = np.cumsum([len(documents[number]) for number in numbers])[:-1]
            vectors = self.encode_texts(texts, documents[numbers[0]].language)
            encoded.update(zip(numbers, np.split(vectors, bounds), strict=True))
        return [encoded[number] for number in range(len(documents))]

    def encode_texts(self, texts: Sequence[str], language: str = "en") -> Floats:
        """One row per text."""
        pretrained = load_pretrained(self._model_for(language), self.revision, self.device, self.precision)
        distinct = {text: row for row, text in enumerate(dict.fromkeys(texts))}
        vectors = cached(list(distinct), f"{pretrained.identity} {self.pooling}", partial(self._run, pretrained))
        vectors = vectors[[distinct[text] for text in texts]]
        return normalized(vectors) if self.normalize else vectors

    def _model_for(self, language: str) -> str:
        return self.model or (ENGLISH_MODEL if language == "en" else MULTILINGUAL_MODEL)

    def _run(self, pretrained: Pretrained, texts: Sequence[str]) -> Floats:
        # The tokenizer refuses lone surrogates, which JSON can carry.
        encodings = pretrained.tokenizer.encode_batch_fast([text.encode(errors="replace").decode() for text in texts])
        windows = [
            (window.ids or [pretrained.padding_id], owner)
            for owner, encoding in enumerate(encodings)
            for window in (encoding, *encoding.overflowing)
        ]
        windows.sort(key=lambda window: -len(window[0]))
        on_cpu = pretrained.network.device.type == "cpu"
        budget = self.batch_tokens or (CPU_BATCH_TOKENS if on_cpu else _ACCELERATOR_BATCH_TOKENS)
        sums = np.zeros((len(texts), pretrained.network.config.hidden_size), dtype=np.float32)
        tokens = np.zeros((len(texts), 1), dtype=np.float32)
        for batch in tracked(list(_batches([len(ids) for ids, _ in windows], budget)), "Encoding"):
            rows, owners = zip(*windows[batch], strict=True)
            lengths = np.array([[len(ids)] for ids in rows], dtype=np.float32)
            np.add.at(sums, list(owners), self._pool(pretrained, rows) * lengths)
            np.add.at(tokens, list(owners), lengths)
        return sums / tokens

    def _pool(self, pretrained: Pretrained, rows: Sequence[list[int]]) -> Floats:
        import torch

        width, device = len(rows[0]), pretrained.network.device
        ids = torch.tensor([row + [pretrained.padding_id] * (width - len(row)) for row in rows], device=device)
        lengths = torch.tensor([[len(row)] for row in rows], device=device)
        mask = torch.arange(width, device=device) < lengths
        with torch.inference_mode():
            states = pretrained.network(input_ids=ids, attention_mask=mask.long()).last_hidden_state.float()
            pooled = states[:, 0] if self.pooling == "cls" else (states * mask[..., None]).sum(dim=1) / lengths
        vectors: Floats = pooled.cpu().numpy()
        return vectors


def _batches(descending_lengths: Sequence[int], budget: int) -> Iterator[slice]:
    first = 0
    while first < len(descending_lengths):
        size = max(1, budget // descending_lengths[first])
        yield slice(first, first + size)
        first += size
