"""Markdown, TeX and {{quantities}} as a tree of plain data, which the page turns into elements.

No HTML is made on the way, so nothing that a lesson says can be taken for markup.
"""

import re
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from patrec.course.places import Passage
from patrec.errors import quoted

Node: TypeAlias = str | dict[str, Any]
"""Text, {"tex", "display", "after"}, or {"tag", "children"} with any "href" or "start"."""

_SLOT = re.compile(r"\{\{([^{}]+)\}\}")
_SPECIALS = {
    "slot": _SLOT,
    "display": re.compile(r"\$\$([^$]+)\$\$"),
    "math": re.compile(r"\$(?!\s)([^$]+)(?<!\s)\$(?!\d)([.,;:?!)]*)"),
}
"""A formula takes in the punctuation after it, so that a line is never broken between them."""
_LINK = re.compile(r"https?://|mailto:|\?lesson=[a-z0-9%-]+$", re.IGNORECASE)
_TEX = {"%": r"\%", "−": "-", "×": r"\times ", **dict.fromkeys("\\{}$&#^_~", " ")}
_POWER = re.compile("[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_LOWER = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")


def _special(state: StateInline, silent: bool) -> bool:
    for kind, pattern in _SPECIALS.items():
        if found := pattern.match(state.src, state.pos, state.posMax):
            if not silent:
                token = state.push(kind, "", 0)
                token.content, token.info = found[1], "".join(found.groups()[1:])
            state.pos = found.end()
            return True
    return False


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        """Every link is parsed, so that a bad one can be refused by its line."""
        return True


PARSER = _Parser("js-default", {"typographer": True, "maxNesting": 20}).disable("replacements")
PARSER.inline.ruler.before("escape", "special", _special)


def tree(tokens: Sequence[Token], source: Passage, fill: Callable[[str], str]) -> list[Node]:
    """The nodes of tokens parsed from `source`. `fill` gives the text of a {{quantity}}."""
    stack: list[list[Node]] = [[]]
    down = 0
    for token in (part for block in tokens for part in [block, *(block.children or [])]):
        down = token.map[0] if token.map else down
        here = source.part(token.content, down)
        if token.hidden or token.type == "inline":
            continue
        if token.nesting == 1:
            children: list[Node] = []
            stack[-1].append({"tag": token.tag, "children": children, **_attributes(token, here)})
            stack.append(children)
        elif token.nesting == -1:
            stack.pop()
        else:
            with here.blamed():
                stack[-1].append(_leaf(token, here, fill))
            down += token.type.endswith("break") + token.content.count("\n")
    return stack[0]


def phrase(source: Passage, fill: Callable[[str], str]) -> list[Node]:
    """Text with no paragraphs of its own, such as a hint."""
    return tree(PARSER.parseInline(source.text), source, fill)


def _attributes(token: Token, here: Passage) -> dict[str, Any]:
    if token.type != "link_open":
        return {name: value for name, value in token.attrs.items() if name == "start"}
    if not _LINK.match(href := str(token.attrs["href"])):
        allowed = "https://, http://, mailto: or ?lesson="
        raise here.error(f"A link must begin with {allowed}, unlike {quoted(href)}.")
    return {"href": href}


def _leaf(token: Token, here: Passage, fill: Callable[[str], str]) -> Node:
    match token.type:
        case "slot":
            return {"tag": "data", "children": [fill(token.content)]}
        case "math" | "display":
            tex = _SLOT.sub(lambda found: _as_tex(fill(found[1])), token.content)
            return {"tex": tex, "display": token.type == "display", "after": token.info}
        case "softbreak":
            return " "
        case "hardbreak" | "hr":
            return {"tag": token.tag, "children": []}
        case "code_inline":
            return {"tag": "code", "children": [token.content]}
        case "fence" | "code_block":
            return {"tag": "pre", "children": [token.content]}
        case "image":
            raise here.error("A lesson has no images: its pictures are the lab's.")
    if "{{" in token.content:
        raise here.error("A {{ has no }} to close it.")
    return token.content


def _as_tex(text: str) -> str:
    """A written value inside a formula. A name loses any sign that TeX would act on."""
    plain = text.translate(str.maketrans(_TEX))
    return "{" + _POWER.sub(lambda power: f"^{{{power[0].translate(_LOWER)}}}", plain) + "}"
