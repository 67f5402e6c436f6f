"""Without these, a small file could hang or crash the build: see "Limits" in docs/slides.md."""

NESTING = 100  # lists, quotes and ::: blocks, one inside another
PARAGRAPH_CHARACTERS = 5_000  # not counting its maths, code, addresses and HTML tags
TABLE_CELLS = 100_000
FORMULA_CHARACTERS = 5_000
CODE_CHARACTERS = 50_000
YAML_CHARACTERS = 10_000
INCLUDES = 200  # in a lecture, however they nest


class LimitError(Exception):
    """The reading stops at this line."""

    def __init__(self, line: int, message: str) -> None:
        super().__init__(message)
        self.line = line


def too_deep(line: int) -> LimitError:
    return LimitError(line, f"Lists, quotes and blocks are over the limit of {NESTING} levels.")
