"""`pizarra grade` on a class that has done the course's twelve exercises."""

import json
import random
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from pack.tools import ROOT
from pizarra.builder.deck import read_deck

from .table import row


def grading(count: int) -> None:
    pages = (page for page in read_deck(ROOT).pages if page.lecture.language == "en")
    proved = [exercise.proved for page in pages for exercise in page.exercises.values()]
    chance = random.Random(0)
    with TemporaryDirectory() as name:
        work = Path(name, "work")
        work.mkdir()
        for number in range(count):
            texts = {}
            for each in proved:
                slip = each.solution.replace(" - ", " + ", 1).replace(" @ ", " * ", 1)
                text = chance.choice([each.solution] * 3 + [slip])
                texts[f"edit:{each.file}"] = f"{text}\n# {number}"
            file = {"format": "pizarra-work", "version": 1, "entries": texts}
            (work / f"{number}.json").write_text(json.dumps(file), encoding="utf-8")
            if number + 1 in (count // 5, count):
                command = [
                    "-m",
                    "pizarra",
                    "grade",
                    str(ROOT),
                    str(work),
                    f"--out={name}/marks.csv",
                ]
                started = time.perf_counter()
                subprocess.run([sys.executable, *command], check=True, capture_output=True)
                row(f"`grade`, {number + 1} students", time.perf_counter() - started, 300, "s")
