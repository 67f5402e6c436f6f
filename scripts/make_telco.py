"""Pack IBM's Telco table into the small file that lecture 5 loads."""

import csv
import hashlib
from pathlib import Path
from typing import Any

import click
import numpy as np

from .options import out_option

MD5 = "3a27ec1ff5c0a90dd61cefa8a13184ab"
QUANTITIES = ["tenure", "MonthlyCharges", "TotalCharges"]


def pack(lines: list[str]) -> dict[str, Any]:
    """Quantities in hundredths, and each category as its place among its column's sorted values."""
    rows = list(csv.DictReader(lines))
    columns = [name for name in rows[0] if name not in ("customerID", "Churn", *QUANTITIES)]
    categories = [np.unique([row[name] for row in rows], return_inverse=True) for name in columns]
    # TotalCharges is blank for those who have yet to get their first bill.
    quantities = [[float(row[name].strip() or 0) for row in rows] for name in QUANTITIES]
    return {
        "hundredths": np.rint(100 * np.array(quantities)).astype(np.int32),
        "codes": np.array([codes for _, codes in categories], np.uint8),
        "left": np.array([row["Churn"] == "Yes" for row in rows], np.uint8),
        "names": QUANTITIES
        + [f"{c}={v}" for c, (values, _) in zip(columns, categories, strict=True) for v in values],
    }


@click.command()
@click.argument("table", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@out_option
def main(table: Path, out: Path) -> None:
    """Make telco.npz from TABLE, which is Telco-Customer-Churn.csv."""
    lines = table.read_bytes().splitlines()  # Git may have changed the line endings
    if hashlib.md5(b"\n".join(lines), usedforsecurity=False).hexdigest() != MD5:
        raise click.ClickException(f"{table} is not IBM's Telco-Customer-Churn.csv: wrong MD5 sum")
    np.savez_compressed(out / "telco.npz", **pack([line.decode() for line in lines]))


if __name__ == "__main__":
    main()
