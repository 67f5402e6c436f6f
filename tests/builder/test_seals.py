import hashlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pizarra.builder.site.offline import digest, sealed


@settings(derandomize=True, max_examples=50)
@given(st.lists(st.text(st.characters(min_codepoint=32, codec="utf-8"))))
def test_line_ends_count_only_in_a_binary_file(lines):
    unix, windows = (end.join([*lines, ""]).encode() for end in ("\n", "\r\n"))
    assert digest(windows) == f"{len(unix)}-{hashlib.sha256(unix).hexdigest()[:16]}"
    assert digest(b"\0\r\n" + unix) != digest(b"\0\n" + unix)


@pytest.mark.parametrize(
    "html", [b"<!doctype html><HEAD id=a></HEAD><body>Hi</body>", b"<!DOCTYPE html><header>Hi"]
)
def test_any_template_is_sealed_at_both_ends(html):
    page = sealed("a/index.html", html, {})
    before, after = page.split(b"Hi")
    assert before.lower().startswith(b"<!doctype html>")
    assert before.count(b"pizarra:page:a/index.html:") == 1
    assert after.count(b"pizarra:page:a/index.html:") == 1


def test_a_new_picture_is_a_new_version():
    assert len({sealed("a.html", b"<p>", {"pic.png": pic}) for pic in (b"1", b"2", b"1")}) == 2
