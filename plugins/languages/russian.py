"""Russian abbreviations."""

from dataclasses import replace

from graphsum.text import word_set

from .general import GENERAL

RUSSIAN = replace(
    GENERAL,
    code="ru",
    prefix_abbreviations=GENERAL.prefix_abbreviations | word_set("акад напр пер пл проф просп св ул"),
    number_abbreviations=GENERAL.number_abbreviations | word_set("гл кв рис см ст стр табл тел"),
    abbreviations=GENERAL.abbreviations | word_set("гг др им коп млн млрд обл пр руб тыс"),
)
