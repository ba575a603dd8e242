"""Spanish."""

from dataclasses import replace

from graphsum.text import Cue, Patterns, word_set

from .general import GENERAL

SPANISH = replace(
    GENERAL,
    code="es",
    prefix_abbreviations=GENERAL.prefix_abbreviations | word_set("aprox av avda ee ej pza"),
    titles=word_set("dña dr dra gral ing lic prof sr sra sres srta sta sto"),
    number_abbreviations=GENERAL.number_abbreviations | word_set("cap núm pág págs"),
    abbreviations=GENERAL.abbreviations | word_set("cía dpto ud uds uu"),
    numbering=Patterns(
        part=r"(?i:parte|libro|título)\s[\dIVX]{1,4}\b",
        chapter=r"(?i:capítulo)\s[\dIVXL]{1,6}\b",
        section=r"(?i:sección|artículo)\s\d{1,4}\b",
    )
    | GENERAL.numbering,
    caption=GENERAL.caption
    | Patterns(figure=r"(?:Figura|Tabla|Cuadro)\s\d[\d.]{0,5}[.:]\s", keywords=r"Palabras\ clave\s?:"),
    list_heading=Patterns(references="(?i:referencias|bibliografía)", contents="(?i:índice|contenidos?)"),
    page_label=Patterns(page=r"(?i:\b(?:página|de)\b)"),
    cues={
        Cue.CLAIM: "este estudio, este trabajo, este artículo, conclusión, objetivo, recomendamos",
        Cue.DETAIL: "fig, figura, tabla, véase, ejemplo",
        Cue.PERSONAL: "yo, mi, tú, usted",
    },
    side_section=Patterns(back_matter=r"(?i:\b(?:anexos?|apéndice|agradecimientos|glosario)\b)"),
    notice=Patterns(button=r"(?i:publicidad|leer\ más)\W*", rights=r".{0,60}Todos\ los\ derechos\ reservados\W*"),
    anaphor=Patterns(
        pronoun=r"(?:Él|Ellas?|Ellos|Sus?)\b",
        demonstrative=r"(?:Est[aeo]s?|Es[aeo]s?|Dich[ao]s?)\b(?!\ (?:estudio|trabajo|artículo|año|semana))",
        connective=r"(?:Además|Así|Entonces|Pero|También|Y|Sin\ embargo|No\ obstante|Por\ (?:eso|ejemplo|tanto))\b",
    ),
    points_ahead=Patterns(following=r"(?:l[ao]s\ siguientes|lo\ siguiente)[^:]{0,100}$"),
    subordinate=Patterns(conjunction=r"(?i:aunque|cuando|mientras|porque|si|tras)\b"),
)
