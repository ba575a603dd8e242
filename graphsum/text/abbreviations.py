"""Words whose full stop, or exclamation mark, need not end a sentence."""

from .english import word_set

# A sentence never ends with one of these.
PREFIX_ABBREVIATIONS = word_set("approx cf e.g eg excl i.e incl v viz vs bzw z.b")

# Nor with one of these, where it is written as a title.
TITLES = word_set("""
    adm capt cmdr col cpl dr drs gen gov hon lt maj messrs mr mrs ms mt pres prof rep reps rev sen sens sgt
    supt dott dra sra srta mme mlle
""")

# These are abbreviations only before a number or a label: "No. 5", but "She said no."
NUMBER_ABBREVIATIONS = word_set("""
    alg cor def lem prop thm app apr art aug ca ch chap cl cong dec doc eq eqn eqs ex exec feb fed fig figs
    jan jul jun mar no nos nov nr oct p para pp pt pub rec ref refs reg res rept sec secs sect sep sept ser
    stat supp tab tel vol vols
""")

# These may end a sentence too; the next word tells. The last line is German, French, Spanish and Russian.
OTHER_ABBREVIATIONS = word_set("""
    al assn ave blvd bros calif cir co corp ct dept ed eds esq etc fla ft inc jr ltd ph.d rd resp seq sq sr st
    univ
    abs bzgl evtl ggf inkl mio mrd sog tsd vgl zzgl  env mln mld  aprox avda ee pág uu  им млн млрд тыс ул
""")

# A single letter after one of these is a label, not someone's initial.
LETTERED_NOUNS = word_set("annex appendix grade hepatitis option plan type vitamin")

EXCLAIMED_NAMES = ("Yahoo", "Jeopardy", "Joomla", "Wham", "Yum")
