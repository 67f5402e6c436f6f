"""Makes `random`, `np.random` and an unseeded `default_rng()` give the same numbers every time."""

import random
import sys
from typing import Any

_entered: list["Chance"] = []


class Chance:
    """The global generators, from `seed`. Entered again, they go on from where they were left."""

    def __init__(self, seed: int, states: tuple[Any, Any] = (None, None)) -> None:
        self._seed = seed
        self._python, self._numpy = states
        self._has_numpy = False

    def __enter__(self) -> None:
        if _entered:
            _entered[-1]._pause()
        _entered.append(self)
        self._resume()

    def __exit__(self, *_: object) -> None:
        _entered.pop()._pause()
        if _entered:
            _entered[-1]._resume()

    def _pause(self) -> None:
        self._python = random.getstate()
        if self._has_numpy:
            self._numpy = sys.modules["numpy.random"].get_state()

    def _resume(self) -> None:
        random.setstate(self._python) if self._python else random.seed(self._seed)
        self._has_numpy = False
        self._take_numpy()

    def _take_numpy(self) -> None:
        if not self._has_numpy and (numpy := sys.modules.get("numpy.random")):
            numpy.set_state(self._numpy) if self._numpy else numpy.seed(self._seed)
            # Where a generator with no seed gets its entropy.
            numpy.bit_generator.randbits = random.getrandbits
            self._has_numpy = True


def notice_numpy() -> None:
    """A browser downloads `numpy.random` only when a widget, half way through, asks for it."""
    if _entered:
        _entered[-1]._take_numpy()
