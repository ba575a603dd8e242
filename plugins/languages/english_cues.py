"""What the wording of an English sentence tells."""

from graphsum.text import Cue, word_set

CUES = {
    Cue.CLAIM: """we, our, this paper, this study, this report, this article, this work, this review, conclude,
        conclusion, aim, purpose, objective, recommend, suggest, demonstrate""",
    Cue.DETAIL: """fig, figure, table, eq, equation, ref, appendix, see, section, subsection, paragraph,
        subparagraph, clause, et al, example, instance, by striking, by inserting, redesignating, previous chapter,
        next chapter, later in, the following, http, https, beyond the scope,
        listed above, described above, on the left, you can see""",
    Cue.PERSONAL: "i, my, me, you, your",
    Cue.PLEASANTRY: "thank you, thanks to everyone, good morning, good afternoon, please",
    Cue.THESIS: """this paper, this study, this article, this work, this review, this survey, this research,
        this book, this chapter, this document, this guide, this manual, this specification, this draft, this talk,
        the present study, we propose, we present, we introduce, we describe, we show, we report, we develop,
        we study, we investigate, we demonstrate, the goal of, the purpose of, the aim of, is intended to provide""",
    Cue.FINDING: """results show, results suggest, results indicate, results demonstrate, findings suggest,
        data suggest, we found, we find, we conclude, in conclusion, in summary, in short, importantly, the key,
        outperform, decided to, we decided, agreed to, agreed that, consensus, was approved, resolved to, voted to""",
    Cue.DEFINITION: """is a, is an, is the, refers to, is called, is known as, is defined as, consists of, we are a,
        we are an""",
    Cue.ROUTINE: """forward looking statements, safe harbor, generally accepted, incorporated by reference,
        herein by reference, accompanying notes, accompanying consolidated, should be read, check mark, registrant,
        not required to provide, no obligation to, unless the context, unless otherwise, actual results, our audit,
        audit matter, reconciliation, our website, is subject to change, creative commons, not applicable,
        for more information, for further information, supported in part, was supported by, was funded by,
        general public license, may redistribute, permission is granted, permission is hereby""",
    Cue.FILLER: "uh, um, uhm, hmm, mm, yeah, okay, ok, alright, you know, i mean, i guess, sort of, kind of like",
    Cue.OTHERS: """et al, previous work, prior work, earlier work, related work, previous studies, earlier studies,
        was proposed by, was introduced by""",
    Cue.AMOUNT: "million, billion, trillion, percent, per cent, cents, dollars, basis points",
    Cue.MEASURE: """revenue, sales, net income, net loss, operating income, income from operations, profit,
        earnings, eps, loss, funds from operations, ffo, guidance, gdp, inflation, unemployment""",
    Cue.HEADLINE: """per share, per diluted share, per common share, eps, total revenue, gross revenue, net sales,
        net revenue, we reported, revenues of""",
    Cue.CONDITION: "if, unless, upon, when, where, in the event, in case, provided that, except, not, must",
}
VAGUE_WORDS = word_set("""
    able al allow allows amount april august based become becomes best better came case cases certain chapter come
    comes compared consider december described different due eg ended et etc example fact february fig figure find
    first following found general get gets give given gives go goes going good got great ie include included
    includes including january july june kind know large last less let like likely little look looked lot made make
    makes making means need needed needs new next november number obtain obtained october particular possible
    previous proposed provide provided provides rather really related require required requires respectively result
    results say second section see seen september shall show showed shown shows similar simply something sort
    specific table take takes thing things think third thought three time times two type typically use used uses
    using usually various want way ways well went work year years yes
""")
