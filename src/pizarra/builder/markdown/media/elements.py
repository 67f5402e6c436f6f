"""Give each picture, film or frame the element that suits what its address turns out to be."""

import html
import re

from ..passages.asides import ADDRESS
from ..passages.context import Address
from ..source import Complain
from . import players
from .players import REMOTE, attributes_of, opening_tag

_ELEMENT = re.compile(
    r"""(?P<tag><(?:(?P<paired>iframe|video|audio|script|object)|img|embed|link)(?![\w-])"""
    r"""(?:"[^"]*+"|'[^']*+'|[^>])*+>)(?(paired)(?P<rest>.*?</(?P=paired)\s*>))""",
    re.IGNORECASE | re.DOTALL,
)
_IMPORT = re.compile(
    rf"""@import\s*(?:url\({ADDRESS.pattern}\)|["']((?:https?:)?//[^"']*)["'])[^;<]*;?"""
)
_IMPORTED = re.compile(r"""\bimport\b[^;"']{0,200}["'](https?://[^"']+)["']""")
_UNSHOWN = re.compile(r".*\.(?:pdf|e?ps|tiff?|heic|emf|wmf)", re.IGNORECASE)
_SOURCE = re.compile(rf'(?<= src=")(?:{ADDRESS.pattern})')


class Media:
    """Works on HTML that has a token for each of `addresses`. `warn` takes their lines."""

    def __init__(self, addresses: tuple[Address, ...], warn: Complain) -> None:
        self._addresses = addresses
        self._warn = warn

    def fitted(self, markup: str) -> str:
        markup = re.sub(r"(?is)<style\b.*?</style>", self._style_sheet, markup)
        return _ELEMENT.sub(self._element, markup)

    def _style_sheet(self, sheet: re.Match[str]) -> str:
        def without_remote(rule: re.Match[str]) -> str:
            address = self._addresses[int(rule[1])] if rule[1] else Address(rule[2], 0)
            return self._left_out(address) if REMOTE.match(address.url) else rule[0]

        return _IMPORT.sub(without_remote, sheet[0])

    def _element(self, found: re.Match[str]) -> str:
        name, attributes = re.split(r"\W", found["tag"])[1].lower(), attributes_of(found["tag"])
        named = (attributes.get(key, "") for key in ("src", "data-src", "data", "href"))
        token = next(filter(None, map(ADDRESS.fullmatch, named)), None)
        if name in ("video", "audio") and not (token and self._is_hosted(token)):
            return self._player(name, attributes, found[0], found["rest"])
        if name == "script" and not token and (remote := _IMPORTED.search(found["rest"])):
            return self._left_out(Address(remote[1], 0))
        if not token:
            return found[0]
        address = self._addresses[int(token[1])]
        if name == "img" and not self._is_hosted(token):
            return self._picture(address, attributes, found[0])
        if not REMOTE.match(address.url):
            return found[0]
        if name in ("script", "link"):
            return self._left_out(address)
        return players.placeholder(address.url, attributes)

    def _is_hosted(self, token: re.Match[str]) -> bool:
        return players.is_hosted_film(self._addresses[int(token[1])].url)

    def _picture(self, address: Address, attributes: players.Attributes, markup: str) -> str:
        if name := players.media_element(address.url):
            attributes |= {"controls": "", "aria-label": attributes.pop("alt", "")}
            whole = f"{opening_tag(name, attributes)}</{name}>"
            return self._player(name, attributes, whole, f"</{name}>")
        if _UNSHOWN.fullmatch(address.url):
            advice = "Export it as SVG, PNG or JPEG."
            self._warn(address.line, f"Browsers do not show '{address.url}' as a picture. {advice}")
            words = html.escape(attributes.get("alt") or address.url)
            return f'<span class="unshown" data-uses="hosted">{words}</span>'
        return markup

    def _player(self, name: str, attributes: players.Attributes, markup: str, rest: str) -> str:
        def remote(token: re.Match[str]) -> str:
            url = self._addresses[int(token[1])].url
            return html.escape(players.absolute(url)) if REMOTE.match(url) else token[0]

        if _SOURCE.sub(remote, markup) == markup:
            return markup
        return _SOURCE.sub(remote, opening_tag(name, players.waiting(attributes)) + rest)

    def _left_out(self, address: Address) -> str:
        self._warn(
            address.line,
            f"'{address.url}' is left out, since the site must work without another host. "
            "Save a copy in the deck, and name that.",
        )
        return ""
