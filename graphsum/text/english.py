"""Closed classes of English words, for splitting, stop words and language detection."""


def word_set(listing: str) -> frozenset[str]:
    return frozenset(listing.split())


# The public stop lists for English hold content words ("fire", "computer", "system"), which a keyword needs.
FUNCTION_WORDS = word_set("""
    a about above according across after again against all almost along already also although always am among
    an and another any are around as at be because been before being below between both but by can could d did
    didn do does doesn doing don down during each either else even ever every few finally for from further
    furthermore had has have having he hence her here hers herself him himself his how however i if in instead
    into is isn it its itself just ll m many may me meanwhile might more moreover most much must my myself
    neither never no nor not now of off often on once one only onto or other others our ours out over own per
    re s said same says several shall she should since so some still such t than that the their theirs them
    themselves then there therefore these they this those though through thus to too toward under until up
    upon ve very via was wasn we were what when where whether which while who whom whose why will with within
    without would yet you your yours
""")
