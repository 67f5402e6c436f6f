"""A deck whose solutions are withheld. No published file may have the word SECRET."""

BOWL = '''
import numpy as np

import pizarra as pz

from .cases import SECRET_POINTS

SECRET_SHIFT = 7
rate = ["SECRET"]
for n in range(2):
    rate.append("SECRET too")


def loss(w):
    return (w - 3) ** 2


def _SECRET_twice(u):
    return 2 * u


@pz.exercise
def slope(w):
    """The derivative of the loss."""
    return _SECRET_twice(w - 3)  # blank
    # SECRET remark


@slope.check
def check_slope(attempt):
    attempt.given(np.exp(np.array([0.3, 1.7]))).agrees()


# SECRET comment
@slope.check(hidden=True)
def SECRET_check(attempt):
    assert rate
    for w in [*SECRET_POINTS, *np.loadtxt("SECRET.csv")]:
        assert attempt(w + SECRET_SHIFT) == slope(w + SECRET_SHIFT), "SECRET advice"


@pz.exercise
def descend(path, rate):
    path.append(path[-1] - rate * slope(path[-1]) + 0 * len("SECRET"))  # blank


@descend.check
def check_descend(attempt):
    attempt.given([0.0], 0.25).agrees()


@pz.exercise
def twice(f):
    return lambda x: f(f(x))  # blank


@twice.check
def check_twice(attempt):
    assert attempt(lambda x: x + 1)(1) == 3
    try:
        attempt(lambda x: 1 / x)(0)
    except ZeroDivisionError:
        return
    raise AssertionError("It must fail as f does.")


@pz.widget
def bowl(w=pz.Slider(0.0, 8.0, 5.0)):
    return [pz.Plot(pz.curve(loss), x=pz.Axis("w", (0, 8))), pz.Readout("rise", slope.safely(w))]
'''
LECTURE = """
## Slope

```exercise slope
solution: false
```

```widget bowl
goal: rise < 0
```

It rises by `=bowl.rise`.

---

## Descend

```exercise descend
solution: 2099-03-01
```

---

## Twice

```exercise twice
```

---

::: {.quiz #which}
Which?

- [ ] one
- [x] two
:::
"""
DECK = {
    "slides/week.md": LECTURE,
    "widgets/bowl.py": BOWL,
    "widgets/cases.py": "SECRET_POINTS = [10, 11]",
    "widgets/SECRET.csv": "12\n13",
}
RIGHT = {
    "slope": "def slope(w):\n    return 2 * w - 6",
    "descend": "def descend(path, rate):\n    path += [path[-1] - rate * slope(path[-1])]",
    "twice": "def twice(f):\n    return lambda x: f(f(x))",
}
