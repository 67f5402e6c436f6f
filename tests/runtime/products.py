"""Multiplies matrices of many shapes and layouts, and leaves a digest of each one in `result`."""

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


products = []
for dtype in ["f4", "f8"]:
    for _ in range(150):
        m, n, p = rng.integers(40, size=3)
        stacks = [[], [], [3], [2, 1]]
        a = matrix(dtype, *stacks[rng.integers(4)], m, n)
        b = matrix(dtype, *stacks[rng.integers(4)], n, p)
        products.append(a @ b)
        # What lies around `out` must be left alone.
        around = matrix(dtype, *products[-1].shape[:-2], m + 2, p + 2, layouts=LAYOUTS[:4])
        np.matmul(a, b, out=around[..., 1:-1, 1:-1])
        products.append(around)
    square = rng.normal(size=(30, 30)).astype(dtype)
    products += [square @ square.T, square @ np.arange(900).reshape(30, 30)]
    square @= square
    square[3, 4], square[5, 6] = np.inf, np.nan
    with np.errstate(all="ignore"):
        products.append(np.nan_to_num(square @ square, nan=7))

result = [zlib.crc32(product.tobytes()) for product in products]
