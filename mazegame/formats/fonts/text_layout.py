"""Converting text from logical to visual order, for a format that only draws left to right."""

import re
import unicodedata
from functools import cache
from itertools import pairwise

MIRRORED_BRACKETS = str.maketrans("()[]{}<>«»", ")(][}{><»«")
# By bidirectional class: left to right, right to left, or digit. Any other class is neutral.
DIRECTIONS = {"L": "L", "R": "R", "AL": "R", "EN": "D", "AN": "D"}
# By whether a letter joins the previous and the next one.
ARABIC_FORM_TAGS = {(True, True): "<medial>", (True, False): "<final>", (False, True): "<initial>"}


def is_combining_mark(character: str) -> bool:
    """Return whether `character` is drawn over the previous one."""
    return unicodedata.category(character) in ("Mn", "Me")


def reorder_and_join_rtl_text(text: str) -> str:
    """Return `text` with Arabic letters joined and right-to-left runs reversed.

    This is the Unicode bidirectional algorithm for one line without explicit embeddings.
    """
    clusters: list[str] = []
    for character in text:
        if clusters and is_combining_mark(character):
            clusters[-1] += character
        else:
            clusters.append(character)
    directions = "".join(
        DIRECTIONS.get(unicodedata.bidirectional(cluster[0]), "N") for cluster in clusters
    )
    clusters = _join_arabic_letters(clusters)
    is_right_to_left = directions.lstrip("ND").startswith("R")
    for run in re.finditer(".+" if is_right_to_left else "R(?:[RDN]*[RD])?", directions):
        start, end = run.span()
        # A left-to-right word or a number is one unit of the reversed run.
        units = [
            "".join(clusters[start + unit.start() : start + unit.end()]).translate(
                MIRRORED_BRACKETS if unit[0] == "N" else {}
            )
            for unit in re.finditer("L(?:[LDN]*[LD])?|D+|.", run[0])
        ]
        clusters[start:end] = ["".join(reversed(units)), *[""] * (end - start - 1)]
    return "".join(clusters)


def _join_arabic_letters(clusters: list[str]) -> list[str]:
    forms = _load_arabic_forms()
    letters = [" ", *(cluster[0] for cluster in clusters), " "]
    joins = [
        ("<initial>", letter) in forms and ("<final>", next_letter) in forms
        for letter, next_letter in pairwise(letters)
    ]
    return [
        forms.get((ARABIC_FORM_TAGS.get(sides, ""), cluster[0]), cluster[0]) + cluster[1:]
        for cluster, sides in zip(clusters, pairwise(joins), strict=True)
    ]


@cache
def _load_arabic_forms() -> dict[tuple[str, str], str]:
    """Return the presentation forms by their decomposition tag and base letter."""
    forms = {}
    for form in map(chr, range(0xFB50, 0xFF00)):
        match unicodedata.decomposition(form).split():
            case [tag, code_point]:
                forms[tag, chr(int(code_point, 16))] = form
    return forms
