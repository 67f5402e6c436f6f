"""Films, sounds and frames. One on another host asks nothing of it until it is clicked."""

import re
from urllib.parse import parse_qsl, quote, urlencode, urlsplit

from ..tree import Node

REMOTE = re.compile(r"(?:https?:)?//|www\.", re.IGNORECASE)

_PLAYED = {"video": "mp4 m4v mov webm ogv", "audio": "mp3 m4a wav ogg flac"}
_YOUTUBE = re.compile(
    r"https?://(?:www\.|m\.|music\.)?(?:youtu\.be/|youtube(?:-nocookie)?\.com/"
    r"(?:embed|shorts|live|v|watch|playlist)\b/?)([\w-]*)/?(?:[?&]([^#]*))?(?:#(.*))?"
)
_VIMEO = re.compile(r"https?://(?:www\.|player\.)?vimeo\.com/(?:video/)?([0-9]+)(?:/(\w+))?")
_CLOCK = re.compile(r"(?:([0-9]+)h)?(?:([0-9]+)m)?(?:([0-9]+)s?)?")

Attributes = dict[str, str]


def absolute(url: str) -> str:
    return url if url.lower().startswith(("http:", "https:")) else f"https://{url.lstrip('/')}"


def media_element(url: str) -> str | None:
    """The element that plays this file, going by its name."""
    suffix = url.partition("?")[0].partition("#")[0].rpartition(".")[2].lower()
    return next((name for name, suffixes in _PLAYED.items() if suffix in suffixes.split()), None)


def is_hosted_film(url: str) -> bool:
    return bool(REMOTE.match(url) and (_youtube(absolute(url)) or _VIMEO.match(absolute(url))))


def waiting(attributes: Attributes) -> Attributes:
    """Those of a <video> or <audio>, changed so that it downloads nothing until it is played."""
    kept = {name: text for name, text in attributes.items() if not name.endswith("autoplay")}
    return kept | {"controls": "", "preload": "none"}


def placeholder(url: str, attributes: Attributes) -> Node:
    """A link, which static/js/features/hosted/ turns into a frame at a click."""
    frame, page = _addresses(absolute(url))
    title = attributes.get("title") or attributes.get("alt") or ""
    sizes = (
        f"{side}:{size}{'px' if size.isdigit() else ''};"
        for side in ("width", "height")
        if (size := attributes.get(side, "")).removesuffix("px").removesuffix("%").isdecimal()
    )
    link = {"class": f"hosted {attributes.get('class', '')}".strip(), "data-uses": "hosted"}
    link |= {"href": page, "data-frame": frame, "style": "".join(sizes)}
    link |= {f"data-{name}": attributes[name] for name in ("sandbox",) if name in attributes}
    host = page.split("/")[2].partition("?")[0].rpartition("@")[2].removeprefix("www.")
    words = {"b": title, "small": host}
    return Node(
        "a", 0, link, [Node(t, children=[Node("#literal", text=w)]) for t, w in words.items()]
    )


def _addresses(url: str) -> tuple[str, str]:
    """Of the frame, which starts playing, and of a page to open instead."""
    if addresses := _youtube(url):
        return addresses
    if film := _VIMEO.match(url):
        parts = urlsplit(url)
        key = film[2] or dict(parse_qsl(parts.query)).get("h")  # of an unlisted film
        settings = urlencode({"autoplay": 1, "dnt": 1} | ({"h": key} if key else {}))
        moment = f"#{parts.fragment}" if parts.fragment else ""
        return f"https://player.vimeo.com/video/{film[1]}?{settings}{moment}", url
    return url, url


def _youtube(url: str) -> tuple[str, str] | None:
    """Those of a film, a playlist, or a film in a playlist."""
    if not (found := _YOUTUBE.fullmatch(url)):
        return None
    query = dict(parse_qsl(f"{found[2] or ''}&{found[3] or ''}"))
    film, playlist = query.get("v", found[1]), query.get("list")
    # These two words have the length of an id, and stand where one does.
    if len(film) != 11 or film != quote(film, "") or film in ("videoseries", "live_stream"):
        film = ""
    if not film and not playlist:
        return None

    def spelled(**options: object) -> str:
        return urlencode({name: value for name, value in options.items() if value})

    start, end = _seconds(query.get("start") or query.get("t", "")), _seconds(query.get("end", ""))
    options = spelled(autoplay=1, list=playlist, start=start, end=end)
    page = f"{'watch' if film else 'playlist'}?{spelled(v=film, list=playlist, t=start)}"
    frame = f"https://www.youtube-nocookie.com/embed/{film or 'videoseries'}?{options}"
    return frame, f"https://www.youtube.com/{page}"


def _seconds(text: str) -> int:
    found = _CLOCK.fullmatch(text)
    hours, minutes, seconds = map(int, found.groups(0)) if found else (0, 0, 0)
    return 3600 * hours + 60 * minutes + seconds
