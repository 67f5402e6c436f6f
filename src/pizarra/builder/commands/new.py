"""Starts a deck: a small example, or a copy of the course."""

import json
import os
from importlib import metadata
from pathlib import Path
from urllib.parse import quote, urlsplit

from ..files import visible_files
from ..paths import ENGINE
from ..problems import BuildError, Problem

STARTER = Path(__file__).parent / "starter"
WORKFLOW = ".github/workflows/pages.yml"

_UNSET_SOURCE = '"" # SET THIS, for example to "git+https://github.com/OWNER/pizarra"'


def create_deck(deck: Path, *, course: bool = False) -> None:
    """Writes every file, or none if one of them would replace something."""
    files = _content(ENGINE if course else STARTER)
    files[".gitignore"] = (STARTER / "gitignore").read_bytes()
    files[WORKFLOW] = _workflow()
    if taken := sorted({path for name in files for path in _obstacles(deck, name)}):
        message = "This already exists, so nothing was written. Move it, or choose another folder."
        raise BuildError([Problem(taken[0], None, message)])
    for name, content in files.items():
        (deck / name).parent.mkdir(parents=True, exist_ok=True)
        with (deck / name).open("xb") as file:
            file.write(content)


def install_source() -> str | None:
    """The git address that this copy was installed from, if another machine could use it."""
    origin = json.loads(metadata.distribution("pizarra").read_text("direct_url.json") or "{}")
    vcs = origin.get("vcs_info", {})
    url = urlsplit(origin.get("url", ""))
    if vcs.get("vcs") != "git" or not url.hostname:
        return None
    # A workflow has no SSH key, and must not publish a user name or a token.
    port = f":{url.port}" if url.port and url.scheme == "https" else ""
    source = f"git+https://{url.hostname}{port}{quote(url.path, safe='/%')}@{vcs['commit_id']}"
    if "subdirectory" in origin:
        source += f"#subdirectory={quote(origin['subdirectory'])}"
    return source


def _content(model: Path) -> dict[str, bytes]:
    paths = [path for folder in ("slides", "widgets") for path in visible_files(model / folder)]
    return {path.relative_to(model).as_posix(): path.read_bytes() for path in paths}


def _workflow() -> bytes:
    text = (STARTER / "pages.yml").read_text(encoding="utf-8")
    if source := install_source():
        text = text.replace(_UNSET_SOURCE, json.dumps(source))
    return text.encode()


def _obstacles(deck: Path, name: str) -> list[Path]:
    folders = (deck / folder for folder in Path(name).parents)
    paths = [deck / name, *(folder for folder in folders if not folder.is_dir())]
    return [path for path in paths if os.path.lexists(path)]
