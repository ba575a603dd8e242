"""What a font's name tells in an Office file: that text is code, or that it has the Symbol font's codes."""

import re

CODE_FONT = re.compile(r"courier|consolas|menlo|monaco|\bmono\b", re.IGNORECASE)
_SYMBOL_FONT = {
    **dict(zip(range(0x41, 0x5B), "ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ", strict=True)),
    **dict(zip(range(0x61, 0x7B), "αβχδεφγηιϕκλμνοπθρστυϖωξψζ", strict=True)),
    **dict(zip(range(0xA2, 0xBD), "′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…", strict=True)),
    **{0x22: "∀", 0x24: "∃", 0x2D: "−", 0x40: "≅", 0x7E: "∼", 0xC6: "∅", 0xC7: "∩", 0xC8: "∪", 0xCE: "∈", 0xD2: "®"},
    **{0xD3: "©", 0xD4: "™", 0xD5: "∏", 0xD6: "√", 0xD7: "⋅", 0xDB: "⇔", 0xDE: "⇒", 0xE5: "∑", 0xF2: "∫"},
}
_PRIVATE = 0xF000


def symbol(font: str, text: str, is_typed: bool = False) -> str:
    """`text` as `font` shows it. An inserted symbol that is not known becomes U+FFFD, so that its place still shows."""
    if font.lower() != "symbol":
        return text if is_typed or ord(text) < _PRIVATE else "\ufffd"
    codes = (ord(character) - _PRIVATE * (_PRIVATE <= ord(character) < _PRIVATE + 256) for character in text)
    return "".join(_SYMBOL_FONT.get(code) or (chr(code) if not 0x7F <= code < 256 else "\ufffd") for code in codes)
