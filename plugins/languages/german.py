"""German."""

from dataclasses import replace

from graphsum.text import Cue, Patterns, word_set

from .general import GENERAL

GERMAN = replace(
    GENERAL,
    code="de",
    prefix_abbreviations=GENERAL.prefix_abbreviations | word_set("bzgl bzw ca d.h evtl ggf inkl sog u.a vgl z.b zzgl"),
    titles=word_set("dipl dr fr hr ing prof"),
    number_abbreviations=GENERAL.number_abbreviations | word_set("abb abs bd kap tab ziff"),
    abbreviations=GENERAL.abbreviations | word_set("hrsg jh mio mrd str tsd usw"),
    ordinal_stop=True,
    numbering=Patterns(
        part=r"Teil\s[\dIVX]{1,4}\b", chapter=r"Kapitel\s\d{1,3}\b", section=r"(?:Abschnitt|Artikel|§)\s\d{1,4}\b"
    )
    | GENERAL.numbering,
    caption=GENERAL.caption | Patterns(figure=r"(?:Abbildung|Abb\.|Tabelle|Tab\.)\s\d[\d.]{0,5}[.:]\s"),
    list_heading=Patterns(
        references="(?i:literatur(?:verzeichnis)?|quellenverzeichnis)",
        contents="(?i:inhalt(?:sverzeichnis)?|register|(?:abbildungs|stichwort)verzeichnis)",
    ),
    page_label=Patterns(page=r"(?i:\b(?:seite|von)\b)"),
    compound=Patterns(open=r"[\w-]+-(?:und|oder)"),
    cues={
        Cue.CLAIM: "diese Studie, diese Arbeit, Fazit, Ergebnis, Ziel, empfehlen",
        Cue.DETAIL: "Abb, Abbildung, Tabelle, siehe, vgl, Beispiel",
        Cue.PERSONAL: "ich, mich, mir, du, dich",
    },
    side_section=Patterns(back_matter=r"(?i:\b(?:anhang|danksagung|glossar|abkürzungen)\b)"),
    notice=Patterns(button=r"(?i:anzeige|werbung|weiterlesen)\W*", rights=r".{0,60}Alle\ Rechte\ vorbehalten\W*"),
    anaphor=Patterns(
        pronoun=r"(?:Er|Sie|Seine?|Ihre?)\b",
        demonstrative=r"Dies(?:e[mnrs]?)?\b(?!\ (?:Studie|Arbeit|Woche|Jahr))",
        connective=r"(?:Aber|Allerdings|Auch|Außerdem|Dabei|Daher|Damit|Dann|Dennoch|Deshalb|Doch|Jedoch|Und|Zudem)\b",
    ),
    points_ahead=Patterns(following=r"wie\ folgt[^:]{0,100}$"),
    subordinate=Patterns(conjunction=r"(?i:bevor|falls|nachdem|obwohl|während|weil|wenn)\b"),
)
