"""Timing what comes after the encoder."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from graphsum import Document
from graphsum.embed import Transformer
from graphsum.text import Floats


@dataclass(frozen=True)
class KnownVectors:
    """An encoder that costs nothing the second time."""

    encoder: Transformer = field(default_factory=Transformer)
    vectors: dict[str, Floats] = field(default_factory=dict)

    def encode(self, documents: Sequence[Document]) -> list[Floats]:
        new = [document for document in documents if document.text not in self.vectors]
        self.vectors.update(zip((document.text for document in new), self.encoder.encode(new), strict=True))
        return [self.vectors[document.text] for document in documents]
