"""Sentence vectors from any Hugging Face model."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal

import numpy as np

from graphsum.errors import require
from graphsum.graph import normalized
from graphsum.runtime.progress import tracked
from graphsum.text import Document, Floats

from .cache import cached
from .pretrained import CPU_BATCH_TOKENS, Pretrained, batches, encodable, load_pretrained
from .published import pooled

ENGLISH_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_ACCELERATOR_BATCH_TOKENS = 16_384
_CHARACTERS_PER_TOKEN, _BATCHES_PER_COMMIT = 4, 2


@dataclass(frozen=True)
class Transformer:
    """A pretrained model, run as it is published. A sentence past its window is the mean of its windows."""

    model: str | None = None
    """A name on the hub, or a folder. By default MiniLM: the English one, or the multilingual one."""
    revision: str | None = None
    pooling: Literal["auto", "mean", "cls"] = "auto"
    """By default that of a sentence-transformers model, and the mean for any other."""
    normalize: bool = True
    device: str = "auto"
    precision: Literal["auto", "float32", "bfloat16"] = "auto"
    batch_tokens: int | None = None
    """Tokens in a batch, padding included. By default as many as suit a CPU's cache, or an accelerator."""
    prompt: str | None = None
    """Put before each sentence, as e5's "query: ". By default the model's default prompt, if it has one."""

    def __post_init__(self) -> None:
        require(self.pooling in ("auto", "mean", "cls"), "pooling must be 'auto', 'mean' or 'cls'")
        require(self.batch_tokens is None or self.batch_tokens > 0, "batch_tokens must be positive")

    def encode(self, documents: Sequence[Document]) -> list[Floats]:
        encoded: dict[int, Floats] = {}
        models = [self.model_for(document.language) for document in documents]
        for model in dict.fromkeys(models):
            numbers = [number for number, name in enumerate(models) if name == model]
            texts = [text for number in numbers for text in documents[number].sentence_texts]
            bounds = np.cumsum([len(documents[number]) for number in numbers])[:-1]
            vectors = self.encode_texts(texts, documents[numbers[0]].language)
            encoded.update(zip(numbers, np.split(vectors, bounds), strict=True))
        return [encoded[number] for number in range(len(documents))]

    def encode_texts(self, texts: Sequence[str], language: str = "en") -> Floats:
        """One row per text."""
        pretrained = self.pretrained_for(language)
        distinct = {text: row for row, text in enumerate(dict.fromkeys(texts))}
        identity = repr((pretrained.identity, self._pooling(pretrained), self._prompt(pretrained)))
        step = _CHARACTERS_PER_TOKEN * _BATCHES_PER_COMMIT * self.tokens_per_batch(pretrained)
        vectors = cached(list(distinct), identity, partial(self._run, pretrained), step)
        vectors = vectors[[distinct[text] for text in texts]]
        return normalized(vectors) if self.normalize else vectors

    def pretrained_for(self, language: str) -> Pretrained:
        return load_pretrained(self.model_for(language), self.revision, self.device, self.precision)

    def model_for(self, language: str) -> str:
        return self.model or (ENGLISH_MODEL if language == "en" else MULTILINGUAL_MODEL)

    def _pooling(self, pretrained: Pretrained) -> tuple[str, ...]:
        own = pretrained.published.pooling
        if self.pooling == "auto":
            return own
        require(len(own) == 1 or not pretrained.published.head, "this model needs its own pooling; set pooling=auto")
        return (self.pooling,)

    def _prompt(self, pretrained: Pretrained) -> str:
        return pretrained.published.prompt if self.prompt is None else self.prompt

    def tokens_per_batch(self, pretrained: Pretrained) -> int:
        on_cpu = pretrained.network.device.type == "cpu"
        return self.batch_tokens or (CPU_BATCH_TOKENS if on_cpu else _ACCELERATOR_BATCH_TOKENS)

    def _run(self, pretrained: Pretrained, texts: Sequence[str]) -> Floats:
        import torch

        if not texts:
            return self._run(pretrained, [""])[:0]
        prompt, unpooled = self._prompt(pretrained), 0
        if prompt and not pretrained.published.pools_prompt:
            marks = pretrained.tokenizer.encode(prompt).special_tokens_mask
            unpooled = len(marks) - marks[-1]
        prompted = [encodable(prompt + text) for text in texts]
        windows = [
            (window.ids or [pretrained.padding_id], unpooled if window is encoding else 0, owner)
            for owner, encoding in enumerate(pretrained.tokenizer.encode_batch_fast(prompted))
            for window in (encoding, *encoding.overflowing)
        ]
        windows.sort(key=lambda window: -len(window[0]))
        rows, skips, owners = map(list, zip(*windows, strict=True))
        lengths = np.array([len(ids) for ids in rows], dtype=np.float32)
        groups = list(batches(list(map(len, rows)), self.tokens_per_batch(pretrained)))
        by_window = [self._pool(pretrained, rows[batch], skips[batch]) for batch in tracked(groups, "Encoding")]
        sums = np.zeros((len(texts), by_window[0].shape[1]), dtype=np.float32)
        np.add.at(sums, owners, np.vstack(by_window) * lengths[:, None])
        vectors = torch.from_numpy(sums / np.bincount(owners, lengths).astype(np.float32)[:, None])
        with torch.inference_mode():
            for layer in pretrained.published.head:
                vectors = layer(vectors)
        return np.asarray(vectors)

    def _pool(self, pretrained: Pretrained, rows: Sequence[list[int]], skips: Sequence[int]) -> Floats:
        """The vector of each row of token ids, without the first `skips` of its tokens."""
        import torch

        with torch.inference_mode():
            states, is_token = pretrained.states(rows)
            firsts = torch.tensor([[min(skip, len(row) - 1)] for skip, row in zip(skips, rows, strict=True)])
            counted = is_token & (torch.arange(len(rows[0])) >= firsts).to(states.device)
            joined = torch.cat([pooled(mode, states, counted) for mode in self._pooling(pretrained)], dim=1)
        vectors: Floats = joined.cpu().numpy()
        return vectors
