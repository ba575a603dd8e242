"""Whether a line is capitalised as titles are."""

from .language import Language


def is_title_case(line: str, language: Language) -> bool:
    words = [word for word in line.split() if word not in language.stop_words]
    return len(words) > 1 and line[0].isupper() and not any(word[0].islower() for word in words)


def is_written_as_title(title: str, language: Language) -> bool:
    return title.isupper() or is_title_case(title, language) or (title.isalpha() and title.istitle())
