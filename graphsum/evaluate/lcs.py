"""Longest common subsequences, a whole column of the table at a time (Hyyrö 2004).

A column is one integer with a bit for each reference token: 0 where the LCS grows from the row before.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

Tokens = Sequence[str]

_MIRRORED_BYTES = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))


class PackedReference:
    """The sentences of a reference side by side in one integer, with a guard bit around each."""

    def __init__(self, sentences: Sequence[Tokens]) -> None:
        self._places: dict[str, int] = {}
        self._rows = self._last_rows = 0
        bit = 1
        for sentence in filter(None, sentences):
            first = bit << 1
            for token in sentence:
                bit <<= 1
                self._places[token] = self._places.get(token, 0) | bit
            self._last_rows |= bit
            bit <<= 1
            self._rows |= bit - first
        self._bytes = bit.bit_length() // 8 + 1

    def _columns(self, candidate: Tokens) -> Iterator[int]:
        column = self._rows
        for token in candidate:
            if matches := column & self._places.get(token, 0):
                column = ((column + matches) | (column - matches)) & self._rows
            yield column

    def _mirror(self, bits: int) -> int:
        return int.from_bytes(bits.to_bytes(self._bytes, "little").translate(_MIRRORED_BYTES), "big")

    def lcs_length(self, candidate: Tokens) -> int:
        """The LCS length of `candidate` with each sentence, summed."""
        last = self._rows
        for column in self._columns(candidate):
            last = column
        return (last ^ self._rows).bit_count()

    def union_lcs_hits(self, candidate: Sequence[Tokens]) -> int:
        """The reference tokens on an LCS with any candidate sentence (Lin 2004, section 3.2).

        Of several equally long subsequences it takes the one ROUGE-1.5.5 does: from the table's last cell,
        go up to the first match or step of the LCS, then one column left. All sentences go at once, on
        mirrored bits, where the carry of an addition does the going up.
        """
        counts = Counter(token for sentence in candidate for token in sentence)
        places = {token: self._mirror(self._places[token]) for token in counts.keys() & self._places.keys()}
        last_rows, union = self._mirror(self._last_rows), 0
        for sentence in candidate:
            cursors = last_rows
            for token, column in reversed(list(zip(sentence, self._columns(sentence), strict=True))):
                matches = places.get(token, 0)
                passable = self._mirror(column) & ~matches
                cursors = (passable + cursors) & ~passable
                hits = cursors & matches
                union |= hits
                cursors += hits
        # A candidate token counts once, however many reference sentences it is matched in.
        return sum(min((union & bits).bit_count(), counts[token]) for token, bits in places.items())
