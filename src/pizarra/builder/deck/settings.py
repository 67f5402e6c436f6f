"""slides/deck.yaml: what holds for the whole deck."""

from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from ..files import decode
from ..markdown.yaml_fields import Field, read_fields
from ..problems import BuildError, Problem

_EXAMPLE = "en:\n  title: My course\n  description: One sentence about it"


@dataclass
class Settings:
    titles: dict[str, dict[str, str]] = field(default_factory=dict)  # by language
    public_notes: bool = False
    url: str = ""  # of the published site, with its last slash
    warnings: list[Problem] = field(default_factory=list)


def read_settings(slides: Path) -> Settings:
    path = slides / "deck.yaml"
    settings, problems = Settings(), []

    def complain(line: int, message: str) -> None:
        problems.append(Problem(path, line, message))

    text = decode(path.read_bytes(), path).replace("\r\n", "\n") if path.is_file() else ""
    for key, entry in read_fields(text, 1, "file", complain).items():
        try:
            _apply(settings, key, entry)
        except ValueError as error:
            complain(entry.line, str(error))
    if problems:
        raise BuildError(problems)
    return settings


def _apply(settings: Settings, key: str, entry: Field) -> None:
    value = entry.value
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
    elif isinstance(value, dict) and value.keys() <= {"title", "description"}:
        settings.titles[key] = value
    else:
        raise ValueError(
            "The keys here are notes, url, and languages. Give each language a title and a "
            f"description, like this:\n{_EXAMPLE}"
        )
