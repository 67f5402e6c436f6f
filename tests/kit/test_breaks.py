"""A stream that yields [] lets other requests in."""

import json
from itertools import count

from pizarra.kit import session
from pizarra.kit.running import run

SLOW = """
import pizarra as pz

@pz.widget
def slow():
    yield [pz.Readout("n", 1)]
    yield from [[], [], []]
    yield [pz.Readout("n", 2)]
    yield []
"""


def test_a_break_is_no_frame_and_no_end(tmp_path, monkeypatch):
    (tmp_path / "breaking.py").write_text(SLOW)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(session.packages.folders, "_deck", tmp_path)
    request = {"type": "draw", "id": "slow", "module": "_deck.breaking", "name": "slow"}
    request |= {"redraw": False, "hold": False, "language": "en", "catalogue": {}}
    request |= {"goal": None, "size": None}

    def ask(state=None):
        reply = json.loads(session.handle(json.dumps(request | {"state": state})))
        return "break" if reply.get("continues") else reply["frame"] and reply["frame"]["number"]

    monkeypatch.setattr(run, "monotonic", lambda: 0)
    assert [ask({}), ask(), ask()] == [1, 2, None]
    monkeypatch.setattr(run, "monotonic", count().__next__)
    assert [ask({}), *(ask() for _ in range(6))] == [1, *["break"] * 3, 2, "break", None]
    assert len([*session.packages.load("_deck.breaking", "slow").figures({})]) == 2
    session.forget_modules()
