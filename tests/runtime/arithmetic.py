"""Works on arrays of many shapes and layouts, and leaves a digest of each answer in `result`."""

import zlib

import numpy as np

rng = np.random.default_rng(3)
LAYOUTS = [
    lambda x: x,
    np.asfortranarray,
    lambda x: x[..., ::-1, ::-1],
    lambda x: np.repeat(x, 3, axis=-1)[..., ::3],
    lambda x: np.broadcast_to(x[..., :1, :], x.shape),
    lambda x: np.frombuffer(b"." + x.tobytes(), x.dtype, offset=1).reshape(x.shape),
]


def matrix(dtype, *shape, layouts=LAYOUTS):
    return layouts[rng.integers(len(layouts))](rng.normal(size=shape).astype(dtype))


answers = []
for dtype in ["f4", "f8"]:
    for _ in range(150):
        m, n, p = rng.integers(40, size=3)
        stacks = [[], [], [3], [2, 1]]
        a = matrix(dtype, *stacks[rng.integers(4)], m, n)
        b = matrix(dtype, *stacks[rng.integers(4)], n, p)
        answers.append(a @ b)
        # What lies around `out` must be left alone.
        around = matrix(dtype, *answers[-1].shape[:-2], m + 2, p + 2, layouts=LAYOUTS[:4])
        np.matmul(a, b, out=around[..., 1:-1, 1:-1])
        answers.append(around)
    square = rng.normal(size=(30, 30)).astype(dtype)
    answers += [square @ square.T, square @ np.arange(900).reshape(30, 30)]
    square @= square
    square[3, 4], square[5, 6] = np.inf, np.nan
    with np.errstate(all="ignore"):
        answers.append(square @ square)

ODD = [0, -0.0, 1, -1, np.inf, -np.inf, np.nan, 1e-42, 1e-310, 3e38]
for dtype in ["f4", "f8"]:
    odd = np.array(ODD * 2 + [2], dtype)
    rows = [odd, np.roll(odd, 1), *(matrix(dtype, 1, n)[0] for n in range(1, 24))]
    with np.errstate(all="ignore"):
        for f in np.absolute, np.negative, np.sqrt, np.square:
            answers += [f(x) for x in rows] + [f(matrix(dtype, 5, 9)) for _ in range(9)]
        for f in np.add, np.subtract, np.multiply, np.divide, np.maximum, np.heaviside:
            answers += [f(odd[:, None], odd), f(odd, odd[:, None]), f(*rows[:2])]
            answers += [f(*np.array(np.meshgrid(odd, odd))), f(odd, 0), f(0, odd)]
            for x in rows[2:]:
                grid, own = matrix(dtype, 6, len(x)), np.repeat(x, 2)
                answers += [f(x, x[::-1].copy()), f(x, 0.3), f(0.3, x), f(grid, x)]
                answers += [f.accumulate(x), f.accumulate(grid), f.reduce(grid), f.reduce(x)]
                # An answer may overlap what it is made from, and what follows it is left alone.
                for shift in range(min(len(x), 6)):
                    f(own[: len(x)], x, out=own[shift : shift + len(x)])
                    f(x, own[shift : shift + len(x)], out=own[: len(x)])
                answers.append(own)
# Which of the NaNs an operation gives is up to the processor.
answers = [np.where(np.isnan(answer), 7, answer) for answer in answers]

result = [zlib.crc32(answer.tobytes()) for answer in answers]
