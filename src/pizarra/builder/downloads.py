"""The builder's one way to fetch a file, apart from pip's."""

import ssl
from http.client import HTTPException
from importlib import metadata
from urllib.parse import quote
from urllib.request import Request, urlopen

import truststore


def download(url: str, silence: float, most_bytes: int | None = None, contact: str = "") -> bytes:
    """Raises OSError. It stops reading at `most_bytes`, and gives up after `silence` seconds."""
    # Wikimedia, for one, refuses Python's own name, and throttles a name with no address.
    agent = f"Pizarra/{metadata.version('pizarra')}"
    if contact:
        agent += f" (+{quote(contact, safe='%/:')})"
    # The system's certificates: python.org's Python for macOS comes with none.
    trust = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    try:
        request = Request(quote(url, safe="%/:?#[]@!$&'()*+,;=~"), None, {"User-Agent": agent})
        with urlopen(request, timeout=silence, context=trust) as response:
            content: bytes = response.read(most_bytes)
            if getattr(response, "length", 0) and len(content) != most_bytes:
                raise ConnectionError("the download was cut short")
    except (HTTPException, ValueError) as error:
        raise OSError(error) from None
    return content
