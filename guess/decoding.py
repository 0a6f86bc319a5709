"""Turns bytes into text, for piped answers and for pupils' files alike."""

import codecs


def marked_encoding(data: bytes) -> str | None:
    """Return the encoding that a byte-order mark at the start announces, if there is one."""
    if data.startswith(codecs.BOM_UTF8):
        return "utf-8-sig"
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    return None


def as_text(data: bytes, usual_encoding: str) -> str:
    """Decode `data`. Where the usual encoding has one byte a letter, valid UTF-8 wins over it."""
    text = data.decode(marked_encoding(data) or usual_encoding, "replace")
    if len(text) == len(data):
        try:
            return data.decode("utf-8")
        except UnicodeDecodeError:
            pass
    return text
