"""A site holds only what its author meant to publish."""

import json
import re
import sqlite3
from contextlib import closing
from unicodedata import normalize

import pytest

from pizarra.builder.deck import read_deck
from pizarra.builder.problems import BuildError
from pizarra.builder.site import build_site
from tests.support.decks import write_deck

DATA = ["grades.csv", "a.csv", "b.csv", "a-1.csv", "a-2.csv", "b-1.csv", "b-2.csv"]
DATA += ["frames/0.csv", "frames/1.csv", "frames/2.csv", "frames/.hidden.csv", "frames/2.csv~"]
WIDGET = """
from functools import cache
from pathlib import Path
import numpy as np
from pizarra import *
@cache
def read(name):
    return np.loadtxt(name)
@widget({declared})
def w(city=Choice(["a", "b"]), year=Choice(["1", "2"]), on=Toggle(), n=Slider(0, 2, 0)):
    {body}
    {ending} []
"""


def deck_with(folder, body, declared="", ending="return", text="", files=()):
    own = {
        "widgets/w.py": WIDGET.format(body=body, declared=declared, ending=ending),
        "slides/a.md": f"```widget w\n```\n\n{text}",
    }
    return write_deck(folder, {f"widgets/{name}": "1" for name in DATA} | own | dict(files))


def data_of(deck):
    return set(read_deck(deck).pages[0].widgets["w"].data)


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ('np.loadtxt(f"{city}.csv")', {"a.csv", "b.csv"}),
        ('Text(open("a.csv").read())', {"a.csv"}),
        ('read(f"{city}-{year}.csv")', {"a-1.csv", "a-2.csv", "b-1.csv", "b-2.csv"}),
        ('on and year == "2" and read(f"{city}.csv")', {"a.csv", "b.csv"}),
        ('(Path(__file__).parent / "frames" / f"{n}.csv").read_text()', {"frames/0.csv"}),
        ('city == "b" and read("b.csv") + 1 / 0', {"b.csv"}),
        ('return Plot(curve(lambda x: x * read(f"{city}.csv")))', {"a.csv", "b.csv"}),
        ('Words("grades.csv"), list(Path().glob("*.csv")), False and open("grades.csv")', set()),
        ("import tempfile; tempfile.TemporaryFile().read()", set()),
    ],
)
def test_what_a_widget_opens_is_published_and_nothing_else(tmp_path, body, expected):
    assert data_of(deck_with(tmp_path, body)) == expected


def test_moves_and_a_streams_later_frames_are_followed(tmp_path):
    moves = "[go](?w.n=1) and [on](?w.on=1)"
    deck = deck_with(tmp_path / "moves", 'on and read(f"frames/{n}.csv")', text=moves)
    assert data_of(deck) == {"frames/0.csv", "frames/1.csv"}
    deck = deck_with(tmp_path / "stream", 'yield []; read(f"{city}.csv")', ending="yield")
    assert data_of(deck) == {"a.csv", "b.csv"}


def test_another_widgets_cache_hides_no_file(tmp_path):
    other = (
        "from pizarra import widget\nfrom w import read\n@widget\ndef v(): read('a.csv'); return []"
    )
    files = {"widgets/v.py": other}
    deck = deck_with(tmp_path, 'read("a.csv")', text="---\n```widget v\n```", files=files)
    assert [set(each.data) for each in read_deck(deck).pages[0].widgets.values()] == [{"a.csv"}] * 2


def test_a_database_is_seen(tmp_path):
    deck = deck_with(tmp_path, 'import sqlite3; sqlite3.connect("t.db").close()')
    with closing(sqlite3.connect(deck / "widgets/t.db")) as database:
        database.execute("create table t (x)")
    assert data_of(deck) == {"t.db"}


@pytest.mark.parametrize("declared", ['["frames/*"]', '"frames"', r'[r".\frames\*.csv"]'])
def test_declared_files_are_published_too(tmp_path, declared):
    deck = deck_with(tmp_path, "pass", f"data={declared}")
    assert data_of(deck) == {"frames/0.csv", "frames/1.csv", "frames/2.csv"}


@pytest.mark.parametrize(
    ("body", "declared", "error"),
    [
        ('open("../outside.csv")', "", "w.py:10: The browser will not have '../outside.csv'"),
        ('on and open("../outside.csv")', "", "w.py:10: The browser will not have"),
        ('open("frames/.hidden.csv")', "", "w.py:10: The browser will not have"),
        ('np.loadtxt(Path(__file__).parents[2] / "far.csv")', "", "w.py:10: The browser will"),
        ("pass", 'data=["../*.csv"]', "w.py:9: data= names '../*.csv', which matches no file"),
        ("pass", 'data=["nothing/*"]', "w.py:9: data= names"),
    ],
)
def test_a_file_that_cannot_be_published_is_refused_at_its_line(tmp_path, body, declared, error):
    (tmp_path / "far.csv").write_text("1")
    with pytest.raises(BuildError, match=re.escape(error)):
        read_deck(deck_with(tmp_path / "deck", body, declared, files={"outside.csv": "1"}))


def test_no_link_out_of_the_folder_is_followed(tmp_path):
    write_deck(tmp_path, {"private/marks.csv": "1"})
    deck = deck_with(tmp_path / "deck", "pass", 'data=["frames/**/*.csv"]')
    (deck / "widgets/frames/folder").symlink_to(tmp_path / "private")
    (deck / "widgets/frames/file.csv").symlink_to(tmp_path / "private/marks.csv")
    assert data_of(deck) == {"frames/0.csv", "frames/1.csv", "frames/2.csv"}
    with pytest.raises(BuildError, match="The browser will not have"):
        read_deck(deck_with(deck, 'open("frames/file.csv")'))


@pytest.mark.parametrize(
    ("body", "declared"), [('on and open("año.csv")', ""), ("0", "data='año*'")]
)
def test_a_name_is_published_as_the_code_spells_it_and_not_as_macos_does(tmp_path, body, declared):
    on_disk = {normalize("NFD", "widgets/año.csv"): "1"}
    assert data_of(deck_with(tmp_path, body, declared, files=on_disk)) == {"año.csv"}


NOTES = [
    "Note: SECRET [key](key.txt)",
    "::: notes\nSECRET [key](key.txt)\n:::",
    '<aside class="notes">\n\n## SECRET\n\n[key](key.txt)\n\n</aside>',
    "<aside class='wide notes'>SECRET <a href='key.txt'>key</a></aside>",
]


def leaks(site):
    return sorted(path for path, content in site.items() if b"SECRET" in content)


@pytest.mark.parametrize("note", NOTES)
def test_notes_and_their_files_stay_out_unless_they_are_public(tmp_path, note):
    files = {"slides/a.md": f"Shown\n\n{note}\n\n---\n\n{note}", "slides/key.txt": "SECRET"}
    deck = write_deck(tmp_path, files)
    site, preview = build_site(deck), build_site(deck, preview=True)
    assert leaks(site) == []
    # A link or a QR code from the preview counts the same slides.
    assert [each["a/index.html"].count(b"<section") for each in (site, preview)] == [2, 2]
    public = build_site(write_deck(deck, {"slides/deck.yaml": "notes: public"}))
    assert {"a/index.html", "a/key.txt"} <= set(leaks(preview)) & set(leaks(public))


def test_drafts_asides_and_backups_are_not_published(tmp_path):
    unpublished = ["_old.md", "_parts/b.md", "README.md", "en/Readme.md", "a.md~", "a.bak.md"]
    unpublished += ["#a.md#", "a (conflicted copy 2026-01-02).md", "../static/deck.css~"]
    unpublished += ["../static/a.css.bak", "../static/a.css.orig", "../static/Thumbs.db"]
    files = {f"slides/{name}": "# SECRET" for name in unpublished} | {
        "slides/a.md": "---\ndraft: false\n---\n# A",
        "slides/exam.md": "---\ndraft: True\n---\n# SECRET\n\n```widget exam\n```\n![](x.svg)",
        "slides/x.svg": "SECRET",
        "widgets/exam.py": "from pizarra import widget\n@widget\ndef exam(): return []  # SECRET",
    }
    deck = write_deck(tmp_path, files)
    assert leaks(build_site(deck)) == []
    preview = build_site(deck, preview=True)
    assert [p for p in preview if p.endswith("/index.html")] == ["a/index.html", "exam/index.html"]
    marked = [path for path, content in preview.items() if b">Draft<" in content]
    assert sorted(marked) == ["exam/index.html", "index.html"]

    # A draft need not build yet.
    build_site(write_deck(deck, {"slides/exam.md": "---\ndraft: yes\n---\n```widget no\n```"}))
    for link in ("exam.md", "_old.md", "../exam/"):
        with pytest.raises(BuildError, match=r"a\.md:2: This links to .* not published"):
            build_site(write_deck(deck, {"slides/a.md": f"# A\n[next]({link})"}))


def test_only_the_preview_knows_the_published_address(tmp_path):
    files = {
        "slides/deck.yaml": "url: https://example.org/deck",
        "slides/es/día 1.md": "# A",
        "slides/b.md": "---\ndraft: true\n---\n# B",
    }
    deck = write_deck(tmp_path, files)

    def published(page, preview):
        html = build_site(deck, preview=preview)[f"{page}/index.html"].decode()
        return json.loads(re.search(r'"published": ("[^"]*")', html)[1])

    assert published("es/día 1", True) == "https://example.org/deck/es/d%C3%ADa%201/"
    assert published("es/día 1", False) == published("b", True) == ""


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("en:\n  title: A\nnotes: yes", "3: Write 'notes: public'"),
        ("url: javascript:alert(1)", "1: Give the site's whole address"),
        ("note: public", "1: The keys here are"),
        ("en: &a\n  title: *a", "1: The keys here are"),
        ("en: " + "[" * 9000, "1: The file is not valid YAML"),
        ("en: " + "[" * 900_000, "1: The file is over 10,000 characters"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_in_the_decks_settings_has_its_line(tmp_path, text, error):
    with pytest.raises(BuildError, match=re.escape(f"deck.yaml:{error}")):
        read_deck(write_deck(tmp_path, {"slides/a.md": "# A", "slides/deck.yaml": text}))
