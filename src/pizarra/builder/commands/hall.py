"""`serve --relay`: a broker, and the site as it would be published, for the local network."""

import socket
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from ..deck import read_deck
from ..site import render_site
from .broker import running_broker
from .memory_host import Preview, PreviewServer, port_or_advice

EVERY_ADDRESS = "0.0.0.0"


@dataclass(frozen=True)
class Hall:
    server: PreviewServer
    url: str
    relay: str  # a page puts in the host that it came from

    def rebuild(self, deck: Path) -> None:
        """Raises BuildError, and then the last good site stays."""
        self.server.preview = Preview(render_site(read_deck(deck, notes=False, relay=self.relay)))


@contextmanager
def open_hall(address: str, port: int) -> Iterator[Hall]:
    """On the two ports after the preview's, so that links outlast a restart."""
    site_port, broker_port = (port + 1, port + 2) if port else (0, 0)
    with port_or_advice(site_port):
        server = PreviewServer(site_port, public_at=address)
    with server, ExitStack() as stack:
        with port_or_advice(broker_port):
            broker_port = stack.enter_context(running_broker(address, broker_port))
        stack.enter_context(server.running())
        name = _own_address() if address == EVERY_ADDRESS else address
        yield Hall(
            server, f"http://{name}:{server.server_address[1]}/", f"ws://{{host}}:{broker_port}/"
        )


def _own_address() -> str:
    """That of the network which leads outwards. Connecting over UDP sends nothing."""
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))  # set aside for documentation, so it is nobody's
        return str(probe.getsockname()[0])
    return "127.0.0.1"
