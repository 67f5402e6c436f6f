"""A word is planted in every kind of private place, and no published byte may hold it."""

import random
from textwrap import indent

import pytest

from pizarra.builder.markdown import read_lecture
from pizarra.builder.site import build_site
from tests.support.decks import write_deck

# What may be said in a private place. Each tries to get something out of it.
SECRETS = [
    "SECRET",
    "![](SECRET.svg) [a](SECRET.txt) <img src='SECRET.svg'>",
    "![bg](SECRET.svg)",
    "#### SECRET\n\ntext",
    "::: footer\nSECRET\n:::",
    "a^[SECRET] [@SECRET] $\\text{SECRET}$",
    "- a\n  - SECRET\n\n| SECRET |\n|---|",
    "::: quiz\nSECRET?\n\n- [x] a\n- [ ] b\n:::",
    "```{python}\nkey = 'SECRET'\n```",
    "```mermaid\ngraph LR\n  SECRET\n```",
    "{{< include _SECRET.md >}}",
    "<style>p { background: url(SECRET.svg) }</style>",
    "$$\\text{SECRET}$$ {#eq-SECRET}",
]
DIRECTIVES = ["<!-- backgroundImage: url(SECRET.svg) -->", "<!-- footer: SECRET -->"]

NOTES = ["notes", ".notes", "{.notes}", '{class="notes"}', "{class='a notes'}", "{ .small .notes }"]
NOTES += ["Notes", "small notes", "{.speaker-notes}", "{#a .notes}", "{class=“notes”}", "notas :::"]
HIDING = ['{visibility="hidden"}', "{visibility=hidden}", "{data-visibility='Hidden'}", "{.hidden}"]
HIDING += ["{visibility = “hidden”}", '{.smaller, visibility="hidden"}', "{.content-hidden}"]
HIDING += [
    '{.content-visible when-profile="teacher"}',
    '{.content-visible when-format="pdf"}',
    '{.content-visible when-meta="solutions"}',
    '{.content-hidden unless-meta="params.key"}',
    '{when-format="revealjs" .content-hidden}',
    '{style="display: none"}',
]
TAGS = ['aside class="notes"', "ASIDE CLASS=notes", "div class='wide notes'", "div hidden", "notes"]
TAGS += ['section data-visibility="hidden"', 'aside\n  class="notes" data-markdown']

BLOCKS = [
    *(f"::: {words}\n@\n:::" for words in NOTES + HIDING),
    *(f"<{tag}>\n\n@\n\n</{tag.split()[0]}>" for tag in TAGS),
    "\\note{\n@\n}",
]
COMMENTS = ["<!--\n@\n-->", "a <!-- @\n---\n--> b", "\\iffalse\n@\n\\fi", "{/*\n@\n*/}"]
COMMENTS += ["{% comment %}\n@\n{% endcomment %}", "\\begin{comment}\n@\n\\end{comment}"]
IN_WORDS = [
    *(f"a [SECRET]{words} b" for words in HIDING),
    *("a [SECRET]{.notes}", "SECRET {.notes}", "- a\n- SECRET {.hidden}", "SECRET\n{: .notes}"),
    *("<span class=notes>SECRET</span>", '<p class="notes">SECRET</p>', "a \\note{SECRET} b"),
    *("![SECRET](SECRET.svg){.hidden}", 'SECRET <!-- .element: class="notes" -->'),
    *(
        "[//]: # (SECRET)",
        "[comment]: <> (SECRET (a))",
        "a\n[comment]: SECRET words",
        '[a]: SECRET.txt "b"',
    ),
    *("$$\na % SECRET\n+ b\n$$", "$a <!-- SECRET --> + b$", "```math\n% SECRET\na\n```"),
    *("```{=html}\n<!-- SECRET -->\n<b>a</b>\n```", "<svg><!-- SECRET --></svg>"),
    *("<pre>a<!-- SECRET --></pre>", "<style>/* SECRET */</style>", "`<!-- SECRET -->`{=html}"),
    *("| a |\n|---|\n<!-- | SECRET | -->\n| b <!-- SECRET --> |", "![a <!-- SECRET -->](a.svg)"),
    *("a^[b <!-- SECRET -->]", "#### a <!-- SECRET -->", '<div data-notes="SECRET">a</div>'),
    *('::: {.callout-tip title="a <!-- SECRET -->"}\nb\n:::', "::: key <!-- SECRET -->\na\n:::"),
    *("```mermaid\ngraph LR\n  %% SECRET\n  a\n```", "```{=latex}\nSECRET\n```"),
    *("```notes\nSECRET\n```", "```{comment}\nSECRET\n```", "```{.python .hidden}\nSECRET\n```"),
    *("```{r echo=F}\nSECRET\n```", "```{ojs}\n//| echo: false\nSECRET\n```"),
    "```{mermaid}\n%%| include: false\ngraph LR\n  SECRET\n```",
    *(
        f"```{{python{header}}}\n{options}key = 'SECRET'  # SECRET\n```"
        for header, options in [
            (" setup, include=FALSE, fig.cap='a {b}'", ""),
            (", echo = F, fig.dim=c(1, 2)", ""),
            ("", "#| include: false\n"),
            ("", "# | echo: No\n"),
            ("", "#| echo=FALSE\n"),
            ("", "#| tags: [remove-cell]\n"),
            ("", "#| classes: hidden\n"),
        ]
    ),
]
SLIDES = [
    *(f"## SECRET {words}\n\n@" for words in HIDING),
    *(f"## a\n\n### SECRET {words}\n\n@\n\n### b" for words in HIDING[:3]),
    '## SECRET\n<!-- .slide: data-visibility="hidden" -->\n\n@',
    '## a {data-notes="SECRET"}',
    "## a\n<!-- .slide: data-notes='SECRET' -->",
    "<!-- _hide: true -->\n\n## SECRET\n\n@",
    "::: {.content-visible when-format=html}\n## SECRET {.hidden}\n:::\n\n@",
    "exclude: true\n\n## SECRET\n\n@",
    "hide: true\n---\n\n## SECRET\n\n@",
    "## a\n\n???\n\n@",
    "## a\n::: notes\n\\renewcommand{\\word}{SECRET}\n:::",
    "## a\n::: {.content-visible when-profile=a}\n$\\def\\word{SECRET}$\n:::",
    '## `SECRET`{visibility="hidden"}\n\n@',
    '## a\n<!-- .slide\ndata-visibility="hidden" -->\n\n@',
    "## a\n```{r, include=F}\nopts_chunk$set(a = f(1), echo = F)\ng()\n```\n```{r}\nSECRET\n```",
]
RESTS = [
    "## a\n\na | b\n-|-\nNote: SECRET | c\n\n@",
    "## a\n\n<!-- b --> Note:\n\n@",
    "## a\n\nNote: b\n\n@",
    "## a\n- b\nNOTES:\n@",
    "## a\n\n<b>b</b>\nnote:\n\n@",
]
PLACES = [
    lambda text: text,
    lambda text: f"- a\n\n{indent(text, '  ')}\n- b",
    lambda text: indent(text, "> ", lambda _: True),
    lambda text: f":::: columns\n::: column\n{text}\n:::\n::::",
    lambda text: f"<div>\n{text}\n</div>",
    lambda text: f"::: quiz\nSo:\n\n{text}\n\nWhich?\n\n- [x] a\n- [ ] b\n:::",
    lambda text: f"::: panel-tabset\n#### a\n\n{text}\n:::",
    lambda text: f"a[^n]\n\n[^n]: b\n\n{indent(text, '    ')}",
    lambda text: f"::: {{#fig-a}}\n![](a.svg)\n\nb\n\n{text}\n:::",
]
HEAD = """---
title: Shown <!-- SECRET -->
description: a <!-- SECRET -->
footer: a [SECRET]{{.notes}}
# SECRET
solutions: false
params: {{key: false}}
macros: {{word: a}}
bibliography: refs.bib
dialect: {}
---
"""
FILES = {
    "slides/a.svg": "a",
    "slides/SECRET.svg": "SECRET",
    "slides/SECRET.txt": "SECRET",
    "slides/_SECRET.md": "SECRET ![](SECRET.svg)",
    "slides/refs.bib": "@book{SECRET, title={SECRET}}",
}
DIALECTS = ["pizarra", "reveal", "quarto", "pandoc", "marp", "remark", "myst"]


def lectures(seed):
    """Each way to hide comes once, with a secret, a place and a dialect drawn for it."""
    chance = random.Random(seed)

    def said(among=SECRETS):
        return "\n\n".join(chance.sample(among, 3))

    def placed(text):
        for place in chance.sample(PLACES, chance.randrange(3)):
            text = place(text)
        return f"## a\n\n{text}"

    slides = [placed(way.replace("@", said(SECRETS + DIRECTIVES))) for way in BLOCKS]
    slides += [placed(way.replace("@", said())) for way in COMMENTS]
    slides += [*map(placed, IN_WORDS), *(way.replace("@", said()) for way in SLIDES + RESTS)]
    for slide in slides:
        is_rest = slide.startswith(tuple(way.partition("@")[0] for way in RESTS))
        head = HEAD.format(chance.choice(DIALECTS[:2] if is_rest else DIALECTS))
        yield f"{head}## First\n\nz\n\n---\n{slide}\n\n---\n\n## Last\n\nSHOWN $\\word$"


@pytest.mark.parametrize("seed", range(4))
def test_nothing_private_is_read_into_a_lecture(tmp_path, seed):
    write_deck(tmp_path, FILES)
    for text in lectures(seed):
        (path := tmp_path / "slides/a.md").write_text(text, encoding="utf-8")
        lecture, problems = read_lecture(path, tmp_path, notes=False, drafts=False)
        assert problems == [], text
        assert "SHOWN" in lecture.slides[-1].body, text
        kept = (lecture.title, lecture.description, lecture.slides, [*lecture.files])
        assert "SECRET" not in repr(kept), text


def test_no_published_byte_holds_it(tmp_path):
    live = "\n\n```{python}\n#| echo: true\n1 + 1\n```"
    files = {f"slides/{i}.md": text for i, text in enumerate(lectures(seed=100))}
    files |= {name: text + live for name, text in files.items() if "{python" in text}
    site = build_site(write_deck(tmp_path, FILES | files))
    assert sum(b"SHOWN" in content for content in site.values()) >= len(files)
    leaks = [name for name, content in site.items() if b"SECRET" in name.encode() + content]
    assert leaks == []


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        (
            "---\nformat: revealjs\n---\n## a\n# S {visibility=hidden}\n## b\n---\nx\n# c\n## d",
            "a c d",
        ),
        ("---\nslide-level: 3\n---\n### a\n## S {.hidden}\n### b\n## c\n### d", "a c d"),
        ("## a\n::: content-hidden\n---\n## b\n---\n:::\n---\n## c", "a c"),
        (
            "---\nformat: revealjs\n---\n::: {.content-visible when-format=html}\n## a\n## b\n:::",
            "a b",
        ),
        ("# a {visibility=hidden}\n---\n# b", "b"),
    ],
)
def test_a_hidden_section_takes_its_slides_and_no_others(deck, text, shown):
    assert [slide.title for slide in deck.lecture(text).slides] == shown.split()


@pytest.mark.parametrize(
    "head",
    [
        "<!-- to do -->\n\n---\ndraft: true\n---",
        "+++\ndraft = true\n+++",
        "---\npublished: false\n---",
        "---\nformat:\n  revealjs:\n    draft: true\n---",
    ],
)
def test_a_draft_however_it_is_marked(deck, head):
    assert deck.lecture(f"{head}\n# a").is_draft


@pytest.mark.parametrize(
    "text",
    [
        "## b {visibility=hiden}",
        "## b {visiblity=hidden}",
        '## b {visibility="hidden}',
        "## b {hidden}",
        '##b {visibility="hidden"}',
        "[b]{hidden}",
        "## b {.notes}",
        '# b {visibility="hidden"}\n---\n## c',
        "::: notes\nb",
        "::: ntoes\nb\n:::",
        ":: notes",
        "b ::: notes",
        '::: {when-profile="teacher"}\nb\n:::',
        '::: {.content-hiden when-format="html"}\nb\n:::',
        '::: {.content-visible when-day="1"}\nb\n:::',
        '::: {.content-hidden when-meta="unset"}\nb\n:::',
        '<aside class="notes">\nb',
        '<aside class="notes>b',
        '<!-- .slide: data-visibility="hidden -->',
        "<!-- b <!-- c --> d -->",
        "<!— b —>",
        "```{python include=maybe}\nb\n```",
        "```{python inclde=FALSE}\nb\n```",
        "```{python include=FALSE, a='}\nb\n```",
        "{{% note %}} b {{% /note %}}",
        ".notes[b]",
        "Speaker notes: b",
        "^ b",
        "%% a **b** %%",
        "<!--\n```mermaid\na --> b\n```\n-->",
        '+++ {"slideshow": {"slide_type": "skip"}}',
        '::: {.content-visible profile="teacher"}\nb\n:::',
        "::: instructor-notes\nb\n:::",
        '<aside role="note">b</aside>',
        "draft: true\n---",
        "b[^c]\n\n::: notes\n[^c]: d\n:::",
    ],
)
@pytest.mark.parametrize("dialect", ["pizarra", "marp"])
def test_what_may_be_meant_to_be_hidden_stops_the_build_at_its_line(deck, dialect, text):
    problems = deck.problems(f"---\ndialect: {dialect}\n---\n## a\n\n---\n{text}")
    assert [line for line, _ in problems][:1] == [7]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("```{python}\n#| include: false\n#| fig-cap: a: b\nc\n```", 3),
        ("```{python}\na = 1\n#| echo: false\n```", 3),
        ("::: key\nNote: a\n:::", 2),
        ("## a\nb\n\n<!-- .slide: data-visibility=hidden -->\n## c\nd", 4),
        ("{{< include _draft.md >}}", 1),
    ],
)
def test_and_so_do_these(deck, text, line):
    deck.add("slides/_draft.md", "---\ndraft: true\n---\na")
    assert [at for at, _ in deck.problems(text)] == [line]


@pytest.mark.parametrize(
    "text",
    [
        "::: note\nSHOWN\n:::",
        "The hidden layer's notes: SHOWN {a, hidden}",
        "> Note: SHOWN",
        "1. a\n2. ???\n3. SHOWN",
        "P = {# of heads}\n\nSHOWN {#}",
        "input: 784\nhidden: 128\n\nSHOWN",
        "- [m]: SHOWN\n- [n]: # of samples",
        "If a < b the visibility: poor. model.hidden[0], x %% 2 or x %% 3. SHOWN {hidden}",
        '<table><tr><td class="notes">SHOWN</td></tr></table>',
        '<p style="backface-visibility: hidden" data-when="a">SHOWN</p>',
        '<span style="display: none">$\\def\\a{\\text{SHOWN}}$</span> $\\a$',
        "`::: notes` and `<!-- SHOWN -->`",
        '<svg><g visibility="hidden" class="notes">SHOWN</g></svg>',
        "<p hidden id='a'>SHOWN</p><button onclick='a.hidden = false'>b</button>",
        "---\nformat: revealjs\n---\nNote: SHOWN",
        "---\nshow: {it: true}\n---\n[SHOWN]{.content-visible when-meta='show.it'}",
        "## a {visibility=uncounted}\nSHOWN",
    ],
)
def test_what_only_looks_private_is_shown(deck, text):
    assert "SHOWN" in deck.html(text)
