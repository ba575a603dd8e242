"""French."""

from dataclasses import replace

from graphsum.text import Cue, Patterns, word_set

from .general import GENERAL

FRENCH = replace(
    GENERAL,
    code="fr",
    prefix_abbreviations=GENERAL.prefix_abbreviations | word_set("av bd c.-à-d env ex"),
    titles=word_set("dr me mgr mlle mm mme pr ste"),
    number_abbreviations=GENERAL.number_abbreviations | word_set("avr chap déc févr janv juil nov oct sept tél"),
    abbreviations=GENERAL.abbreviations | word_set("apr cie éd"),
    speaker=Patterns(said=r"\s(?:a-t-\w+|\w+-t-(?:il|elle))\b"),
    numbering=Patterns(
        part=r"(?i:partie|livre|titre)\s[\dIVX]{1,4}\b",
        chapter=r"(?i:chapitre)\s[\dIVXL]{1,6}\b",
        section=r"(?i:section|article)\s\d{1,4}\b",
    )
    | GENERAL.numbering,
    caption=GENERAL.caption
    | Patterns(figure=r"(?:Figure|Tableau)\s\d[\d.]{0,5}\s?[.:–—]\s", keywords=r"Mots.clés\s?:"),
    list_heading=Patterns(
        references="(?i:références|bibliographie)", contents=r"(?i:sommaire|table\ des\ matières|index)"
    ),
    page_label=Patterns(page=r"(?i:\b(?:page|sur)\b)"),
    cues={
        Cue.CLAIM: "cette étude, cet article, conclusion, objectif, recommandons",
        Cue.DETAIL: "fig, figure, tableau, cf, exemple",
        Cue.PERSONAL: "je, moi, tu, toi, vous",
    },
    side_section=Patterns(back_matter=r"(?i:\b(?:annexes?|remerciements|glossaire|abréviations)\b)"),
    notice=Patterns(button=r"(?i:publicité|lire\ la\ suite)\W*", rights=r".{0,60}Tous\ droits\ réservés\W*"),
    anaphor=Patterns(
        pronoun=r"(?:Ils|Elles?|Il(?!\ (?:y\ a|faut|s['’]agit))|Son|Sa|Ses|Leurs?)\b",
        demonstrative=r"(?:Cela|Celui|Celle|Ceux|Ces|Cet(?:te)?|Ce)\b(?!\ (?:étude|article|rapport|année|semaine))",
        connective=r"(?:Ainsi|Cependant|Donc|Ensuite|Et|Mais|Pourtant|Toutefois|De\ plus|En\ outre|Par\ exemple)\b",
    ),
    points_ahead=Patterns(following=r"comme\ suit[^:]{0,100}$"),
    subordinate=Patterns(conjunction=r"(?i:bien\ qu|lorsqu|parce\ qu|puisqu|(?:après|malgré|quand|si)\b)"),
)
