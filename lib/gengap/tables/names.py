"""What a column's name says about its part in a study, and finding a column by its name."""

import difflib
import re
import unicodedata
from collections.abc import Iterable

TAGS = """id identifier no nr num number code name label key index uid uuid cod codigo nome nombre
    numero""".split()  # noqa: SIM905
UNITS = """site station subject patient participant person individual animal specimen sample lake
    pond well river stream plot field farm location locality place transect batch tree plant core
    school hospital clinic household family user customer cluster mouse rat fish bird cow tank cage
    nest reservoir borehole replicate replica rep run trial case record row obs observation estacao
    estacion sitio local amostra muestra lago standort probe stelle
    echantillon""".split()  # noqa: SIM905
NAMING = {*TAGS, *UNITS, "sampling", "study", *(unit + tag for unit in UNITS for tag in TAGS)}
DATES = {"date", "datetime", "timestamp", "year", "yr", "fecha", "data", "datum", "ano", "jahr"}
CLOCKS = {"time", "day", "hour", "week", "month", "elapsed", "doy", "zeit", "hora", "tiempo"}


def folded(text: object) -> str:
    """The same for spellings that differ only in case, spacing, width or a final full stop."""
    return " ".join(unicodedata.normalize("NFKC", str(text)).casefold().split()).rstrip(".")


def words(name: str) -> list[str]:
    """Without accents, units in brackets, or digits. SiteID gives site and id."""
    bare = re.sub(r"[(\[].*|[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name))
    return re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z][a-zA-Z])", " ", bare).lower())


def identifies(name: str) -> bool:
    found = words(name)
    if "id" in found or found[-1:] in (["code"], ["uuid"]):
        return True
    return bool(found) and set(found) <= NAMING and name.strip() not in ("NO", "NO2", "NO3")


def is_unnamed(name: str) -> bool:
    return bool(re.fullmatch(r"column \d+|Unnamed: \d+|#|[nN][°º]", name))


def dates(name: str) -> bool:
    found = words(name)
    return "date" in found or (len(found) == 1 and found[0] in DATES)


def counts_time(name: str) -> bool:
    return bool(found := words(name)) and found[0].removesuffix("s") in CLOCKS and len(found) <= 2


def lookup(wanted: object, columns: Iterable[str], part: str) -> str:
    if str(wanted) in (columns := list(columns)):
        return str(wanted)
    if len(same := [name for name in columns if folded(name) == folded(wanted)]) == 1:
        return same[0]
    near = same or difflib.get_close_matches(str(wanted), columns, 3, 0.5) or columns[:8]
    raise ValueError(f"The table has no column {wanted!r} to be {part}. Try one of {near}.")


def distinct(names: Iterable[object]) -> list[str]:
    """Tidy names, with "column 3" for a missing one and "depth (2)" for a repeat."""
    taken: dict[str, None] = {}
    for place, name in enumerate(names, 1):
        base = made = str(name) or f"column {place}"
        repeat = 1
        while made in taken:
            made = f"{base} ({(repeat := repeat + 1)})"
        taken[made] = None
    return list(taken)


def listed(things: Iterable[object], most: int = 6) -> str:
    """A few things for a sentence, each cut short."""
    texts = [repr(thing) if isinstance(thing, str) else str(thing) for thing in things]
    shown = [text if len(text) <= 60 else text[:58] + "…'" for text in texts[:most]]
    return ", ".join(shown) + f" and {len(texts) - most:,} more" * (len(texts) > most)
