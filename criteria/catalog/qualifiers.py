"""The words around a drug's name that leave it the same drug, such as its salt and its dosage form.

They can be dropped from either end, and which to drop cannot be told from the words alone: 硫酸 is a qualifier in
硫酸羟氯喹片, but part of the name in 硫酸亚铁片. So every way of dropping them is offered to be looked up.
"""

from collections.abc import Iterable, Iterator

# No real name has more at one end, and the limit keeps a name that is nothing but qualifiers from taking long.
_MOST_AT_ONE_END = 5


class Qualifiers:
    def __init__(self, words: Iterable[str]):
        # English words are set off by a space, and Chinese ones are not.
        self._leading = tuple(sorted(f"{word} " if word.isascii() else word for word in words))
        self._trailing = tuple(f" {word.strip()}" if word.isascii() else word for word in self._leading)

    def cores(self, name: str) -> Iterator[tuple[str, frozenset[str]]]:
        """Each thing that can be left of the name, with the qualifiers that were dropped to leave it."""
        for rest, trailing in self._shortened(name, from_start=False).items():
            for core, leading in self._shortened(rest, from_start=True).items():
                yield core, trailing | leading

    def _shortened(self, name: str, *, from_start: bool) -> dict[str, frozenset[str]]:
        words = self._leading if from_start else self._trailing
        has, cut = (str.startswith, str.removeprefix) if from_start else (str.endswith, str.removesuffix)
        found = newest = {name: frozenset[str]()}
        for _ in range(_MOST_AT_ONE_END):
            newest = {
                cut(text, word).strip(): dropped | {word.strip()}
                for text, dropped in newest.items()
                if has(text, words)
                for word in words
                if has(text, word)
            }
            found = newest | found
        return found
