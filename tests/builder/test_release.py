"""A lecture is out of the site until its date."""

from datetime import UTC, date, datetime, timedelta, timezone

import pytest
from click.testing import CliRunner

from pizarra.builder.commands import pizarra
from pizarra.builder.deck import read_deck
from pizarra.builder.markdown import dates
from pizarra.builder.problems import BuildError
from pizarra.builder.site import build_site, render_site
from tests.support.decks import write_deck
from tests.support.jupyter import ipynb, prose

TOMORROW = date.today() + timedelta(days=2)  # even if midnight passes meanwhile


def deck_with(folder, matter):
    later = f"---\n{matter}\n---\n## SECRET\n\n[Data](b.csv)"
    files = {"slides/a.md": "## Open", "slides/b.md": later, "slides/b.csv": "SECRET"}
    return write_deck(folder, files)


def has_secret(site):
    return any(b"SECRET" in body for body in site.values() if isinstance(body, bytes))


def in_hours(hours, zone):
    return (datetime.now(UTC) + timedelta(hours=hours)).astimezone(timezone(timedelta(hours=zone)))


@pytest.mark.parametrize(
    ("matter", "is_published"),
    [
        (f"release: {TOMORROW}", False),
        (f'Release: "{TOMORROW}T09:00Z"', False),
        (f"release: {in_hours(1, -11)}", False),
        (f"release: {in_hours(-1, 13)}", True),
        (f"release: {date.today()}", True),
        ("release: 2020-01-01\ndraft: true", False),
        (f"date: {TOMORROW}\npublish-date: 2020-01-01\ncourse: Physics 1 2099", True),
    ],
    ids=["day", "spelling", "west", "east", "today", "draft", "others"],
)
def test_the_date_decides(tmp_path, matter, is_published):
    site = build_site(deck_with(tmp_path, matter))
    assert ("b/index.html" in site, has_secret(site)) == (is_published, is_published)


@pytest.mark.parametrize(
    "matter",
    [
        "release: 01/03/2099",
        "release: 2099-02-30",
        "release:",
        "relaese: 2099-03-01",
        "publish-date: 2099-03-01",
        "published: 2099-3-1 9:00",
        "available_from: 1st March 2099",
        "opens: 31.12.2099",
    ],
)
def test_a_near_miss_stops_the_build_at_its_line(tmp_path, matter):
    with pytest.raises(BuildError, match=r"b\.md:2: .*release"):
        build_site(deck_with(tmp_path, matter))


def test_other_places_for_a_date_are_no_way_round(tmp_path):
    held = {"slides/b.ipynb": ipynb(prose("SECRET"), release="2099-03-01"), "slides/a.md": "## A"}
    held["slides/c.md"] = "+++\nrelease = 2099-03-01\n+++\n## SECRET"
    assert not has_secret(build_site(write_deck(tmp_path, held)))
    for name, text in {
        "b.ipynb": ipynb(prose("SECRET"), publishDate="2099-03-01"),
        "c.md": "+++\npublishDate = 2099-03-01\n+++\n## SECRET",
        "a.md": "{{< include c.md >}}",
    }.items():
        with pytest.raises(BuildError):
            build_site(write_deck(tmp_path, held | {f"slides/{name}": text}))


def test_it_is_marked_and_named_and_then_appears_with_no_edit(tmp_path, monkeypatch):
    deck = deck_with(tmp_path, "release: 2099-03-01")
    preview = render_site(read_deck(deck, preview=True), preview=True)
    assert all(b">From 2099-03-01<" in preview[page] for page in ("index.html", "b/index.html"))
    said = CliRunner().invoke(pizarra, ["build", str(deck)]).output
    assert "slides/b.md is left out until 2099-03-01." in said

    class Later(datetime):
        now = classmethod(lambda _, zone=None: datetime(2099, 3, 2, tzinfo=zone))

    monkeypatch.setattr(dates, "datetime", Later)
    assert "b/index.html" in build_site(deck)
