"""Sanitize user-supplied text for display."""


def replace_unprintable_characters(text: str) -> str:
    """Replace unprintable characters, which would control a terminal or be invalid in XML."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else " " if char.isspace() else "?" for char in text)
