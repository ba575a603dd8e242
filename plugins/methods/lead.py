"""The first sentences: the baseline."""

from graphsum import Pipeline, PositionRanker
from graphsum.select import Top

LEAD = Pipeline(PositionRanker(), Top(skip=False))
