"""From a lecture's file to HTML, by way of one tree (`tree`).

`readers` make the tree, `dialects` respell other tools' markup in it as ours, `transforms` lists
all that is then done to it, and `render` writes it out. `lecture` is the result.
"""

from .reader import read_lecture

__all__ = ["read_lecture"]
