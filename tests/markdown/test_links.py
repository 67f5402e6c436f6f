import re
import unicodedata

import pytest

from pizarra.builder.markdown import read_lecture

TALK = "slides/es/talk.md"


@pytest.mark.parametrize(
    ("text", "file", "published", "address"),
    [
        ("![](img/a.png)", "slides/es/img/a.png", "img/a.png", "img/a.png"),
        ("![](.\\img\\a.png)", "slides/es/img/a.png", "img/a.png", "img/a.png"),
        ('![](a (1).png "t")', "slides/es/a (1).png", "a (1).png", "a%20%281%29.png"),
        ("![](<a b.png>)", "slides/es/a b.png", "a b.png", "a%20b.png"),
        ("![](a%20b.png)", "slides/es/a b.png", "a b.png", "a%20b.png"),
        ("![](a #2.png)", "slides/es/a #2.png", "a #2.png", "a%20%232.png"),
        ("![](ñ.png)", unicodedata.normalize("NFD", "slides/es/ñ.png"), "ñ.png", "%C3%B1.png"),
        ("![](../a.png)", "slides/a.png", "_deck/slides/a.png", "_deck/slides/a.png"),
        ("![](/img/a.png)", "img/a.png", "_deck/img/a.png", "_deck/img/a.png"),
        ("![a][Fig]\n---\n[fig]: a.png", "slides/es/a.png", "a.png", "a.png"),
        ("[a](a.pdf#page=2)", "slides/es/a.pdf", "a.pdf", "a.pdf#page=2"),
        ("<IMG width=9 SRC='a&amp;b.png'>", "slides/es/a&b.png", "a&b.png", "a%26b.png"),
        ("<video controls><source src=a.mp4></video>", "slides/es/a.mp4", "a.mp4", "a.mp4"),
        ('<img srcset="a.png 2x">', "slides/es/a.png", "a.png", "a.png 2x"),
        ('<svg><image href="a.png"/></svg>', "slides/es/a.png", "a.png", "a.png"),
    ],
)
def test_a_file_is_published_where_the_html_points(deck, text, file, published, address):
    path = deck.add(file)
    lecture = deck.lecture(text, TALK)
    assert lecture.files == {published: path}
    assert f'="{address}"' in lecture.slides[0].body


def test_a_file_named_in_css_is_published(deck):
    path = deck.add("slides/a.png")
    assert deck.lecture("<p style=\"background: url('a.png')\">a</p>").files == {"a.png": path}


def test_a_linked_file_cannot_replace_the_page(deck):
    deck.add("slides/index.html")
    assert list(deck.lecture("[a](index.html)").files) == ["_deck/slides/index.html"]


@pytest.mark.parametrize(
    ("link", "address"),
    [
        ("dos b.md?w.a=1#/3", "../dos%20b/index.html?w.a=1#/3"),
        ("../en/two.md", "../../en/two/index.html"),
        ("tres.qmd", "../tres/index.html"),
        ("../tres/", "../tres/index.html"),
        ("../top.md#/1", "../../top/index.html#/1"),
        ("../../en/two/", "../../en/two/index.html"),
        ("../../index.html", "../../index.html"),
        ("#/2", "#/2"),
        ("https://example.org/a_(b)?c=$1&copy=$2", "https://example.org/a_(b)?c=$1&amp;copy=$2"),
        ("www.example.org", "https://www.example.org"),
    ],
)
def test_links_that_publish_nothing(deck, link, address):
    for name in ("es/dos b.md", "es/tres.qmd", "en/two.md", "top.md"):
        deck.add(f"slides/{name}")
    lecture = deck.lecture(f"[a]({link})", TALK)
    assert re.findall('href="(.*?)"', lecture.slides[0].body) == [address]
    assert lecture.files == {}


def test_an_image_takes_a_size_and_a_plain_description(deck):
    deck.add("slides/a.png")
    assert deck.html('![$x$ "<"](a.png) {width=50%}') == (
        '<p><img alt="x &quot;&lt;&quot;" src="a.png" style="width: 50%;"></p>'
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("![](img/Red.png)", "Write 'red.png' for 'Red.png'"),
        ("![](IMG/red.png)", "Write 'img' for 'IMG'"),
        ("![](img/red.jpg)", "Did you mean 'red.png'"),
        ("[a](talks.md)", "Did you mean 'talk.md'"),
        ("![](img)", "is a folder"),
        ("![]()", "no address"),
        ("![](../../secret.png)", "outside the deck"),
        ("![](%2e%2e/%2e%2e/secret.png)", "outside the deck"),
        ("![](out.png)", "outside the deck"),
        ("![](up/secret.png)", "outside the deck"),
        ("[a](../.env)", "dot-file"),
        ("![](hidden.png)", "dot-file"),
        ("![](loop.png)", "leads nowhere"),
        ("![](C:\\Users\\a.png)", "on this computer"),
        ("![](ftp://127.0.0.1/a.png)", "cannot be shown"),
    ],
)
def test_a_file_that_cannot_be_published(deck, text, cause):
    deck.add("slides/img/red.png")
    slides = deck.root / "slides"
    (slides / "out.png").symlink_to(deck.add("../secret.png"))
    (slides / "up").symlink_to(deck.root.parent)
    (slides / "hidden.png").symlink_to(deck.add(".env"))
    (slides / "loop.png").symlink_to("loop.png")
    lecture, [problem] = deck.read(f"a\nb {text}")
    assert problem.line == 2
    assert cause in problem.message
    assert lecture.files == {}


def test_a_reference_is_reported_where_it_is_defined(deck):
    [(line, _)] = deck.problems("![a][b]\n---\nc\n\n[b]: no.png")
    assert line == 5


def test_a_lecture_from_outside_the_deck_is_not_read(deck):
    link = deck.add("slides/a.md").with_name("b.md")
    link.symlink_to(deck.add("../diary.md", "secret"))
    lecture, [problem] = read_lecture(link, deck.root)
    assert lecture.slides == []
    assert "outside the deck" in problem.message
