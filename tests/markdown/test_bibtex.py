"""BibTeX as reference managers and publishers export it."""

import pytest

from pizarra.builder.markdown.readers.bibtex import read_works


def works(text):
    return {work.key: work for work in read_works(text.encode())}


def work(fields):
    [only] = read_works(f"@article{{a, {fields}}}".encode())
    assert only.faults == ()
    return only


@pytest.mark.parametrize(
    ("export", "entry"),
    [
        (
            " @article{Ruiz_2021, title={Tides &amp; <i>Mytilus</i> in <scp>NW</scp> Spain}, "
            "volume={5}, url={http://dx.doi.org/10.1/x_y}, DOI={10.1/x_y}, number={2}, "
            "journal={Seas &amp;amp; Shores}, publisher={P}, author={Ruiz, Íñigo and Li, Xiao-Mei},"
            " year={2021}, month=Sept, pages={1–9} }",
            "Ruiz, Í. &amp; Li, X.-M. (2021). Tides &amp; <i>Mytilus</i> in NW Spain. "
            '<i>Seas &amp; Shores</i>, 5(2), 1–9. <a href="https://doi.org/10.1/x_y">'
            "doi.org/10.1/x_y</a>",
        ),
        (
            r"""@book{ruiz_tides_2021,
	title = {Tides of {Galicia}},
	url = {https://example.org/a{\_}b?c=1%202},
	abstract = {Up by 5
% in a year},
	publisher = {Faro},
	author = {Ruiz, Ana},
	month = jun,
	year = {2021},
	annote = {One},
	annote = {Two, from a@example.org},
	file = {PDF:C\:\\Users\\a\\Tides.pdf:application/pdf},
}""",
            "Ruiz, A. (2021). <i>Tides of Galicia</i>. Faro. "
            '<a href="https://example.org/a_b?c=1%202">example.org/a_b?c=1%202</a>',
        ),
        (
            """@Article(a, % biber allows this
  Author = {family=Berg, given=Anna, prefix=van den, useprefix=true},
  % title = {Old},
  Title = "Tides", subtitle = {Why?}, journaltitle = {Seas}, date = {2019-04-02/2020},
  pages = {3-4}, eprint = {1904.00001}, eprinttype = {arXiv})""",
            "van den Berg, A. (2019). Tides: Why? <i>Seas</i>, 3–4. "
            '<a href="https://arxiv.org/abs/1904.00001">arxiv.org/abs/1904.00001</a>',
        ),
        (
            '@inproceedings{a, author={Ana Ruiz}, title={Tides},crossref={Conf}}\n@STRING{S="Sea"}'
            '\n@proceedings{conf, title = s # " Days", year=1999, editor={B. Li}, doi={10.1/b}}',
            "Ruiz, A. (1999). Tides. <i>Sea Days</i>.",
        ),
    ],
    ids=["crossref", "zotero", "biblatex", "inherited"],
)
def test_an_export(export, entry):
    first = read_works(export.encode())[0]
    assert (first.entry, first.faults) == (entry, ())


@pytest.mark.parametrize(
    ("tex", "markup"),
    [
        (r"{\textless}i{\textgreater}E. coli{\textless}/i{\textgreater} K", "<i>E. coli</i> K"),
        (r"$\less$i$\greater$a$\less$/i$\greater$ {\&}amp$\mathsemicolon$ b", "<i>a</i> &amp; b"),
        (r"\emph{In vivo} {CO}\textsubscript{2}", "<i>In vivo</i> CO<sub>2</sub>"),
        (r"$\alpha$-decay of $^{14}$C, H$_2$O", "α-decay of <sup>14</sup>C, H<sub>2</sub>O"),
        ("<mml:math><mml:mi>x</mml:mi></mml:math> in H<sub>2</sub>", "x in H<sub>2</sub>"),
        ("A $100 C# snake_case, 5% R&D --- x", "A $100 C# snake_case, 5% R&amp;D — x"),
        ("List<T> if p < 0.05 and a<b", "List&lt;T&gt; if p &lt; 0.05 and a&lt;b"),
        ('<i onclick="x()">a</i><script>b</script>', "<i>a</i>b"),
        (r"{\v C}ech, Erd\H{o}s, Mart\'{\i}n and {\LaTeX}", "Čech, Erdős, Martín and LaTeX"),
        (r"At \url{a.org/~b_c%20d}", "At a.org/~b_c%20d"),
        ("``{A}~b'' 1--2", "“A b” 1–2"),
        (r"{\em Old} \unknown{style} \mkbibquote{q}", "Old style “q”"),
    ],
)
def test_a_title(tex, markup):
    assert work(f"title={{{tex}}}").names == markup


@pytest.mark.parametrize(
    ("tex", "short", "whole"),
    [
        (r"{\'E}mile de la Tour", "de la Tour", "de la Tour, É."),
        ("King, Jr., M.L.", "King", "King, M. L., Jr."),
        ("given=J.-P., family={Sánchez Ruiz}", "Sánchez Ruiz", "Sánchez Ruiz, J.-P."),
        ("{Food and Drug Office, Inc.}", *["Food and Drug Office, Inc."] * 2),
        ("Li, A. AND Wu, B.", "Li &amp; Wu", "Li, A. &amp; Wu, B."),
        ("Li, A. and others", "Li et al.", "Li, A. et al."),
        (" and Li, A.", "Li", "Li, A."),
    ],
)
def test_names(tex, short, whole):
    found = work(f"author={{{tex}}}, year=2000")
    assert (found.names, found.entry) == (short, f"{whole} (2000).")


def test_keys_are_kept_as_they_are_and_comments_are_none():
    keys = ["Müller_2020", "10.1/a(b)-c", "o'neil+x", "De Vries2001", "Li", "li"]
    text = "From a@example.org\n@comment{x: y}\n@preamble{{z}}\n% @misc{old, title={a}}\n"
    assert list(works(text + "".join(f"@misc{{{key}, year=1}} " for key in keys))) == keys


@pytest.mark.parametrize(
    ("broken", "line", "words"),
    [
        ("@misc{a,\n title={b}\n year=1}", 2, "its title"),
        ("@misc{a,\n title={{{b},\n year=1}", 2, "its title"),
        ('@misc{a, title="b}', 2, "its title"),
        ("@misc{a, year=1, = 2}", 2, "its year"),
        ("@misc{a", 2, "its key"),
        ("@article{a, journal=jacm}", 2, "'jacm'"),
        ("@misc{a, crossref={b}}", 2, "'b'"),
        ("@misc{a, year=1}\n@misc{a, year=1}\n@misc{a, year=2}", 4, "line 2"),
    ],
)
def test_a_fault_stays_with_its_entry(broken, line, words):
    found = works(f"@misc{{x, year=1}}\n{broken}\n\n@misc{{z, year=2}}")
    [(at, message)] = found["a"].faults
    assert (at, words in message) == (line, True), message
    assert (found["x"].faults, found["z"].faults, found["z"].year) == ((), (), "2")


def test_only_a_cited_work_gives_a_warning(deck):
    deck.add("slides/refs.bib", "@misc{a, year=1 b}\n@misc{b, year=2}")
    assert deck.lecture("---\nbibliography: refs.bib\n---\n@b").warnings == []
    [warning] = deck.lecture("---\nbibliography: refs.bib\n---\n@a").warnings
    assert (warning.path.name, warning.line) == ("refs.bib", 1)
