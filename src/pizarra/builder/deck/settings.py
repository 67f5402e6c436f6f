"""slides/deck.yaml: what holds for the whole deck."""

from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from ..files import decode
from ..markdown.options import Option, Tree
from ..markdown.readers.front_matter import SHARED_KEYS, UNREAD, check_option
from ..markdown.yaml_fields import Field, read_fields
from ..problems import BuildError, Problem

_TITLES = ("title", "description")
_EXAMPLE = "en:\n  title: My course\n  description: One sentence about it"


@dataclass
class Settings:
    titles: dict[str, dict[str, str]] = field(default_factory=dict)  # by language
    public_notes: bool = False
    url: str = ""  # of the published site, with its last slash
    relay: str = ""  # the WebSocket address of an MQTT broker
    options: dict[str, dict[str, Option]] = field(default_factory=dict)  # by language; "" for all
    warnings: list[Problem] = field(default_factory=list)


def read_settings(slides: Path) -> Settings:
    paths = [path for path in (slides / "deck.yaml", slides / "deck.yml") if path.is_file()]
    settings, problems = Settings(warnings=_of_other_tools(slides)), []
    if not paths:
        return settings
    path, *unread = paths

    def complain(line: int, message: str) -> None:
        problems.append(Problem(path, line, message))

    def warn(line: int, message: str) -> None:
        settings.warnings.append(Problem(path, line, message))

    for other in unread:
        message = "This file is not read, since there is a deck.yaml. Move its lines there."
        settings.warnings.append(Problem(other, 1, message))
    text = decode(path.read_bytes(), path).replace("\r\n", "\n")
    for key, entry in read_fields(text, 1, "file", complain).items():
        if key in (*SHARED_KEYS, *UNREAD):
            check_option(key, entry.tree, entry.line, complain, warn)
            settings.options.setdefault("", {})[key] = Option(entry.tree, path, entry.line)
            continue
        try:
            _apply(settings, key, entry, path)
            if key in ("url", "relay") and _is_mixed(settings):
                warn(entry.line, "A page from https:// cannot reach a relay at ws://. Use wss://.")
        except ValueError as error:
            complain(entry.line, str(error))
    if problems:
        raise BuildError(problems)
    return settings


def _is_mixed(settings: Settings) -> bool:
    return settings.url.startswith("https:") and settings.relay.startswith("ws:")


def _of_other_tools(slides: Path) -> list[Problem]:
    message = "This file is not read. Put what lectures share in slides/deck.yaml, and remove it."
    paths = (slides / name for name in ("_quarto.yml", "_metadata.yml", "reveal-md.json"))
    return [Problem(path, 1, message) for path in paths if path.is_file()]


def _apply(settings: Settings, key: str, entry: Field, path: Path) -> None:
    value = entry.tree
    if key == "notes":
        if value not in ("public", "private"):
            raise ValueError("Write 'notes: public' to publish speaker notes, or leave it out.")
        settings.public_notes = value == "public"
    elif key == "url":
        address = urlsplit(value if isinstance(value, str) else "")
        if address.scheme not in ("http", "https") or not address.netloc:
            raise ValueError("Give the site's whole address, as in url: https://example.org/deck/")
        folder = address.path.removesuffix("index.html").rstrip("/")
        settings.url = f"{address.scheme}://{address.netloc}{folder}/"
    elif key == "relay":
        address = urlsplit(value if isinstance(value, str) else "")
        if address.scheme not in ("ws", "wss") or not address.hostname or address.port == 0:
            raise ValueError(
                "Give the broker's WebSocket address, as in relay: wss://example.org/mqtt"
            )
        settings.relay = address.geturl()
    elif isinstance(value, dict) and _is_of_language(value):
        settings.titles[key] = {name: str(value[name]) for name in _TITLES if name in value}
        settings.options[key] = {
            name: Option(value[name], path, entry.line) for name in SHARED_KEYS if name in value
        }
    else:
        raise ValueError(
            f"The keys here are notes, url, relay, {', '.join(SHARED_KEYS)}, and languages. "
            f"Give each language a title and a description, like this:\n{_EXAMPLE}"
        )


def _is_of_language(entries: dict[str, Tree]) -> bool:
    return all(
        key in SHARED_KEYS or (key in _TITLES and isinstance(value, str))
        for key, value in entries.items()
    )
