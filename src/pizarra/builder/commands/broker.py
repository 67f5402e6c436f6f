"""An MQTT broker, in a process of its own so that no build holds it up. It ends with its input."""

import asyncio
import logging
import signal
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def running_broker(address: str, port: int) -> Iterator[int]:
    """Gives its port, which is a free one if `port` is 0. Raises OSError."""
    with socket.create_server((address, port)) as trial:
        port = trial.getsockname()[1]
    command = [sys.executable, "-P", "-m", __name__, f"{address}:{port}"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        try:
            if not (process.stdout and process.stdout.readline()):
                raise OSError("The broker did not start")
            yield port
        finally:
            process.kill()


async def _serve(place: str) -> None:
    from amqtt.broker import Broker

    class OwnTopics(Broker):  # type: ignore[misc]
        """amqtt would send each newcomer what it keeps for everyone else's subscriptions too."""

        async def _publish_retained_messages_for_subscription(
            self, subscription: tuple[str, int], session: object
        ) -> None:
            if any(each is session for each, _ in self.subscriptions.get(subscription[0], [])):
                await super()._publish_retained_messages_for_subscription(subscription, session)

    # Anyone may connect: what they send is sealed.
    plugins = {"amqtt.plugins.authentication.AnonymousAuthPlugin": {"allow_anonymous": True}}
    listeners = {"default": {"type": "ws", "bind": place}}
    settings = {"listeners": listeners, "plugins": plugins, "session_expiry_interval": 1}
    await OwnTopics(settings).start()
    print(flush=True)
    await asyncio.to_thread(sys.stdin.read)


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the preview hears Ctrl+C, and ends this
    logging.disable()  # it reports each phone that is locked
    asyncio.run(_serve(sys.argv[1]))
