import random
import re

from graphsum import Document
from graphsum.text.keys import word_keys_of
from graphsum.text.language import stemmer


def test_words_share_a_key_exactly_when_they_share_a_stem_whatever_was_read_before():
    generator = random.Random(0)
    # More spellings than the table has slots.
    words = ["".join(generator.choices("bcdgSsaéi水", k=generator.randint(1, 12))) for _ in range(200_000)]
    document = Document.from_sentences([" ".join(words)], "en")
    tokens = list(re.finditer("水|[^水 ]+", document.text))
    stems = [stemmer("en")(token[0].lower()) for token in tokens]
    word_keys_of.cache_clear()
    offsets, keys, _ = document.tokens()
    assert offsets.tolist() == [token.start() for token in tokens]
    unflagged = (keys >> 2).tolist()
    assert len(set(stems)) == len(set(unflagged)) == len(set(zip(stems, unflagged, strict=True)))
    assert (document.tokens()[1] == keys).all()
