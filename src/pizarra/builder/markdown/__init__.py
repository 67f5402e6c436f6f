"""From a lecture's Markdown file to HTML.

`reader` reads the file (`source`, `front_matter`), finds its code (`fences`) and cuts it into
slides and their passages (`outline`). `passage` turns each into HTML: it sets aside what Markdown
must not touch (`asides`, `maths`, `raw_html`) and calls Python-Markdown, whose `parser` and
processors (`blocks`, `divs`, `attributes`) are put together in `converter`. Last, `links` looks on
disk for what the HTML points to.
"""

from .reader import read_lecture

__all__ = ["read_lecture"]
