import re

import pytest

from pizarra.builder import site
from pizarra.builder.deck import read_deck
from pizarra.builder.problems import BuildError
from pizarra.builder.site import build_site
from pizarra.builder.site.assets import Assets
from pizarra.builder.widgets import crew
from tests.support.decks import ROOT, listed, write_deck

DOUBLE = """
    from pizarra import Plot, Readout, Slider, line, widget

    @widget
    def double(n=Slider(0, 9, 2)):
        return [Plot(line([0, 1], [0, n])), Readout("twice", 2 * n + 0.5 + 0 // (7 - n))]
"""


def build(folder, files):
    return build_site(write_deck(folder, {"widgets/double.py": DOUBLE} | files))


def problems(folder, files):
    with pytest.raises(BuildError) as caught:
        build(folder, files)
    return [
        (p.path.relative_to(folder).as_posix(), p.line, p.message) for p in caught.value.problems
    ]


def test_the_page_is_whole_without_python(tmp_path):
    slides = "## A\n\n```widget double\nn: 4\n```\n\nTwice is `=double.twice`, $x^2$."
    html = build(tmp_path, {"slides/es/a.md": slides})["es/a/index.html"].decode()
    assert 'data-widget="double" data-state="still"' in html
    assert 'data-readout="twice" data-value="8.5"' in html
    assert '<span data-live="double.twice">8,50</span>' in html
    assert 'class="katex"' in html
    assert not re.search(r'(src|href)="(/|https?:)', html)


@pytest.mark.parametrize(
    ("block", "text", "line", "message"),
    [
        ("dobule", "", 3, "no widget named 'dobule'. Did you mean 'double'?"),
        ("double\nm: 1", "", 4, "has no control 'm'. Choose from: n."),
        ("double\nn: 11", "", 4, "11 is outside 0 to 9"),
        ("double\nhide: [nn]", "", 4, "Did you mean 'n'?"),
        ("double\ngoal: twise > 1", "", 4, "Did you mean 'twice'?"),
        ("double", "`=double.twise`", 6, "Did you mean 'twice'?"),
        ("double", "`=doble.twice`", 6, "Did you mean 'double'?"),
        ("double", "[go](?double.n=1.5)", 6, "not a whole number"),
    ],
)
def test_a_wrong_name_or_value_gets_its_line_and_a_suggestion(tmp_path, block, text, line, message):
    [found] = problems(tmp_path, {"slides/a.md": f"## A\n\n```widget {block}\n```\n\n{text}\n"})
    assert found[:2] == ("slides/a.md", line)
    assert message in found[2]


def test_all_of_a_decks_problems_are_told_together(tmp_path):
    found = problems(
        tmp_path,
        {
            "slides/a.md": "```widget double\nn: 7\n```\n\n---\n\n$\\frak{$\n",
            "slides/b.md": "![](missing.png)\n",
            "slides/deck.yaml": "en:\n  title: Tema 1: redes\n",
            "slides/es/c.md": "```widget double\n```",
            "widgets/lang/es/double.toml": '"a" = "b"\n"twice {n}" = "doble {m}"\n',
        },
    )
    assert [place[:2] for place in found] == [
        ("slides/a.md", 7),
        ("slides/b.md", 1),
        ("slides/deck.yaml", 2),
        ("widgets/double.py", 5),
        ("widgets/lang/es/double.toml", 2),
    ]
    assert "ZeroDivisionError" in found[3][2]


def test_a_stream_that_never_ends_is_refused(tmp_path):
    endless = (
        "from pizarra import widget\n@widget\ndef spin():\n    while True:\n        yield []\n"
    )
    [found] = problems(tmp_path, {"slides/a.md": "```widget spin\n```", "widgets/s.py": endless})
    assert "10,000 frames" in found[2]


def test_a_mark_must_drag_a_control_that_exists(tmp_path):
    code = DOUBLE.replace("line([0, 1], [0, n])", 'vrule(n, drags="m")').replace("line,", "vrule,")
    [found] = problems(
        tmp_path, {"slides/a.md": "```widget double\n```", "widgets/double.py": code}
    )
    assert "has no control 'm'" in found[2]


def test_titles_stay_text_and_names_may_hold_spaces_and_accents(tmp_path):
    slides = "---\ntitle: '</title><b> & \"c\" {{ 1 }}'\n---\n\n# A\n"
    site = build(tmp_path / "mi año", {"slides/tema 1/día #1.md": slides})
    for path in ("index.html", "tema 1/día #1/index.html"):
        assert "&lt;/title&gt;&lt;b&gt; &amp; &#34;c&#34; {{ 1 }}" in site[path].decode()
    assert 'href="tema%201/d%C3%ADa%20%231/index.html"' in site["index.html"].decode()


def test_the_index_lists_lectures_in_reading_order_with_their_translations(tmp_path):
    names = ["en/10-c", "en/2-b", "es/2-b", "es/3-solo"]
    html = build(tmp_path, {f"slides/{name}.md": "# T" for name in names})["index.html"].decode()
    assert re.findall(r'href="([^"]+)/index.html"', html) == [
        "en/2-b",
        "es/2-b",
        "en/10-c",
        "es/3-solo",
    ]


def test_a_decks_templates_and_styles_overlay_ours(tmp_path):
    site = build(
        tmp_path,
        {
            "slides/a.md": "# A",
            "static/deck.css": ":root { --gold: teal }",
            "static/css/bar.css": "/* mine */",
            "templates/lecture.html": (
                '{% extends "pizarra/lecture.html" %}'
                "{% block body %}{{ super() }}<footer>My school</footer>{% endblock %}"
            ),
        },
    )
    html = site["a/index.html"].decode()
    assert "<footer>My school</footer>" in html
    assert html.index("/deck.css") > html.index("/css/lecture.css")
    assert [text for path, text in site.items() if path.endswith("/bar.css")] == [b"/* mine */"]


def test_a_broken_template_gets_its_line(tmp_path):
    [found] = problems(tmp_path, {"slides/a.md": "# A", "templates/bar.html": "<p>\n{{ nope }}"})
    assert found[:2] == ("templates/bar.html", 2)


def test_a_language_without_words_gets_english_controls_and_its_own_numbers(tmp_path):
    html = build(tmp_path, {"slides/fr/a.md": "```widget double\n```"})["fr/a/index.html"].decode()
    assert '<html lang="fr" dir="ltr">' in html
    assert 'aria-label="Reset"' in html
    assert ">4,50<" in html


def test_only_what_the_deck_uses_is_published(tmp_path):
    unused = ["slides/draft.png", "slides/.a.md", "static/.env", "widgets/other.py", "notes.txt"]
    files = dict.fromkeys(unused, "SECRET = 1")
    site = build(tmp_path, {"slides/a.md": "```widget double\n```"} | files)
    assert not [path for path, content in site.items() if b"SECRET = 1" in content]
    assert [path for path in site if re.search(r"(^|/)\.", path)] == [".nojekyll"]


def test_a_static_file_linked_from_outside_is_refused(tmp_path):
    write_deck(tmp_path, {"secret.txt": "x", "deck/static/a.css": ""})
    (tmp_path / "deck/static/b.txt").symlink_to(tmp_path / "secret.txt")
    [found] = problems(tmp_path / "deck", {"slides/a.md": "# A"})
    assert "outside the deck" in found[2]


def test_a_lecture_lists_its_own_data_and_no_others(tmp_path):
    reads = DOUBLE.replace("double", "reads").replace("0.5", "len(open('rows.txt').read())")
    files = {f"slides/{name}.md": f"```widget {name}\n```" for name in ("double", "reads")}
    site = build(tmp_path, files | {"widgets/reads.py": reads, "widgets/rows.txt": "1"})
    assert [listed(site, lecture, ".txt") for lecture in ("double", "reads")] == [[], ["rows.txt"]]


def published(folder, files):
    site = build_site(write_deck(folder, {"slides/a.md": "## A"} | files))
    return {path.split("/", 2)[-1]: content for path, content in site.items()}


def test_styles_are_joined_unless_the_deck_replaces_one(tmp_path):
    copy = (ROOT / "static/css/bar.css").read_bytes()
    usual = published(tmp_path / "a", {"static/css/mine.css": "p {}", "static/css/bar.css": copy})
    assert b"@import" not in usual["css/lecture.css"]
    own = published(tmp_path / "b", {"static/css/bar.css": "/* mine */"})
    assert own["css/bar.css"] == b"/* mine */"
    assert b'bar.css";' in own["css/lecture.css"]


def test_a_decks_scripts_are_published_and_our_sources_are_not(tmp_path):
    site = published(tmp_path, {"static/js/shared.js": "mine", "static/js/controls/x.js": "mine"})
    assert {path: text for path, text in site.items() if path.startswith("js/")} == {
        "js/shared.js": b"mine",
        "js/controls/x.js": b"mine",
    }


@pytest.mark.parametrize(
    ("file", "text", "line"),
    [
        ("static/js/widget/mount.js", "", None),
        ("templates/bar.html", "<p>\n{{ static('js/main.js') }}", 2),
    ],
)
def test_a_deck_that_replaces_or_loads_a_script_of_ours_is_told(tmp_path, file, text, line):
    [found] = problems(tmp_path, {"slides/a.md": "# A", file: text})
    assert found[:2] == (file, line)
    assert "static/deck.js" in found[2]


def test_the_fallback_runtime_is_not_saved_offline(tmp_path):
    deck = read_deck(
        write_deck(tmp_path, {"widgets/double.py": DOUBLE, "slides/a.md": "```widget double\n```"})
    )
    assets = Assets(deck)
    assets.files[f"{assets.runtime}/plain/big.wasm"] = b""
    needed = assets.needed_by(deck.pages[0])
    assert f"{assets.runtime}/pyodide.js" in needed
    assert not [path for path in needed if "/plain/" in path]


def test_helpers_draw_the_same_site_and_find_the_same_problems(tmp_path, monkeypatch):
    copies = {f"widgets/w{k}.py": DOUBLE.replace("def double", f"def w{k}") for k in range(6)}
    slides = [f"```widget w{k}\nn: {k}\n```" for k in range(6)]
    files = copies | {"slides/a.md": "\n\n---\n\n".join(slides)}
    failing = files | {"slides/b.md": "```widget w0\nn: 7\n```", "slides/c.md": slides[1]}

    def outcome(folder, cores):
        monkeypatch.setattr(crew.os, "cpu_count", lambda: cores)
        return build(folder / "deck", files), problems(folder / "deck", failing)

    monkeypatch.setattr(crew, "PATIENCE", 0)
    assert outcome(tmp_path / "alone", 1) == outcome(tmp_path / "helped", 3)


def test_a_preview_that_keeps_pages_is_the_same_as_a_new_one(tmp_path, monkeypatch):
    base = '{% extends "pizarra/base.html" %}{% block body %}BODY{% endblock %}'
    titles = base.replace("BODY", "{{ deck.pages | map(attribute='lecture.title') | join }}")
    for files in [
        {"slides/en/a.md": "# A\n\n```widget double\n```", "widgets/double.py": DOUBLE},
        {"slides/en/a.md": "# A\n\nWords.\n\n```widget double\n```"},
        {"slides/es/a.md": "# Una\n\n```widget double\n```"},
        {"widgets/double.py": DOUBLE.replace("0.5", "0.25")},
        {"widgets/lang/es/double.toml": '"n" = "ene"'},
        {"slides/deck.yaml": "url: https://example.org/"},
        {"static/deck.css": "p { color: red }"},
        {"templates/speaker.html": base},
        {"templates/speaker.html": titles},
        {"slides/es/a.md": "# Otra"},
    ]:
        kept = build_site(write_deck(tmp_path, files), preview=True)
        monkeypatch.setattr(site, "_previewed", {})
        assert kept == build_site(tmp_path, preview=True), files
