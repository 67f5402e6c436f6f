"""Values, and what a call did, as JSON. Reading it runs no code, so it may come from a student."""

import builtins
import sys
from binascii import a2b_base64, b2a_base64
from collections.abc import Callable, Iterator
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np

Arguments = tuple[tuple[Any, ...], dict[str, Any]]

_PACKAGES = ("_deck", "_course")
_COLLECTIONS: dict[str, Any] = {kind.__name__: kind for kind in (list, tuple, set, frozenset)}
_SPELLED: dict[str, Any] = {kind.__name__: kind for kind in (complex, Fraction, Decimal)}


class Opaque:
    """Stands for what is not data. It equals nothing."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __repr__(self) -> str:
        return f"<{self._name}>"


class Plain:
    """A scalar is itself, and anything else is a list that starts with its kind."""

    def pack(self, value: Any) -> Any:
        kind, pandas = type(value), sys.modules.get("pandas")
        if isinstance(value, np.ndarray | np.generic):
            array = np.asarray(value)
            if array.dtype.kind in "biufcUSMm":
                content = b2a_base64(array.tobytes(), newline=False).decode()
                return ["array", array.dtype.str, [*array.shape], content, array is not value]
            return ["objects", [*array.shape], self.pack([*array.flat])]
        if value is None or isinstance(value, int | float | str):
            return value
        if pandas and isinstance(value, pandas.Series):
            return ["series", self.pack([value.to_numpy(), [*value.index], value.name])]
        if pandas and isinstance(value, pandas.DataFrame):
            return [
                "frame",
                self.pack([{n: c.to_numpy() for n, c in value.items()}, [*value.index]]),
            ]
        if _class_named(kind.__module__, kind.__name__) is kind:
            parts = [*value] if isinstance(value, tuple) else vars(value)
            return ["object", kind.__module__, kind.__name__, self.pack(parts)]
        if isinstance(value, dict):
            return ["dict", *([self.pack(key), self.pack(part)] for key, part in value.items())]
        if name := next((n for n, each in _COLLECTIONS.items() if isinstance(value, each)), ""):
            return [name, *map(self.pack, value)]
        if kind in _SPELLED.values():
            return [kind.__name__, str(value)]
        if isinstance(value, bytes):
            return ["bytes", value.hex()]
        if isinstance(value, range):
            return ["range", value.start, value.stop, value.step]
        if kind.__name__ == "Generator" and isinstance(value, np.random.Generator):
            return ["generator", self.pack(value.bit_generator.state)]
        return self.refer(value)

    def unpack(self, data: Any) -> Any:
        match data:
            case None | int() | float() | str():
                return data
            case ["array", str(dtype), shape, content, is_scalar]:
                array = np.frombuffer(a2b_base64(content), dtype).reshape(shape).copy()
                return array[()] if is_scalar and not shape else array
            case ["objects", shape, parts]:
                return np.fromiter(self.unpack(parts), object).reshape(shape)
            case ["series", parts]:
                values, index, name = self.unpack(parts)
                return __import__("pandas").Series(values, index, name=name)
            case ["frame", parts]:
                return __import__("pandas").DataFrame(*self.unpack(parts))
            case ["object", module, name, parts] if kind := _class_named(module, name):
                if issubclass(kind, tuple):
                    return tuple.__new__(kind, self.unpack(parts))
                vars(made := object.__new__(kind)).update(self.unpack(parts))
                return made
            case ["dict", *pairs]:
                return {self.unpack(key): self.unpack(part) for key, part in pairs}
            case [str(name), *parts] if name in _COLLECTIONS:
                return _COLLECTIONS[name](map(self.unpack, parts))
            case [str(name), str(text)] if name in _SPELLED:
                return _SPELLED[name](text)
            case ["bytes", text]:
                return bytes.fromhex(text)
            case ["range", *ends]:
                return range(*ends)
            case ["generator", state]:
                generator = np.random.default_rng()
                generator.bit_generator.state = self.unpack(state)
                return generator
        return self.resolve(data)

    def refer(self, value: object) -> list[Any]:
        """For what is not data."""
        return ["opaque", getattr(value, "__name__", type(value).__name__)]

    def resolve(self, data: list[Any]) -> Any:
        return Opaque(str(data[-1])[:40])

    def outcome(self, function: Callable[..., Any], arguments: Arguments) -> dict[str, Any]:
        """Calls it. `relive` then does the same to equal arguments."""
        args, kwargs = arguments
        given = [*args, *kwargs.values()]
        before, outcome = [*map(self.pack, given)], dict[str, Any]()
        try:
            result = function(*args, **kwargs)
        except (Exception, SystemExit) as error:
            usual = next(kind for kind in type(error).__mro__ if kind.__module__ == "builtins")
            outcome["raised"] = [usual.__name__, type(error).__name__, str(error)[:500]]
        else:
            same = [i for i, value in enumerate(given) if value is result]
            outcome |= {"same": same[0]} if same else {"returned": self.pack(result)}
        after = enumerate(map(self.pack, given))
        outcome["changed"] = [[i, value] for i, value in after if value != before[i]]
        if "returned" in outcome:  # such as the rows of [[0] * n] * n, or of a shallow copy
            first: dict[int, int] = {}
            parts = enumerate(_parts([[] if outcome["changed"] else given, [result]]))
            pairs = [[i, first.setdefault(id(owner[key]), i)] for i, (owner, key) in parts]
            outcome["shared"] = [pair for pair in pairs if pair[0] != pair[1]]
        return outcome

    def relive(self, outcome: dict[str, Any], arguments: Arguments) -> Any:
        given = [*arguments[0], *arguments[1].values()]
        for index, value in outcome["changed"]:
            _overwritten(given[index], self.unpack(value))
        if "raised" in outcome:
            usual, name, message = map(str, outcome["raised"])
            base = getattr(builtins, usual, None)
            base = base if isinstance(base, type) and issubclass(base, Exception) else RuntimeError
            words = {"__str__": lambda _: message, "__init__": lambda _: None}
            raise type(name, (base,), words)()
        if "same" in outcome:
            return given[outcome["same"]]
        result = [self.unpack(outcome["returned"])]
        if outcome.get("shared"):
            parts = [*_parts([[] if outcome["changed"] else given, result])]
            for (owner, key), (first, at) in ((parts[i], parts[j]) for i, j in outcome["shared"]):
                if not isinstance(owner, tuple):
                    owner[key] = first[at]
        return result[0]


def _parts(owner: Any) -> Iterator[tuple[Any, Any]]:
    """Where each collection within it is."""
    for key, part in owner.items() if isinstance(owner, dict) else enumerate(owner):
        if isinstance(part, list | dict | set | np.ndarray):
            yield owner, key
        if isinstance(part, list | dict | tuple):
            yield from _parts(part)


def _class_named(module: str, name: str) -> Any:
    """Only one of the deck's own."""
    is_own = module.partition(".")[0] in _PACKAGES and module in sys.modules
    kind = vars(sys.modules[module]).get(name) if is_own else None
    return kind if isinstance(kind, type) and kind.__module__ == module else None


def _overwritten(old: Any, new: Any) -> Any:
    """`old`, made like `new` in place. If it cannot be, `new`."""
    if type(old) is not type(new):
        return new
    if isinstance(old, np.ndarray) and old.shape == new.shape:
        np.copyto(old, new, "unsafe")
    elif isinstance(old, list | tuple):
        parts = [*map(_overwritten, old, new), *new[len(old) :]]
        if isinstance(old, tuple):
            return new
        old[:] = parts
    elif isinstance(old, dict | set):
        kept = new if isinstance(old, set) else {k: _overwritten(old.get(k), new[k]) for k in new}
        old.clear()
        old.update(kept)
    elif hasattr(old, "bit_generator"):
        old.bit_generator.state = new.bit_generator.state
    elif hasattr(old, "__dict__") and not callable(old):
        _overwritten(vars(old), vars(new))
    else:
        return new
    return old
