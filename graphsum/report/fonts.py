"""Installed fonts that have the characters of a picture's labels."""

from graphsum.errors import import_extra

# The first comes with matplotlib. Fonts not named here may give Han characters their Japanese forms.
_PREFERRED = ("DejaVu Sans", "Noto Sans CJK SC", "Source Han Sans SC", "PingFang SC", "Microsoft YaHei")


def covering_fonts(text: str) -> tuple[list[str], set[str]]:
    """Font families that together have the characters of `text`, and the characters that no font has."""
    fonts = import_extra("matplotlib.font_manager", "plot")
    # A Last Resort font has a placeholder for every character.
    installed = {font.name for font in fonts.fontManager.ttflist if "lastresort" not in _squeezed(font.name)}
    preferred = [name for name in _PREFERRED if name in installed]
    upright = {font.name for font in fonts.fontManager.ttflist if font.style == "normal" and font.weight == 400}
    rest = sorted(installed & upright - set(preferred), key=lambda name: ("Sans" not in name, name))
    families, missing = [], set(text)
    for name in preferred + rest:
        font = fonts.get_font(fonts.findfont(fonts.FontProperties(family=[name])))
        if found := {character for character in missing if font.get_char_index(ord(character))}:
            families.append(name)
            missing -= found
        if not missing:
            break
    return families, missing


def _squeezed(name: str) -> str:
    return name.replace(" ", "").lower()
