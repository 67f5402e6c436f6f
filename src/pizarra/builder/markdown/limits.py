"""Without these, a small file could hang or crash the build: see "Limits" in docs/slides.md."""

NESTING = 100  # lists, quotes and ::: blocks, one inside another
PARAGRAPH_CHARACTERS = 5_000  # not counting its maths, code, addresses and HTML tags
TABLE_CELLS = 100_000
FORMULA_CHARACTERS = 5_000
CODE_CHARACTERS = 50_000
YAML_CHARACTERS = 10_000
INCLUDES = 200  # in a lecture, however they nest


class LimitError(Exception):
    """The reading of a passage stops at this row."""

    def __init__(self, row: int, message: str) -> None:
        super().__init__(message)
        self.row = row
