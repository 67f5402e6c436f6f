"""`pizarra new`."""

import json
from importlib import metadata

import pytest
import yaml

from pizarra.builder.commands.new import WORKFLOW, create_deck
from pizarra.builder.paths import ENGINE
from pizarra.builder.problems import BuildError
from pizarra.builder.widgets.loaded import Library

GIT = {"vcs": "git", "commit_id": "abc123"}
PINNED = "git+https://example.org/team/pizarra.git@abc123"


def files_in(folder):
    paths = (p for p in folder.rglob("*") if p.is_file() and "__pycache__" not in p.parts)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def test_the_starter_joins_what_is_already_in_the_folder(tmp_path):
    (tmp_path / "README.md").write_text("mine")
    create_deck(tmp_path)
    made = {".gitignore", WORKFLOW, "slides/lecture-1.md", "widgets/decay.py"}
    assert set(files_in(tmp_path)) == made | {"README.md"}
    assert Library(tmp_path).load("decay").address.package == "_deck"


def test_the_course_is_copied_whole(tmp_path):
    create_deck(tmp_path, course=True)
    for folder in ("slides", "widgets"):
        assert files_in(tmp_path / folder) == files_in(ENGINE / folder)
    assert not list(tmp_path.rglob("__pycache__"))


@pytest.mark.parametrize("mine", [".gitignore", "widgets/decay.py", ".github"])
def test_nothing_is_written_if_anything_is_in_the_way(tmp_path, mine):
    (tmp_path / mine).parent.mkdir(exist_ok=True)
    (tmp_path / mine).write_text("mine")
    with pytest.raises(BuildError, match="already exists"):
        create_deck(tmp_path)
    assert files_in(tmp_path) == {mine: b"mine"}


@pytest.mark.parametrize(
    ("origin", "source"),
    [
        ({"url": "https://example.org/team/pizarra.git", "vcs_info": GIT}, PINNED),
        ({"url": "https://me:token@example.org/team/pizarra.git", "vcs_info": GIT}, PINNED),
        ({"url": "ssh://git@example.org:22/team/pizarra.git", "vcs_info": GIT}, PINNED),
        ({"url": "file:///home/me/pizarra", "vcs_info": GIT}, ""),
        ({"url": "file:///home/me/pizarra.whl", "archive_info": {}}, ""),
        (None, ""),
    ],
)
def test_the_workflow_installs_from_where_this_copy_came(tmp_path, monkeypatch, origin, source):
    if origin:
        (tmp_path / "direct_url.json").write_text(json.dumps(origin))
    monkeypatch.setattr(metadata, "distribution", lambda _: metadata.PathDistribution(tmp_path))
    create_deck(tmp_path / "deck")
    text = (tmp_path / "deck" / WORKFLOW).read_text()
    assert yaml.safe_load(text)["env"]["PIZARRA"] == source
    assert text.count("SET THIS") == (0 if source else 1)
