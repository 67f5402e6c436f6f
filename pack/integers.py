"""Makes a whole number 64-bit in the browser's NumPy, for every caller, as it is on a computer.

NumPy takes the width of a pointer for it, which WebAssembly makes 32 bits. That choice is compiled
into a few functions, and is changed there. Positions (`intp`) are C's `long`, and must stay so
for compiled code: `kit/running/positions.py` widens those that reach a widget.

Functions and globals are numbered as by `wasm-objdump -d`, in the one build of NumPy that we pin.
"""

from .archives import Files
from .glue import replace_once
from .wasm import with_edits

# NumPy's type numbers. Signed types have the odd ones, and booleans 0.
UINT, LONG, INT64 = 6, 7, 9
DESCR_FROM_TYPE, COPY_INTO, ASSIGN_ARRAY = 664, 3867, 3679
# The globals that point to NumPy's classes of these types.
INTP_CLASS, INT64_CLASS, UINT64_CLASS = 270, 272, 300
DESCR_OF, NUMBER_OF = "i32.load 2 28", "i32.load 2 16"
SAFE, UNSAFE, SAME_VALUE = 2, 4, 64
FORCED_OR_OUTPUT = 0x2010

A_LONG, AN_INT64 = (f"i32.const {type_}; call {DESCR_FROM_TYPE}" for type_ in (LONG, INT64))
# In PyArray_FromArray: whether whole numbers that may be wider are wanted as positions.
IS_NARROWING = f"""
    local.get 0; {DESCR_OF}; {NUMBER_OF}; i32.const {UINT}; i32.sub; i32.const 4; i32.lt_u;
    local.get 3; {NUMBER_OF}; i32.const {LONG}; i32.eq; i32.and"""

CORE = [
    # discover_descriptor_from_pylong and int_default_descriptor: np.array([1]).
    (3572, f"i32.const {LONG}; i32.const {INT64}", f"i32.const {INT64}; i32.const {INT64}"),
    (3572, f"i32.const {LONG}; local.set 0", f"i32.const {INT64}; local.set 0"),
    (3573, A_LONG, AN_INT64),
    # mark_pyscalar_operand, and the zero that it puts in the place of a number: np.power(2, 40).
    (5681, f"{NUMBER_OF}; i32.const {LONG}", f"{NUMBER_OF}; i32.const {INT64}"),
    (4507, f"i32.const 0; i32.const 0; {A_LONG}", f"i32.const 0; i32.const 0; {AN_INT64}"),
    # int_common_dtype: mask * 1.
    (3574, f"br_if 1; global.get {INTP_CLASS}", f"br_if 1; global.get {INT64_CLASS}"),
    # _convert_from_type: dtype=int.
    (3987, f"local.get 0; i32.eq; if; {A_LONG}", f"local.get 0; i32.eq; if; {AN_INT64}"),
    # PyArray_TypestrConvert: "i4" is C's int, so that only a position is a long.
    (
        3994,
        "global.get 0; i32.const 343584; i32.add; local.get 4; i32.const 2; i32.shl; i32.add;"
        "i32.load 2 0",
        "local.get 5; i32.const 1; i32.or",
    ),
    # reducelike_promote_and_resolve: sums and products, of anything but positions.
    (
        5699,
        f"global.get {INTP_CLASS}; local.get 12; i32.eqz; br_if 0; drop",
        f"""global.get {INT64_CLASS}; global.get {UINT64_CLASS};
        local.get 12; i32.const 1; i32.and; local.get 12; i32.eqz; i32.or; select;
        local.get 12; i32.const {LONG}; i32.ne; br_if 0; drop""",
    ),
    # PyArray_FromArray: compiled code takes int64 for its positions and counts, if they fit.
    (
        3883,
        f"i32.const 3; i32.const {SAFE}",
        f"i32.const 3; {IS_NARROWING}; i32.const {SAFE}; i32.add",
    ),
    (
        3883,
        f"call {COPY_INTO}",
        f"""i32.const 0; i32.const {UNSAFE | SAME_VALUE}; i32.const {UNSAFE}; {IS_NARROWING};
        local.get 2; i32.const {FORCED_OR_OUTPUT}; i32.and; i32.eqz; i32.and; select;
        call {ASSIGN_ARRAY}""",
    ),
]
RANDOM = [
    # RandomState.randint: `int` is not taken for a long.
    (248, "global.get 17; local.get 3; i32.ne; if", "i32.const 1; if"),
    # legacy_random_zipf: too large a number is not drawn again, which nobody could notice.
    (400, f"f64.const {2**31 - 1}", f"f64.const {2**63}"),
]
# Each library's edits, and the number of its first function.
LIBRARIES = {"numpy/_core/_multiarray_umath.": (CORE, 653), "numpy/random/mtrand.": (RANDOM, 157)}

# Everywhere else a Python integer is as wide as a position, and pandas counts on it when it joins
# the two: its compiled code refuses anything but positions.
JOINING = """
def _as_positions(parts):
    kinds = {getattr(getattr(part, "dtype", None), "num", None) for part in parts}
    if kinds != {7, None}:
        return parts
    arrays = [_multiarray_umath.asanyarray(part) for part in parts]
    fit = (a.dtype.num == 7 or a.dtype.num == 9 and (a == a.astype("l")).all() for a in arrays)
    return [a.astype("l", copy=False) for a in arrays] if all(fit) else parts

@functools.wraps(_multiarray_umath.concatenate)
def _concatenate(arrays, /, *args, **options):
    joined = _multiarray_umath.concatenate(arrays, *args, **options)
    if joined.dtype.num != 9 or (parts := _as_positions(arrays)) is arrays:
        return joined
    return _multiarray_umath.concatenate(parts, *args, **options)
"""
DISPATCHED = "@array_function_from_c_func_and_dispatcher({})\n"
AS_POSITIONS = "_nx.multiarray._as_positions"
SOURCES = [
    ("_core/_type_aliases.py", '"int_": "intp"', '"int_": "int64"'),
    ("_core/_type_aliases.py", '"uint": "uintp"', '"uint": "uint64"'),
    ("_core/_type_aliases.py", '"int": "int_",', '"int": "int_", "int32": "intc",'),
    (
        "_core/multiarray.py",
        DISPATCHED.format("_multiarray_umath.concatenate"),
        JOINING + DISPATCHED.format("_concatenate"),
    ),
    ("_core/shape_base.py", "atleast_1d(*tup)", f"atleast_1d(*{AS_POSITIONS}(tup))"),
    (
        "lib/_function_base_impl.py",
        "_array_converter(arr, values)",
        f"_array_converter(*{AS_POSITIONS}((arr, values)))",
    ),
]


def widened(numpy: Files) -> Files:
    """The files of NumPy's wheel."""
    files = dict(numpy)
    for prefix, (edits, first) in LIBRARIES.items():
        [path] = (path for path in files if path.startswith(prefix) and path.endswith(".so"))
        files[path] = with_edits(files[path], [(n - first, old, new) for n, old, new in edits])
    for name, old, new in SOURCES:
        files[f"numpy/{name}"] = replace_once(files[f"numpy/{name}"].decode(), old, new).encode()
    return files
