"""English."""

from dataclasses import replace

from graphsum.text import Patterns, Sample, word_set

from .english_cues import CUES, VAGUE_WORDS
from .general import GENERAL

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
# What talk is padded with.
_SMALL_TALK = word_set("""
    alright gonna hmm mhm mm oh okay uh uhm um wanna yeah yep
""")
# Common in English and in no other language.
_MARKERS = word_set("the and that with this which from have were shall")

# After "this", the text itself or its own time; after "it", a turn of phrase with no antecedent.
_SELF = r"""(?:paper|study|report|article|work|review|act|bill|book|document|chapter|guide|week|year|month
    |is\ the\ moment|(?-i:[A-Z]))"""
_IMPERSONAL = r"(?:\ is|\ was|['’]s)\ (?:\w+\ ){1,3}(?:to|that|whether|how)\b"


def _evidence(sample: Sample) -> float:
    if 4 * len(sample.unspaced) > len(sample.text):
        return 0.0
    if sample.text.count(" the ") > 0.04 * sample.text.count(" "):
        return 1.0
    words = sample.text.split()
    return float(sum(map(_MARKERS.__contains__, words)) >= 0.04 * len(words))


ENGLISH = replace(
    GENERAL,
    code="en",
    evidence=_evidence,
    function_words=FUNCTION_WORDS | _SMALL_TALK,
    vague_words=VAGUE_WORDS,
    noun_markers=word_set("a an the of our their its his her each any this these for"),
    prefix_abbreviations=word_set("approx cf e.g eg excl i.e incl v viz vs"),
    titles=word_set("""
        adm capt cmdr col cpl dr drs gen gov hon lt maj messrs mlle mme mr mrs ms mt pres prof rep reps rev sen sens
        sgt supt
    """),
    number_abbreviations=word_set("""
        alg app apr art aug ca ch chap civ cl cong cor crim dec def doc eq eqn eqs evid ex exec feb fed fig figs jan jul
        jun lem mar no nos nov nr oct p para pp proc prop pt pub rec ref refs reg res rept sec secs sect sep sept ser
        stat supp tab tel thm vol vols
    """),
    abbreviations=word_set("""
        al assn ave bankr blvd bros calif cir co corp ct dept ed eds esq etc fla ft inc jr ltd mfg ph.d rd resp seq sq
        sr st univ
    """),
    lettered_nouns=word_set("annex appendix grade hepatitis option plan type vitamin"),
    exclaimed_names=("Yahoo", "Jeopardy", "Joomla", "Wham", "Yum"),
    ends_before_name=Patterns(
        et_cetera=r"etc\.",
        time_of_day=r"""(?i:[ap]\.m)\.\s++
            (?!\w+day\b|Jan|Feb|March|April|May|June|July|Aug|Sept|Oct|Nov|Dec|Eastern|Central|Mountain|Pacific)""",
    ),
    label=GENERAL.label
    | Patterns(
        named_number=r"""(?:``|["“(])?(?i:appendix|sec|section|chapter|table|figure|fig|step)\.?\s
            (?:[\d.]{1,8}[A-Z]?|[A-Za-z]|[IVX]{1,6})"""
    ),
    speaker=Patterns(
        said=r"""\ (?:[A-Z]\w*\.?\ ){1,3}(?:asked|asks|said|says|replied|cried|shouted|called|whispered|wondered)
            (?:\ [a-z]+)?[.,](?!\ ["“][A-Z])"""
    ),
    numbering=Patterns(
        part=r"(?:``)?(?:PART|Part|BOOK|Book|TITLE|Title)\s(?:\d{1,2}|[IVX]{1,5})\b",
        chapter=r"(?:``)?(?:(?:CHAPTER|Chapter)\s(?:\d{1,3}|[IVXL]{1,7})|(?:APPENDIX|Appendix)\s[A-Z\d])\b(?!\.\d)",
        section=r"(?:``)?(?:SEC\.|SECTION|Section|ITEM|Item|ARTICLE|Article)\s(?:\d{1,4}[A-Z]{0,2}|[IVX]{1,5})\b",
    )
    | GENERAL.numbering,
    caption=GENERAL.caption
    | Patterns(
        figure=r"(?:Table|TABLE|Figure|FIGURE|Fig\.|FIG\.|Listing)\s[A-Z]?[\d.IVX-]{0,7}[\dIVX](?:[.:]|\s[—–|])\s",
        keywords=r"(?i:key\s?words|index\ terms)\s?[:：—]",
    ),
    list_heading=Patterns(
        references=r"(?i:references?(?:\ list|\ cited|\ and\ notes)?|bibliography|(?:works|literature)\ cited)",
        contents=r"""(?i:(?:table\ of\ )?contents|(?:(?:subject|author|general|name)\ )?index
            |list\ of\ (?:tables|figures|examples))""",
    ),
    page_label=Patterns(page=r"(?i:\b(?:page|of)\b)"),
    compound=Patterns(
        open=r"[\w-]+-(?:and|or)",
        head=r"(?:cross|half|high|long|low|non|self|short|well)-\w+",
        tail=r"\w+-(?:based|driven|free|level|oriented|owned|related|specific|term)",
    ),
    cues=CUES,
    main_section=Patterns(
        abstract=r"""(?i:abstract|synopsis|tl;?dr|in\ brief|at\ a\ glance|(?:[\w'’]+\ ){0,2}highlights
            |(?:executive\ |plain\ language\ )?summary
            |(?:[\w'’]+\ ){0,3}(?:key|main)\ (?:points|findings|takeaways|messages)
            |results\ of\ operations.*)""",
        conclusion=r"""(?i:(?:(?:summary|discussion)(?:\ and\ |\ ?[/&]\ ?))?conclu(?:sions?|ding\ remarks)
            (?:\ and\ .{1,30})?
            |summary\ and\ .{1,20}|(?:\w+\ ){0,3}(?:decisions|resolutions)|decision|resolution|outcomes?
            |recommendations|action\ items|takeaways)""",
        preface=r"(?i:preface|foreword|about\ this\ \w+|overview|introduction|scope|purpose)",
    ),
    abstract_label=Patterns(label=r"(?i:abstract|(?:executive\ )?summary|tl;dr)\ ?(?:[.:—–]\s*|-\ |$)"),
    side_section=Patterns(
        back_matter=r"""(?i:\b(?:definitions?|acknowledge?ments?|appendix|glossary|footnotes|funding|abbreviations
            |competing\ interests|conflicts?\ of\ interest|exercises|further\ reading|external\ links|see\ also
            |additional\ (?:resources|reading)|about\ the\ authors?|contributors|colophon)\b
            |^[\W\d]*(?:notation|terminology|conventions|contributing|licen[sc]e|signatures?|exhibits?)\W*$)""",
        bill_routine=r"(?i:\b(?:conforming|clerical)\b|^\W*sec(?:tion|\.)\ \w+\.\ .*findings)",
        others=r"(?i:\b(?:related|previous|prior)\ work)",
        notices=r"""(?i:\b(?:copyright\ notice|legal\ notice|disclaimer\W*$|status\ of\ this|forward-looking
            |safe\ harbor|miscellaneous\W*$|general\ terms\W*$))""",
        filing_routine=r"""(?i:\b(?:accounting\ (?:policies|pronouncements|standards|firm|fees)|auditor['’]s\ report
            |controls\ and\ procedures|exhibits\ and|executive\ compensation|corporate\ governance|security\ ownership
            |market\ for\ registrant|certain\ relationships))""",
    ),
    notice=Patterns(
        button=r"(?i:advertisement|read\ more|scroll\ down(?:\ for[\w\ ]{0,20})?)\W*",
        rights=r"(?i:(?:.{0,60}\W\ ?)?all\ rights\ reserved)\W*",
        contributors=r".{0,60}contributed\ to\ this\ (?:report|story)\W*",
        credit=r"""(?:By|(?:Photo(?:graph)?|Image)\ ?(?::|by|(?:credit|courtesy)(?::|\ of)))
            \ (?:[A-Z][\w.-]++[\ /]?){1,4}\W*""",
        run_in_heading=r"(?:``)?(?:\(\w{1,5}\)\ ?)*[A-Z](?:[^.\s]*+\s++){0,12}[^.\s]*+\.(?:--|—)",
    ),
    like_a_notice=Patterns(
        invitation=r"""(?i:scroll\ down|click\ here|read\ more\ ?:|sign\ up\ (?:for\ our|here|now)
            |subscribe\ (?:to\ our|now)) | Follow\ us\ (?:on|at|for)\b""",
        announcement=r"(?:The\ following\ (?!day|week|month|year|morning)|(?:In\ this|This|The\ next)\ section\b)",
        bracketed=r"[\[(（][^\[\]()（）]*[\])）]$",
        footnote=r"\d{1,2}[A-Z][a-z]+\ ",
        cookies=r"(?i:this\ (?:site|website)\ uses\ cookies)",
        picture=r"(?:Photo(?:graph)?|Image)\ ?(?::|by\ [A-Z]|credit|courtesy)",
        byline=r"By\ (?:[A-Z][\w.-]++\ ?){2,4}(?:[|,]\ ?[A-Z]|for\ [A-Z])",
    ),
    anaphor=Patterns(
        pronoun=rf"(?i:he|she|they|his|her|their|its|both(?=\ (?:of|are|were|have))|it(?!{_IMPERSONAL}))\b",
        demonstrative=rf"(?i:such|those|that|these|another|the\ (?:former|latter|same|other)|this(?!\ {_SELF}))\b",
        connective=r"""(?i:but|however|also|thus|therefore|hence|moreover|furthermore|instead|nevertheless|nonetheless
            |similarly|likewise|in\ addition|yet|for\ (?:example|instance)|as\ a\ result|(?:in|by)\ contrast|otherwise
            |on\ the\ other\ hand|in\ other\ words|consequently|accordingly|conversely|second|third|if\ (?:so|not),
            |and|so|then|further|additionally|finally|meanwhile|specifically|here|other
            |as\ (?:discussed|noted|mentioned|described))\b""",
        phrase=rf"(?:[A-Za-z]+\ ){{1,2}}(?:these|such(?!\ as)|this(?!\ {_SELF})|that\ (?:case|end|reason|time))\b",
        relative=r"Which\ (?:is|was|means|brings|makes|leads)\b[^?]*$",
        unnamed_speaker=r".*+(?:(?<=he\ said\.)|(?<=he\ says\.)|(?<=he\ added\.))",
    ),
    contrast=Patterns(but=r"(?:But|However|Yet|Unfortunately)\b"),
    same_work=Patterns(
        definite=r"The\ (?:\w+\ )?(?:model|method|approach|authors|system|algorithm|technique|study|results)\b"
    ),
    points_ahead=Patterns(
        following=r"""(?:he\ following(?!\ (?:day|week|month|year|morning|season))|as\ follows|Here\ (?:is|are)\ )
            [^:：]{0,100}$""",
        counted=r"""\ (?:two|three|four|five)\ (?:\w+\ )?(?:weaknesses|reasons|ways|steps|parts|problems|drawbacks
            |advantages|types|categories|challenges|components|stages|things)\.$""",
    ),
    negation=Patterns(word=r"(?i:\b(?:not|no|never|cannot|neither|without)\b|n['’]t\b)"),
    question_words=Patterns(asking=r"(?i:\b(?:what|which|who|whom|why|how(?:\ many|\ much)?|does|did)\b)"),
    asks_number=Patterns(
        how=r"(?i:\bhow\ (?:many|much|long|large|big|old|often)\b|^when\b|\b(?:what|which)\ (?:year|date|percent\w*)\b)"
    ),
    subordinate=Patterns(conjunction=r"(?i:after|although|because|before|despite|if|since|though|unless|when|while)\b"),
)
