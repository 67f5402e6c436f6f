"""YouTube's addresses of films and playlists."""

import pytest

from pizarra.builder.markdown.media.players import is_hosted_film, placeholder

FILM = "abcdefghijk"
LIST = "videoseries?autoplay=1&list=PL1", "playlist?list=PL1"
IN_LIST = f"{FILM}?autoplay=1&list=PL1", f"watch?v={FILM}&list=PL1"


@pytest.mark.parametrize(
    ("url", "frame", "page"),
    [
        ("www.youtube.com/embed/videoseries?si=x&list=PL1", *LIST),
        ("youtube.com/playlist?list=PL1", *LIST),
        ("www.youtube.com/embed?listType=playlist&list=PL1", *LIST),
        (f"m.youtube.com/watch?list=PL1&v={FILM}&index=2", *IN_LIST),
        (f"youtu.be/{FILM}?list=PL1", *IN_LIST),
        (f"youtube.com/watch?v={FILM}#t=1m", f"{FILM}?autoplay=1&start=60", f"watch?v={FILM}&t=60"),
    ],
)
def test_a_film_keeps_its_list_and_a_list_is_no_film(url, frame, page):
    assert is_hosted_film(f"https://{url}")
    link = placeholder(f"https://{url}", {}).attrs
    assert link["data-frame"] == f"https://www.youtube-nocookie.com/embed/{frame}"
    assert link["href"] == f"https://www.youtube.com/{page}"


@pytest.mark.parametrize("path", ["embed/live_stream?channel=UC1", "@someone", "veritasiumx"])
def test_other_addresses_are_left_as_they_are(path):
    url = f"https://www.youtube.com/{path}"
    assert placeholder(url, {}).attrs["data-frame"] == url
