"""Reads and replaces the memory that a WebAssembly module starts with."""

from collections.abc import Iterator
from io import BytesIO

HEADER_SIZE = 8
DATA, DATA_COUNT = 11, 12  # sections
AT_A_FIXED_ADDRESS = b"\x00\x41"  # an active segment, then i32.const
AT_ADDRESS_ZERO = AT_A_FIXED_ADDRESS + b"\x00\x0b"


def memory_of(module: bytes) -> bytearray:
    data, memory = BytesIO(dict(_sections(module))[DATA]), bytearray()
    for _ in range(_read_number(data)):
        if data.read(2) != AT_A_FIXED_ADDRESS:
            raise ValueError("pack/wasm.py expects Python's data to have fixed addresses")
        address, _end, size = _read_number(data), data.read(1), _read_number(data)
        memory += bytes(address - len(memory)) + data.read(size)
    return memory


def with_memory(module: bytes, memory: bytearray) -> bytes:
    """As one segment, which compresses better than thousands with the zeros left out."""
    new = {DATA_COUNT: _number(1), DATA: _number(1) + AT_ADDRESS_ZERO + _sized(bytes(memory))}
    sections = (bytes([kind]) + _sized(new.get(kind, old)) for kind, old in _sections(module))
    return module[:HEADER_SIZE] + b"".join(sections)


def _sections(module: bytes) -> Iterator[tuple[int, bytes]]:
    file = BytesIO(module[HEADER_SIZE:])
    while kind := file.read(1):
        yield kind[0], file.read(_read_number(file))


def _sized(content: bytes) -> bytes:
    return _number(len(content)) + content


def _number(value: int) -> bytes:
    """Seven bits a byte, the lowest first; the eighth says that more follow."""
    return bytes([value]) if value < 128 else bytes([value % 128 + 128]) + _number(value // 128)


def _read_number(file: BytesIO) -> int:
    [byte] = file.read(1)
    return byte if byte < 128 else byte - 128 + 128 * _read_number(file)
