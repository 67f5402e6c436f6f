"""A deck in which no file is a lecture."""

import pytest

from pizarra.builder.deck import read_deck
from pizarra.builder.problems import BuildError
from tests.support.decks import write_deck


@pytest.mark.parametrize(
    ("names", "message"),
    [
        (["deck.yaml", ".hidden.md"], "pizarra new DIR"),
        (["README.md"], "README.md: A README is not published. Rename it"),
        (["_a.md", "_b/c.qmd"], "_a.md, _b/c.qmd: .* Remove the _"),
        (["a.tex", "b.markdown"], r"a.tex, b.markdown: .*\.md or .*pandoc"),
        ([*(f"a{n}.png" for n in range(9)), "z.tex"], r"z\.tex"),
    ],
)
def test_the_files_passed_over_are_named_with_what_to_do(tmp_path, names, message):
    with pytest.raises(BuildError, match=message):
        read_deck(write_deck(tmp_path, {f"slides/{name}": "" for name in names}))
