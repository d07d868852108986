"""From the text of a rule to its parse tree."""

from functools import cache
from pathlib import Path

from lark import Lark, Token, Tree, UnexpectedInput, UnexpectedToken

from criteria.base.documents import MAX_DEPTH
from criteria.base.errors import InputError, quoted
from criteria.base.messages import tr
from criteria.base.work_limit import spend

Syntax = Tree[Token]


@cache
def _parser() -> Lark:
    # The basic lexer keeps keywords whole; the contextual one would read "order" as "or der".
    grammar = (Path(__file__).parent / "grammar.lark").read_text(encoding="utf-8")
    return Lark(grammar, parser="lalr", lexer="basic", start=["rule", "window"])


def keywords() -> frozenset[str]:
    """Words of the language, which cannot name anything else."""
    return frozenset(word for terminal in _parser().terminals if (word := terminal.pattern.value).isalpha())


def names_in(syntax: Syntax) -> set[str]:
    return {str(token) for token in syntax.scan_values(lambda token: isinstance(token, Token) and token.type == "NAME")}


def cost_of(text: str) -> int:
    """What parsing it counts towards the work limit: roughly the number of its words and signs."""
    return 1 + len(text) // 6


def parse(text: str, start: str = "rule") -> Syntax:
    spend(cost_of(text))
    try:
        tree = _parser().parse(text, start=start)
    except UnexpectedInput as error:
        if isinstance(error, UnexpectedToken) and error.token.type == "$END":
            raise InputError(tr("The rule ends too early."), tr("Complete it, and close each bracket.")) from None
        raise InputError(
            tr("The rule cannot be read from {rest} on.", rest=quoted(text[error.pos_in_stream or 0 :])),
            tr("Write it like `alt <= 3 * ULN and not dialysis`."),
        ) from None
    level = [tree]
    for _ in range(MAX_DEPTH):
        level = [child for node in level for child in node.children if isinstance(child, Tree)]
    if level:
        raise InputError(tr("The rule is nested deeper than 32 levels."), tr("Split it into terms."))
    return tree
