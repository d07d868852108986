"""Damage to a PDF that PDFium passes over in silence.

PDFium mends what it can, and shows the rest: a file that was cut short opens with pages missing, and a page whose
stream is corrupt is drawn in part. Nobody could tell, so such a file must not become the source of a value.
"""

import re
import zlib

_END = b"%%EOF"
_MORE_CONTENT = re.compile(rb"\d\s+obj\b|\bxref\b")
_STREAM = re.compile(rb">>\s{0,8}stream\r?\n")
_IS_DEFLATED = re.compile(rb"/Filter\s*\[?\s*/FlateDecode")
_LONGEST_DICTIONARY = 2000
# A small file can unpack to gigabytes. Past this much, the remaining streams are taken on trust.
_MOST_UNPACKED, _PACKED_AT_ONCE = 2**28, 2**13


def is_cut_short(data: bytes) -> bool:
    """A PDF ends with a mark. One that was revised has several, so there must be no content after the last."""
    end = data.rfind(_END)
    return end < 0 or _MORE_CONTENT.search(data, end) is not None


def has_corrupt_stream(data: bytes) -> bool:
    """Nearly all of a PDF's text is compressed, with a checksum. In an encrypted file that cannot be checked."""
    position = unpacked = 0
    while found := _STREAM.search(data, position):
        dictionary = data[max(position, found.start() - _LONGEST_DICTIONARY) : found.start()].rpartition(b"obj")[2]
        if (position := data.find(b"endstream", found.end())) < 0:
            return True
        if _IS_DEFLATED.search(dictionary):
            # Some programs leave out the checksum. The line break after the stream must not be taken for it.
            packed, unpacker = data[found.end() : position].rstrip(b"\r\n"), zlib.decompressobj()
            for start in range(0, len(packed), _PACKED_AT_ONCE):
                try:
                    unpacked += len(unpacker.decompress(packed[start : start + _PACKED_AT_ONCE]))
                except zlib.error:
                    return True
                if unpacked > _MOST_UNPACKED:
                    return False
                if unpacker.eof:
                    break
    return False
