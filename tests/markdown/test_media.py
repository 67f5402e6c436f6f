"""Pictures, films and frames from other hosts. The only host here is on loopback."""

import re
from importlib.metadata import version

import pytest

from pizarra.builder.markdown.media import remote
from tests.support.host import SIGN_IN, Answer, Host
from tests.support.markup import attributes_of

PNG = b"\x89PNG\r\n\x1a\n...."
SVG = b'<?xml version="1.0"?>\n<!-- a -->\n<svg xmlns="http://www.w3.org/2000/svg">%s</svg>'


@pytest.fixture(scope="module")
def host():
    served = Host({"a.png": PNG, "é b": PNG, "a.svg": SVG % b"", "big.png": PNG + bytes(10**6)})
    served.files |= {"run.svg": SVG % b"<script>1</script>", "load.svg": SVG % b"<g\nonload='1'/>"}
    served.stalled = ["slow"]
    special = {"in.png": SIGN_IN, "moved": Answer(b"", status=302, location="a.png")}
    special["busy.png"] = Answer(b"", status=429)
    served.meddle = special.get
    yield served
    served.stop()


@pytest.mark.parametrize(
    ("text", "suffix"),
    [
        ("![a](HOSTa.png?raw=true)", ".png"),
        ("![a](HOSTé b)", ".png"),
        ("![a](HOSTmoved)", ".png"),
        ("![a][b]\n\n[b]: HOSTa.svg", ".svg"),
        ('<img src="HOSTa.png">', ".png"),
        ('<p style="background: url(HOSTa.png)">a</p>', ".png"),
    ],
)
def test_a_remote_picture_is_saved_once_and_published(deck, host, text, suffix):
    first = deck.lecture(text.replace("HOST", host.url))
    asked = len(host.requests)
    lecture = deck.lecture(text.replace("HOST", host.url))
    [(name, path)] = lecture.files.items()
    assert (len(host.requests), lecture.files) == (asked, first.files)
    assert path.read_bytes() == host.files[f"a{suffix}"]
    assert name.endswith(suffix)
    assert name in lecture.slides[0].body
    assert "127.0.0.1" not in lecture.slides[0].body


@pytest.mark.parametrize("name", ["run.svg", "load.svg"])
def test_a_strangers_script_gets_no_address_on_the_site(deck, host, name):
    lecture = deck.lecture(f"![a]({host.url}{name})")
    assert lecture.files == {}
    assert 'src="data:image/svg+xml;base64,' in lecture.slides[0].body


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("gone.png", "answered 404"),
        ("busy.png", "put your site's url in slides/deck.yaml"),
        ("in.png", "it is a page"),
        ("big.png", "over the limit of 1 MB"),
        ("slow.png", "more than 0.3 seconds"),
    ],
)
def test_a_picture_that_cannot_be_saved(deck, host, monkeypatch, name, cause):
    monkeypatch.setattr(remote, "MEGABYTES", 1)
    monkeypatch.setattr(remote, "SECONDS", 0.3 if "slow" in name else 20)
    [(line, message)] = deck.problems(f"a\n\n![]({host.url}{name})")
    assert line == 3
    assert cause in message
    assert not list(deck.root.glob(".pizarra-cache/*/*"))


@pytest.mark.parametrize(
    ("url", "contact"),
    [
        ("", ""),
        ("https://example.org/deck/", " (+https://example.org/deck/)"),
        ("https://me:secret@example.org/año", " (+https://example.org/a%C3%B1o)"),
    ],
)
def test_a_pictures_host_is_told_the_decks_address(deck, host, url, contact):
    (deck.root / "slides").mkdir(parents=True)
    (deck.root / "slides/deck.yaml").write_text(f"url: {url}", encoding="utf-8")
    deck.lecture(f"![a]({host.url}a.png)")
    assert host.agents[-1] == f"Pizarra/{version('pizarra')}{contact}"


def test_a_background_that_could_not_be_saved_is_tried_again(deck, host):
    text = f'## a {{background-image="{host.url}late.png"}}'
    assert "answered 404" in deck.warnings(text)[0][1]
    host.files["late.png"] = PNG
    assert deck.warnings(text) == []


YOUTUBE = "https://www.youtube-nocookie.com/embed/abcdefghijk?autoplay=1"


@pytest.mark.parametrize(
    ("text", "frame"),
    [
        ("{{< video https://www.youtube.com/watch?v=abcdefghijk >}}", YOUTUBE),
        (
            '{{< video https://youtu.be/abcdefghijk title="a <b>" start="9" >}}',
            f"{YOUTUBE}&start=9",
        ),
        ("![](https://youtu.be/abcdefghijk?t=1m5s)", f"{YOUTUBE}&start=65"),
        ('<iframe src="//www.youtube.com/embed/abcdefghijk" allowfullscreen></iframe>', YOUTUBE),
        ("![](https://vimeo.com/12)", "https://player.vimeo.com/video/12?autoplay=1&dnt=1"),
        ('<IFRAME data-src="https://example.org/?a&amp;b">\n</IFRAME>', "https://example.org/?a&b"),
    ],
)
def test_a_hosted_film_or_page_is_a_link_until_clicked(deck, text, frame):
    markup = deck.html(text)
    assert attributes_of(re.search("<a .*?>", markup)[0])["data-frame"] == frame
    assert not re.search("(?i)src=|iframe|<b><", markup.replace("<b></b>", ""))


@pytest.mark.parametrize(
    "text",
    [
        "![a](https://example.org/a.mp4)",
        "{{< video https://example.org/a.mp4 >}}",
        '<video autoplay preload=auto><source src="https://example.org/a.mp4"></video>',
    ],
)
def test_a_remote_file_waits_to_be_played(deck, text):
    markup = deck.html(text)
    player = attributes_of(re.search("<video.*?>", markup)[0])
    assert (player["preload"], "controls" in player, "autoplay" in player) == ("none", True, False)
    assert 'src="https://example.org/a.mp4"' in markup


@pytest.mark.parametrize("text", ["![](a b.mp4)", '{{< video "a b.mp4" >}}'])
def test_a_film_of_the_deck_is_published(deck, text):
    path = deck.add("slides/a b.mp4")
    lecture = deck.lecture(text)
    assert lecture.files == {"a b.mp4": path}
    assert re.search(r'<video[^>]* src="a%20b.mp4"', lecture.slides[0].body)


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("![loss](plot.pdf)", "Export it as SVG"),
        ('<script src="https://example.org/a.js"></script>', "Save a copy"),
        ('<link rel="stylesheet" href="https://example.org/a.css">', "Save a copy"),
        ("<style>@import url('https://example.org/a?b=1;2'); p {}</style>", "Save a copy"),
        ("```mermaid\nmindmap\n  a\n```", "Use a flowchart"),
    ],
)
def test_what_cannot_be_shown_is_named_and_stops_nothing(deck, text, advice):
    lecture = deck.lecture(f"## a\n\n{text}")
    [warning] = lecture.warnings
    assert (warning.line, lecture.files) == (3, {})
    assert advice in warning.message
    assert "example.org" not in lecture.slides[0].body


def test_a_shortcode_in_code_is_code(deck):
    assert "video a.mp4" in deck.html("`{{< video a.mp4 >}}`")


@pytest.mark.parametrize("suffix", [".md", ".qmd", ".Rmd"])
def test_a_link_to_the_page_of_any_kind_of_lecture(deck, suffix):
    deck.add(f"slides/other{suffix}", "# b")
    assert 'href="../other/index.html"' in deck.html("[b](../other/)")
