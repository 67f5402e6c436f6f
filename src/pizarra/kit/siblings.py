"""Where the browser's worker keeps its files."""

ROOT = "/widgets"  # where static/js/python/worker/worker.js writes each package of widgets
