"""Wheels from PyPI, or from whichever index pip is set to use.

pip judges environment markers by the machine that it runs on, so it is asked for one at a time.
"""

import hashlib
import os
import re
import subprocess
import sys
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement

from ..scratch import scratch_folder
from .wheels import PLATFORM, PYTHON, UnusableError, Wheel, read_wheel

_FAILED = re.compile(r"Could not fetch URL \S+ (\d{3}\b)?")
_FETCHED = re.compile(r"Fetched page https?:")


def installed_version(name: str) -> str | None:
    try:
        return metadata.version(name)
    except metadata.PackageNotFoundError:
        return None


class Search:
    """For the wheel that meets one requirement. The answer is kept in `cache`."""

    def __init__(self, requirement: Requirement, cache: Path) -> None:
        self._choices = [f"{requirement.name}{requirement.specifier}"]
        installed = installed_version(requirement.name)
        if installed and requirement.specifier.contains(installed, prereleases=True):
            # The version that drew the still frames, if the browser can have it too.
            self._choices.insert(0, f"{requirement.name}=={installed}")
        key = hashlib.sha256(repr((PLATFORM, self._choices)).encode()).hexdigest()
        self._folder = cache / key[:16]

    def wheel(self) -> Wheel | None:
        if not self._folder.is_dir():
            any(map(self._download, self._choices))
        return next(map(read_wheel, self._folder.glob("*.whl")), None)

    def settle(self) -> None:
        """The package was found elsewhere, so later builds need not ask the index."""
        self._folder.mkdir(exist_ok=True)

    def _download(self, choice: str) -> bool:
        """Whether there is such a wheel."""
        with scratch_folder(self._folder.parent) as scratch:
            found, log = scratch / "found", scratch / "log"
            command = [
                sys.executable,
                "-P",
                "-m",
                "pip",
                "download",
                f"--dest={found}",
                "--no-deps",
            ]
            command += ["--only-binary=:all:", "--platform", PLATFORM, "--python-version", PYTHON]
            command += ["--no-input", "--disable-pip-version-check", "--retries=1", f"--log={log}"]
            pip = subprocess.run(
                [*command, choice],
                env=os.environ | {"TMPDIR": str(scratch)},  # for pip's own unfinished files
                capture_output=True,
                text=True,
                errors="replace",
                check=False,
            )
            if pip.returncode == 0:
                found.replace(self._folder)
                return True
            # pip says "No matching distribution" whether or not the index answered. Its log tells.
            refusals = _refusals(log.read_text("utf-8", errors="replace")) if log.exists() else []
        if refusals:
            status = f" (HTTP {refusals[0]})" if refusals[0] else ""
            raise UnusableError(
                f"could not be downloaded: the package index did not answer{status}. "
                "The first build needs a network."
            )
        if "No matching distribution" not in pip.stderr:
            reason = pip.stderr.strip().rpartition("\n")[2]
            raise UnusableError(f"could not be downloaded. {reason}")
        return False


def _refusals(log: str) -> list[str]:
    """The HTTP status, or "", of each index that did not say whether it has the package."""
    statuses = _FAILED.findall(log)
    # PyTorch's index answers 403 for what it lacks. If all do, it is more likely a proxy's refusal.
    lacking = ("403", "404") if "404" in statuses or _FETCHED.search(log) else ()
    return [status for status in statuses if status not in lacking]
