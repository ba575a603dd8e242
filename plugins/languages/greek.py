"""Greek, whose question mark is the semicolon."""

from dataclasses import replace

from graphsum.text import word_set

from .general import GENERAL

GREEK = replace(
    GENERAL, code="el", stops=";\u037e", prefix_abbreviations=GENERAL.prefix_abbreviations | word_set("βλ δηλ π.χ σελ")
)
