"""A lecture whose slides are too large in every way."""

import pytest

from pizarra.builder.site import build_site
from tests.support.decks import write_deck
from tests.support.host import Host
from tests.support.talk import WIDGETS


def items(word, count):
    return "".join(f"- {word}{n}x\n" for n in range(count))


STEPS = "".join(f"step{n}x {{.fragment}}\n\n" for n in range(5))
SLIDES = {
    "Opening": "[slide](#/3) [named](#/plot) [web](https://example.org/) [set](?plot.width=5)"
    "\n\nNote: Whisper.",
    "Sixteen": items("rule", 16),
    "Forty": items("before", 24) + f"\n{STEPS}" + items("after", 24),
    "Wide": "$${" + "a + " * 24 + r"\text{lastterm}}$$"
    f"\n\n|{' heading |' * 20} lastcell |\n|{'---|' * 21}\n|{' 1 |' * 21}",
    "Guide": "```widget plot\ngoal: area > 50\n```\n\n### Long\n\n"
    + items("tip", 30)
    + "\n### Other\n\nLa CANCIÓN del `<b>pingüino</b>`.",
    "Crowded": items("above", 14) + "\n```widget plot\nid: index\n```",
}
LECTURE = "\n\n---\n\n".join(f"## {title}\n\n{text}" for title, text in SLIDES.items())
LONG_TALK = {
    "widgets/talk.py": WIDGETS,
    "slides/deck.yaml": "url: https://example.org/deck/\nnotes: public",
    "slides/es/long.md": LECTURE,
}


@pytest.fixture(scope="session")
def long_talk(tmp_path_factory):
    host = Host(build_site(write_deck(tmp_path_factory.mktemp("long"), LONG_TALK)))
    yield host
    host.stop()
