"""Documents, sentences, words and languages."""

from .analysed import Analysed
from .arrays import Bools, Floats, Ints, sums_by
from .characters import count_words, unwrap
from .document import Document, Sentence
from .language import Cue, Language, Sample, listed_stop_words
from .languages import check_language, detect_language, language_pack
from .passage import Kind, Passage
from .patterns import Patterns, word_set
from .sections import Role, Section

__all__ = [
    "Analysed", "Bools", "Cue", "Document", "Floats", "Ints", "Kind", "Language", "Passage", "Patterns", "Role",
    "Sample", "Section", "Sentence", "check_language", "count_words", "detect_language", "language_pack",
    "listed_stop_words", "sums_by", "unwrap", "word_set",
]  # fmt: skip
