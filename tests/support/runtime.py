"""Steers how a site's Python starts: from its snapshot, or as plain Pyodide."""

import gzip

IS_SAVED = """async () => {
  const saved = () => caches.match(new URL("../snapshot", location));
  while (!(await saved())) await new Promise(resolve => setTimeout(resolve, 50));
}"""


def break_the_quick_start(name, answer):
    """For `Host.meddle`: an archive that arrives whole, with no standard library in it."""
    return answer._replace(body=gzip.compress(b"{}\n")) if name.endswith("python.bin") else answer
