"""Crockford's base 32, least significant digit first, as share codes and level codes use it."""

BASE32_ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz"
LOOKALIKE_TRANSLATION = str.maketrans("oil", "011")


def encode_base32(number: int, min_length: int) -> str:
    """Return the non-negative `number` in lower case, padded with zeros to `min_length`."""
    text = ""
    while number or len(text) < min_length:
        number, digit = divmod(number, len(BASE32_ALPHABET))
        text += BASE32_ALPHABET[digit]
    return text


def decode_base32(text: str) -> int | None:
    """Return the value of the lower-case `text`, or None if a character is not a digit."""
    number = 0
    for character in reversed(text.translate(LOOKALIKE_TRANSLATION)):
        digit = BASE32_ALPHABET.find(character)
        if digit < 0:
            return None
        number = number * len(BASE32_ALPHABET) + digit
    return number
