"""A reader's work, exported to a file and imported elsewhere."""

import json
import random

import pytest
from playwright.sync_api import expect

from tests.support.host import PREFIX

SOURCE = """\
from pizarra import Readout, widget

@widget
def w():
    return [Readout("y", {})]
"""
DECK = {"slides/a.md": "```widget w\n```", "widgets/w.py": SOURCE.format(1)}
EDIT = "edit:_deck/w.py"


def store(page, entries=None):
    """What the site's store holds, after `entries` have replaced it."""
    return page.evaluate(
        """([prefix, entries]) => {
            if (entries) localStorage.clear();
            for (const key in entries) localStorage[prefix + key] = entries[key];
            const own = Object.entries(localStorage).filter(([key]) => key.startsWith(prefix));
            return Object.fromEntries(own.map(([key, text]) => [key.slice(prefix.length), text]));
        }""",
        [f"pizarra:{PREFIX}:", entries],
    )


def work_file(entries, version=1):
    return json.dumps({"format": "pizarra-work", "version": version, "entries": entries}).encode()


def choose(page, content):
    """Imports a file, and returns what the page says of it."""
    outcome = page.locator(".transfer p")
    outcome.evaluate("p => p.replaceChildren()")
    file = {"name": "<b>mine.json", "mimeType": "application/json", "buffer": content}
    page.locator(".transfer input").set_input_files(file)
    expect(outcome).not_to_be_empty()
    return outcome.text_content()


@pytest.fixture
def host(publish):
    return publish(DECK)


def test_work_travels_to_another_device_and_runs_only_when_asked(visit, host):
    page = visit(host, "").page
    page.get_by_role("button", name="Export my work").click()
    expect(page.get_by_text("There is no work to export yet.")).to_be_visible()
    store(page, {EDIT: SOURCE.format(2), "answer:q1": "ñ"})
    with page.expect_download() as download:
        page.get_by_role("button", name="Export my work").click()
    exported = download.value.path().read_bytes()
    assert PREFIX.encode() not in exported

    other = visit(host, "a/")
    widget = other.widget("w").wait()
    widget.element.locator("[data-action=code]").click()
    with other.page.expect_file_chooser() as chooser:
        other.page.get_by_role("button", name="Import work").click()
    chooser.value.set_files(download.value.path())
    expect(other.page.locator(".cm-content")).to_contain_text('"y", 2')
    assert EDIT not in store(other.page)
    assert store(other.page)["answer:q1"] == "ñ"
    assert widget.wait().readouts() == {"y": 1}
    other.page.get_by_role("button", name="Run").click()
    expect(widget.element.locator("[data-readout]")).to_have_attribute("data-value", "2")

    assert "both versions" in choose(other.page, work_file({EDIT: SOURCE.format(3)}))
    assert widget.wait().readouts() == {"y": 2}
    other.page.get_by_role("button", name="Kept").click()
    other.page.get_by_role("button", name="Use this version").click()
    expect(widget.element.locator("[data-readout]")).to_have_attribute("data-value", "3")


def test_an_import_loses_nothing_runs_nothing_and_can_be_repeated(visit, host):
    page, chance = visit(host, "").page, random.Random(0)

    def some_work():
        keys = ["edit:a.py", "draft:a.py", "edit:b.py", "draft:b.py", "answer:1", "other:answer:1"]
        entries = {key: f"<{key[-4:]}{chance.randrange(3)}>" for key in chance.sample(keys, 3)}
        name, version = str(chance.random()), {"edit": f"<a.py{chance.randrange(5)}>"}
        kept = {"id": name, "when": 1, "why": "restore", "files": {"a.py": version}}
        return entries | {f"kept:{name}": json.dumps(kept)}, [*entries.values(), version["edit"]]

    for _ in range(12):
        (mine, _), (theirs, texts) = some_work(), some_work()
        store(page, mine)
        choose(page, work_file(theirs))
        after = store(page)
        assert mine.items() <= after.items()
        assert all(text in "".join(after.values()) for text in texts)
        assert not any(key.startswith("edit:") for key in after.keys() - mine.keys())
        assert "already here" in choose(page, b"\xef\xbb\xbf" + work_file(theirs))
        assert store(page) == after


def test_a_wrong_file_is_named_and_changes_nothing(visit, host):
    page = visit(host, "").page
    before = store(page, {EDIT: "mine"})
    for content, words in [
        (b"", "<b>mine.json is not a file made by"),
        (b"\x89PNG\0", "is not a file made by"),
        (b"null", "is not a file made by"),
        (work_file({EDIT: "theirs"})[:-9], "is damaged"),
        (work_file({EDIT: 3}), "is damaged"),
        (work_file(None), "is damaged"),
        (work_file({}, version=2), "newer version"),
        (work_file({"a": "1", "edit:big.py": "x" * 6_000_000}), "storage is full"),
        (b" " * 20_000_001, "too large"),
    ]:
        assert words in choose(page, content)
        assert store(page) == before
    odd = {"edit:b.py": "b", "origin:b.py": '{"widgets": 3}', "kept:1": '{"files": {"c": 5}}'}
    choose(page, work_file(odd))
    assert store(page) == before | {"draft:b.py": "b", "origin:b.py": '{"widgets":[]}'}
