"""The operator's Markdown. HTML in it stays text, and a link cannot run script."""

from collections.abc import Sequence
from functools import lru_cache

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString
from markdown_it import MarkdownIt
from markdown_it.token import Token


def _picture_as_link(renderer: object, tokens: Sequence[Token], index: int, *_: object) -> str:
    """The CSP would block a picture from elsewhere."""
    address = tokens[index].attrs["src"]
    words = tokens[index].content or str(address)
    if index and tokens[index - 1].type == "link_open":
        return escape(words)
    return format_html('<a href="{}">{}</a>', address, words)


_parser = MarkdownIt("js-default", {"breaks": True, "maxNesting": 20})
_parser.add_render_rule("image", _picture_as_link)


@lru_cache(maxsize=8)
def as_html(text: str) -> SafeString:
    """Its highest headings become h2, under the page's own."""
    tokens = _parser.parse(text)
    headings = [token for token in tokens if token.type.startswith("heading_")]
    highest = min((int(token.tag[1]) for token in headings), default=2)
    for token in headings:
        token.tag = f"h{min(6, int(token.tag[1]) - highest + 2)}"
    for token in tokens:
        if style := token.attrs.pop("style", None):  # Of a table's column. The CSP forbids it.
            token.attrs["data-align"] = str(style).removeprefix("text-align:")
        if token.type == "table_open":
            token.attrs["tabindex"] = "0"  # A wide one scrolls.
    return SafeString(_parser.renderer.render(tokens, _parser.options, {}))


@lru_cache(maxsize=2)
def as_line(text: str) -> SafeString:
    return SafeString(_parser.renderInline(text))
