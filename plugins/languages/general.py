"""For any language without a pack: Snowball's stems and stopwords-iso's words, and what many languages share."""

from graphsum.text import Language, Patterns, word_set

GENERAL = Language(
    code="general",
    prefix_abbreviations=word_set("approx cf e.g i.e vs"),
    titles=word_set("dott dr dra mr mrs prof"),
    number_abbreviations=word_set("art ca fig no nr p pp tel vol"),
    abbreviations=word_set("al co corp etc inc jr ltd mld mln sr st"),
    label=Patterns(number=r"""(?:``|["“(])?(?:[\d.]{1,8}[A-Z]?|[A-Za-z]|[IVX]{1,6})"""),
    numbering=Patterns(major=r"[IVX]{1,5}\.\s"),
    caption=Patterns(copyright=r"Copyright\s(?:©|\([cC]\)|\d{4})|©"),
    name=Patterns(
        capitalised=r"[A-ZÀ-Þ][\w'’-]+(?:\ (?:of\ |de\ )?[A-ZÀ-Þ][\w'’-]+)*",
        quoted=r"(?<=[《“「])[^《》“”「」]{2,20}(?=[》”」])",
    ),
    dateline=Patterns(
        # "Advanced Placement (AP) Biology" is none, and nor is a name that a second dash takes up again.
        agency=r"""(?: [A-Z][A-Z.'/\ -]{2,30}(?:,\ [A-Z][\w.\ ]{1,20}){0,2}\ (?=\(\w+\)\ [—–-])
                     | (?:[A-Z][a-z]+\ ){1,2}(?=\(CNN\)[A-Z]) )?
            \(\ ?(?:AP|AFP|UPI|Reuters|CNN\w*|Xinhua|Bloomberg|dpa|EFE)\ ?\)(?:\s*[—–-]+\s)?+\s*
            (?=[^a-z\s,.])(?![^—–]*\s[—–]\s[a-z])"""
    ),
)
