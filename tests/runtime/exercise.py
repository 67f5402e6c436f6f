"""Calls into as much of NumPy's compiled code as it can, and leaves the answers in `result`."""

import zlib

import numpy as np

rng = np.random.default_rng(7)
a, b = rng.normal(size=(2, 5, 5))
spd = a @ a.T + np.eye(5)
numbers = {
    "inv": np.linalg.inv(a) @ b[0],
    "solve": np.linalg.solve(a, b),
    "det": np.linalg.det(a),
    "slogdet": np.linalg.slogdet(a),
    "cholesky": np.linalg.cholesky(spd),
    "qr": np.abs(np.linalg.qr(a).R),
    "svd": np.linalg.svd(a).S,
    "pinv": np.linalg.pinv(a[:3]),
    "eigh": np.abs(np.linalg.eigh(spd).eigenvectors),
    "eigvalsh": np.linalg.eigvalsh(spd),
    "eig": np.sort(np.abs(np.linalg.eig(a).eigenvalues)),
    "lstsq": np.linalg.lstsq(a[:, :3], b[0])[0],
    "complex": np.abs(np.linalg.inv(a + 1j * b)),
    "einsum": np.einsum("ij,jk->ik", a, b),
    "fft": np.abs(np.fft.fft2(a)),
    "sort": np.sort(a, axis=None),
    "interp": np.interp(b[0], np.sort(a[0]), a[1]),
}

# Every numeric loop of every ufunc: each is reached through its own place in the function table.
digests = {}
ufuncs = {name: item for name, item in vars(np).items() if isinstance(item, np.ufunc)}
for name, ufunc in ufuncs.items():
    for loop in ufunc.types:
        if set(loop) & set("OMm"):
            continue
        inputs = [
            (3 * np.abs(x) + 1).astype(code)
            for x, code in zip((a, b), loop[: ufunc.nin], strict=False)
        ]
        with np.errstate(all="ignore"):
            digests[f"{name} {loop}"] = zlib.crc32(repr(np.array(ufunc(*inputs)).tolist()).encode())

result = {
    "numbers": {name: np.array(x).tolist() for name, x in numbers.items()},
    "digests": digests,
}
