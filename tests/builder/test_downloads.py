"""Downloads, from servers on loopback."""

import ssl

import pytest
import trustme
import truststore

from pizarra.builder.downloads import download
from tests.support.host import Answer, Host


def test_a_certificate_is_judged_by_the_systems_store(monkeypatch, request):
    authority, server = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(server)
    host = Host({"a": b"whole"}, tls=server)
    request.addfinalizer(host.stop)
    with pytest.raises(OSError, match=r"(?i)certificate"):
        download(f"{host.url}a", 20)
    assert host.requests == []

    # As if the authority had been added to the system, where Python's own store would not see it.
    system = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    authority.configure_trust(system)
    monkeypatch.setattr(truststore, "SSLContext", lambda _: system)
    assert download(f"{host.url}a", 20) == b"whole"


@pytest.mark.parametrize("most_bytes", [None, 100])
def test_half_a_file_is_an_error(most_bytes, request):
    host = Host({})
    request.addfinalizer(host.stop)
    host.meddle = lambda *_: Answer(b"half", headers=(("Content-Length", "8"),))
    with pytest.raises(OSError, match=r"cut short|4 more expected"):
        download(host.url, 20, most_bytes)
