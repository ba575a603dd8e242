"""Hindi abbreviations."""

from dataclasses import replace

from graphsum.text import word_set

from .general import GENERAL

HINDI = replace(
    GENERAL, code="hi", prefix_abbreviations=GENERAL.prefix_abbreviations | word_set("डॉ डा प्रो पं रु श्री स्व")
)
