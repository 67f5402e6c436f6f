"""What a reader can get right in a lecture."""

from ..deck import Page


def progress_keys(page: Page) -> dict[str, list[str]]:
    """By kind, the keys that static/js/lecture/progress.js stores as each is done."""
    ids = {
        "challenge": [name for name, embedded in page.widgets.items() if embedded.block.goal],
        "exercise": page.exercise_ids,
        "quiz": page.lecture.quiz_ids,
    }
    return {kind: [f"done:{page.name}:{kind}:{name}" for name in ids[kind]] for kind in ids}
