"""The ten digits as strokes on a drawing pad."""

import numpy as np

# Each digit's strokes, as x,y points in a box of 10 × 10.
DIGITS = [
    "5,0 3,1 2,4 2,7 3,9.5 5,10 7,9 8,6 8,3 7,.5 5,0",
    "5.5,0 4.5,10",
    "2,2 3,.5 5,0 7,1 7.5,3 6,6 2,10 9,9.7",
    "2,1 5,0 7.5,1.5 7,3.5 4.5,5 7,5.5 8,7.5 6.5,9.5 4,10 2,9",
    "3,0 1.5,6 8.5,5.5 | 7,0 6.5,10",
    "3.5,.3 2.8,4.5 5.5,4 7.5,5.5 7.7,8 5.5,10 2,9.3 | 3.5,.3 8.5,0",
    "7,0 4,2 2.5,6 3,9 5,10 7.5,8.5 7.5,6 5,5.5 2.7,7.5",
    "1.5,.3 8.5,0 4.5,10",
    "5,0 2.7,1.5 3.3,3.7 7,6.3 7.2,8.8 5,10 2.7,8.8 3,6.3 6.8,3.5 7.3,1.3 5,0",
    "7.5,1.3 5.3,0 2.7,1.3 2.3,3.7 4.5,5 7,3.7 7.5,1.3 6.3,10",
]


def drawn(digit, size=0.65, centre=(0.5, 0.5)):
    strokes = ([point.split(",") for point in part.split()] for part in DIGITS[digit].split("|"))
    return tuple(centre + size * (np.array(stroke, float) / 10 - 0.5) for stroke in strokes)


def spanish_ones(n, seed=0):
    """Ones with a long upstroke, made by a program that shares nothing with the augmentation.

    Each is one shaky stroke: up to the top from well down on the left, and then down.
    """
    random = np.random.default_rng(seed)
    for _ in range(n):
        top, foot = np.array([random.uniform(0.52, 0.66), 0.17]), [random.uniform(0.5, 0.6), 0.83]
        start = top + np.array([-random.uniform(0.18, 0.36), random.uniform(0.22, 0.6)])
        points = np.vstack([np.linspace(start, top, 5), np.linspace(top, foot, 6)[1:]])
        yield (points + random.normal(0, 0.008, points.shape),)


def sevens(n, crossed, seed=0):
    """What a one with an upstroke is most like. In Spain, a bar across tells them apart."""
    random = np.random.default_rng(seed)
    for _ in range(n):
        left, corner, foot = random.uniform(
            [[0.25, 0.16], [0.64, 0.16], [0.38, 0.8]], [[0.36, 0.25], [0.75, 0.2], [0.62, 0.85]]
        )
        stem = np.vstack([np.linspace(left, corner, 4), np.linspace(corner, foot, 6)[1:]])
        bar = (corner + foot) / 2 + np.outer([-1, 1], [random.uniform(0.1, 0.18), 0])
        yield tuple(s + random.normal(0, 0.008, s.shape) for s in [stem, bar][: 1 + crossed])
