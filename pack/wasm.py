"""Edits a WebAssembly module: the memory that it starts with, and its functions."""

import struct
from collections.abc import Iterable, Iterator
from io import BytesIO

HEADER_SIZE = 8
CODE, DATA, DATA_COUNT = 10, 11, 12  # sections
AT_A_FIXED_ADDRESS = b"\x00\x41"  # an active segment, then i32.const
AT_ADDRESS_ZERO = AT_A_FIXED_ADDRESS + b"\x00\x0b"
OPCODES = {
    "if": "0440",
    "br_if": "0d",
    "call": "10",
    "drop": "1a",
    "select": "1b",
    "local.get": "20",
    "local.set": "21",
    "global.get": "23",
    "i32.load": "28",
    "i32.const": "41",
    "f64.const": "44",
    "i32.eqz": "45",
    "i32.eq": "46",
    "i32.ne": "47",
    "i32.lt_u": "49",
    "i32.add": "6a",
    "i32.sub": "6b",
    "i32.and": "71",
    "i32.or": "72",
    "i32.shl": "74",
}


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
    return _with_sections(module, new)


def with_edits(module: bytes, edits: Iterable[tuple[int, str, str]]) -> bytes:
    """Each edit is a function's place, instructions that it has once, and what to put there."""
    code = BytesIO(dict(_sections(module))[CODE])
    bodies = [code.read(_read_number(code)) for _ in range(_read_number(code))]
    for place, old, new in edits:
        if bodies[place].count(_assembled(old)) != 1:
            raise ValueError(f"The pack expects this once in a compiled function: {old}")
        bodies[place] = bodies[place].replace(_assembled(old), _assembled(new))
    return _with_sections(module, {CODE: _number(len(bodies)) + b"".join(map(_sized, bodies))})


def _assembled(instructions: str) -> bytes:
    code = b""
    for name, *numbers in map(str.split, instructions.split(";")):
        code += bytes.fromhex(OPCODES[name])
        for number in map(int, numbers):
            is_float, is_signed = name == "f64.const", name == "i32.const"
            code += struct.pack("<d", number) if is_float else _number(number, is_signed)
    return code


def _with_sections(module: bytes, new: dict[int, bytes]) -> bytes:
    sections = (bytes([kind]) + _sized(new.get(kind, old)) for kind, old in _sections(module))
    return module[:HEADER_SIZE] + b"".join(sections)


def _sections(module: bytes) -> Iterator[tuple[int, bytes]]:
    file = BytesIO(module[HEADER_SIZE:])
    while kind := file.read(1):
        yield kind[0], file.read(_read_number(file))


def _sized(content: bytes) -> bytes:
    return _number(len(content)) + content


def _number(value: int, is_signed: bool = False) -> bytes:
    """Seven bits a byte, the lowest first; the eighth says that more follow."""
    if value < (64 if is_signed else 128):
        return bytes([value])
    return bytes([value % 128 + 128]) + _number(value // 128, is_signed)


def _read_number(file: BytesIO) -> int:
    [byte] = file.read(1)
    return byte if byte < 128 else byte - 128 + 128 * _read_number(file)
