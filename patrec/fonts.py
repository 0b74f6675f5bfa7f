"""Fonts for the users' names in a matplotlib figure, which may be in any script."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from matplotlib import font_manager, rc_context, rcParams
from matplotlib.figure import Figure
from matplotlib.font_manager import FontEntry, FontProperties, fontManager
from matplotlib.text import Text


def families_for(text: str) -> tuple[list[str], set[str]]:
    """matplotlib's own font families, followed by installed ones for the characters of `text`
    that those lack. Also the characters that no font has."""
    families = list(rcParams["font.family"])
    lacking = set(text)
    for family in families:
        lacking = _lacking(lacking, fontManager.findfont(FontProperties(family=[family])))
    for font in _installed() if lacking else ():
        if font.name not in families and (rest := _lacking(lacking, font.fname)) != lacking:
            families.append(font.name)
            if not (lacking := rest):
                break
    return families, lacking


def save(figure: Figure, path: Path) -> str:
    """Write an image file, and return the characters that it shows as boxes, for want of a font.

    An SVG file has none: there such text stays text, to be drawn with the reader's fonts.
    """
    texts = figure.findobj(Text)
    _, lacking = families_for("".join(text.get_text() for text in texts).replace("\n", ""))
    as_text = bool(lacking) and path.suffix.lower() == ".svg"
    if as_text:
        for text in texts:
            text.set_path_effects([])  # A halo would turn it into outlines.
    with rc_context({"svg.fonttype": "none"} if as_text else {}), without_glyph_warnings():
        figure.savefig(path, dpi=200)
    return "" if as_text else "".join(sorted(lacking))


@contextmanager
def without_glyph_warnings() -> Iterator[None]:
    """matplotlib gives a warning for each character that it has no font for."""
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", r"Glyph \d+ .*missing|Matplotlib currently does not")
        yield


def _lacking(characters: set[str], path: str) -> set[str]:
    try:
        font = font_manager.get_font(path)
    except (OSError, RuntimeError):  # It has been removed, or FreeType cannot read it.
        return characters
    return {character for character in characters if not font.get_char_index(ord(character))}


def _installed() -> list[FontEntry]:
    """Upright fonts, with plain sans-serif ones first."""
    # matplotlib's stored list does not have the fonts that were installed after it was made.
    for path in set(font_manager.findSystemFonts()) - {font.fname for font in fontManager.ttflist}:
        with suppress(OSError, RuntimeError, ValueError):
            fontManager.addfont(path)

    def rank(font: FontEntry) -> tuple[bool, bool, str]:
        sans = "Sans" in font.name or "Gothic" in font.name
        return font.weight not in (400, "normal"), not sans, font.name

    # Last Resort has a box for every character.
    usable = (f for f in fontManager.ttflist if f.style == "normal" and "Resort" not in f.name)
    return sorted(usable, key=rank)
