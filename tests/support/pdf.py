"""Inspect the PDF writer's output."""

import re
import zlib


def extract_pdf_pages(data):
    """Return the strings on each page, asserting that the cross-reference table is correct."""
    table = data[int(data.split()[-2]) :]
    for number, offset in enumerate(re.findall(rb"(\d{10}) 00000 n", table), 1):
        assert data.startswith(b"%d 0 obj" % number, int(offset))
    pages = []
    for header in re.finditer(rb"<</Length (\d+)/Filter/FlateDecode>>\nstream\n", data):
        contents = zlib.decompress(data[header.end() :][: int(header[1])]).decode()
        texts = re.findall(r"<(\w*)> Tj", contents)
        pages.append([bytes.fromhex(text).decode("cp1252") for text in texts])
    assert b"/Count %d/" % len(pages) in data
    return pages
