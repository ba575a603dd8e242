"""Keywords as a reader would spell them."""

from collections import Counter
from functools import cached_property

from graphsum.text import Document, content_words, keywords
from graphsum.text.words import segment


class Vocabulary:
    def __init__(self, prose: Document) -> None:
        self._prose = prose
        self._stems = [content_words(text, prose.language) for text in prose.sentence_texts]
        self._counts = Counter(stem for stems in self._stems for stem in stems)

    def keywords(self, count: int) -> list[str]:
        """The stems that best describe the whole."""
        return keywords(self._stems, self._prose.language, count)

    def topic(self, sentences: range, count: int) -> list[str]:
        """Words that name a passage. One that the document uses only once is rare, but names no topic."""
        stems = [[stem for stem in self._stems[at] if self._counts[stem] > 1] for at in sentences]
        return [self.spelling(stem) for stem in keywords(stems, self._prose.language, count)]

    def sentences_with(self, stem: str) -> list[int]:
        return [position for position, stems in enumerate(self._stems) if stem in stems]

    def spelling(self, stem: str) -> str:
        """The commonest word with this stem."""
        return self._spellings.get(stem, stem)

    @cached_property
    def _spellings(self) -> dict[str, str]:
        language = self._prose.language
        words = Counter(word for text in self._prose.sentence_texts for word in segment(text, language))
        spellings: dict[str, str] = {}
        for word, _ in words.most_common():
            if len(stems := content_words(word, language)) == 1:
                spellings.setdefault(stems[0], word)
        return spellings
