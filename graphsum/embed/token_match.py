"""Near words without running a network: a model's own token vectors, matched one to one."""

from collections.abc import Sequence

import numpy as np

from graphsum.graph import normalized
from graphsum.text import Floats

from .pretrained import Pretrained, encodable

_MOST_QUESTION_TOKENS = 48


class TokenMatch:
    """The tokens of a document's sentences."""

    def __init__(self, pretrained: Pretrained, texts: Sequence[str]) -> None:
        self._pretrained = pretrained
        rows = self._ids(texts)
        lengths = np.array(list(map(len, rows)))
        self._firsts = lengths.cumsum() - lengths
        distinct, self._tokens = np.unique(np.concatenate(rows), return_inverse=True)
        vectors = self._vectors(distinct.tolist())
        self._centre = vectors.mean(axis=0)
        self._units = normalized(vectors - self._centre)

    def likeness(self, question: str) -> Floats:
        """For each sentence, the sum of how near it comes to each token of the question."""
        ids = self._ids([question])[0][:_MOST_QUESTION_TOKENS]
        likeness = np.zeros(len(self._firsts))
        for cosines in normalized(self._vectors(ids) - self._centre) @ self._units.T:
            nearest = np.maximum.reduceat(cosines.take(self._tokens), self._firsts).clip(min=0)
            # What many sentences come near tells none of them apart.
            likeness += np.maximum(nearest - np.quantile(nearest, 0.8), 0)
        return likeness

    def _ids(self, texts: Sequence[str]) -> list[list[int]]:
        tokenizer = self._pretrained.tokenizer
        encoded = tokenizer.encode_batch_fast(list(map(encodable, texts)), add_special_tokens=False)
        return [each.ids or [self._pretrained.padding_id] for each in encoded]

    def _vectors(self, ids: list[int]) -> Floats:
        table = self._pretrained.network.get_input_embeddings().weight
        vectors: Floats = table.detach()[ids].float().cpu().numpy()
        return vectors
