from types import SimpleNamespace

import pytest

from pizarra.builder.markdown import read_lecture
from tests.support.decks import ROOT
from tests.support.exercises import FIGURE_OF
from tests.support.moves import links


@pytest.mark.parametrize("name", ["2-backpropagation", "3-initialisation", "5-practice"])
def test_the_languages_agree_and_the_moves_work_in_any_order(name):
    (english, problems), (spanish, problemas) = (
        read_lecture(ROOT / "slides" / language / f"{name}.md", ROOT) for language in ("en", "es")
    )
    assert not problems + problemas
    for slide, twin in zip(english.slides, spanish.slides, strict=True):
        assert slide.notes and twin.notes
        for block, other in zip(slide.widgets, twin.widgets, strict=True):
            assert (block.id, block.goal) == (other.id, other.goal)
            if block.id in FIGURE_OF.values():  # an exercise stands where the guide would
                continue
            assert len(slide.tabs) == len(twin.tabs) == 5
            placed = SimpleNamespace(name=block.id)
            states = links(placed, f"en/{name}")
            assert states == links(placed, f"es/{name}")
            assert len({frozenset(state) for state in states}) == 1
