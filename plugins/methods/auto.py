"""The default: fast, with no model, for any language and length."""

from graphsum import ByLanguage, GraphRanker, Pipeline
from graphsum.rank import (
    Centrality,
    Digests,
    Figures,
    Flatten,
    Headings,
    Novelty,
    Opening,
    Sections,
    Substance,
    Wording,
)
from graphsum.select import Coverage

from ..term import TermGraph

SPACED = Pipeline(
    GraphRanker(
        TermGraph(),
        scorer=Centrality(lambda1=0.85),
        priors=(
            Flatten(power=1.0),
            Opening(strength=0.95, reach=210.0),
            Sections(),
            Novelty(strength=1.9),
            Wording(claim=0.4, detail=-0.5, thesis=0.4, symbols=-4.0, length=-0.2),
            Substance(),
            Headings(),
            Digests(),
            Figures(),
        ),
    ),
    Coverage(overhead=6.0, expected=0.55, padding=0.45),
    trim=True,
    outline=None,
)
# Lengths are in words, and here each character is one.
UNSPACED = Pipeline(
    GraphRanker(
        TermGraph(),
        scorer=Centrality(lambda1=0.95),
        priors=(
            Flatten(power=0.6, floor=0.05),
            Opening(brief_strength=2.0, reach=250.0),
            Sections(opening=0.2),
            Wording(claim=0.4, personal=-0.7, thesis=1.0, filler=-0.3, symbols=0.0, length=-0.5, short=20),
            Substance(topics=0.3),
            Headings(),
            Digests(conclusion=1.5),
            Figures(),
        ),
    ),
    Coverage(focus=0.6, overhead=30.0, expected=0.45, cohesion=0.0, padding=0.0),
    trim=True,
    outline=None,
)

AUTO = ByLanguage(SPACED, {"zh": UNSPACED, "ja": UNSPACED, "th": UNSPACED})
