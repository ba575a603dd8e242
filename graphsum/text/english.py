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

# A sentence never ends with one of these.
PREFIX_ABBREVIATIONS = word_set("approx cf e.g eg excl i.e incl v viz vs bzw z.b")

# Nor with one of these, where it is written as a title.
TITLES = word_set("""
    adm capt cmdr col cpl dr drs gen gov hon lt maj messrs mr mrs ms mt pres prof rep reps rev sen sens sgt
    supt sra mme mlle
""")

# These are abbreviations only before a number or a label: "No. 5", but "She said no."
NUMBER_ABBREVIATIONS = word_set("""
    alg cor def lem prop thm app apr art aug ca ch chap cl cong dec doc eq eqn eqs ex exec feb fed fig figs
    jan jul jun mar no nos nov nr oct p para pp pt pub rec ref refs reg res rept sec secs sect sep sept ser
    stat supp tab tel vol vols
""")

# These may end a sentence too; the next word tells.
OTHER_ABBREVIATIONS = word_set("""
    al assn ave blvd bros calif cir co corp ct dept ed eds esq etc fla ft inc jr ltd ph.d rd resp seq sq sr st
    univ
""")

# A single letter after one of these is a label, not someone's initial.
LETTERED_NOUNS = word_set("annex appendix grade hepatitis option plan type vitamin")

EXCLAIMED_NAMES = ("Yahoo", "Jeopardy", "Joomla", "Wham", "Yum")
