"""Vector steps that LLVM finds one instruction for on x86, but that it must be told of for WebAssembly."""

from collections.abc import Iterator

from llvmlite import ir

from solver.native.compiler import TARGET, shuffled

_I32, _I64 = ir.IntType(32), ir.IntType(64)
_REGISTER = 128  # bits, in WebAssembly


def _call(builder: ir.IRBuilder, name: str, result: ir.Type, *arguments: ir.Value) -> ir.Value:
    kind = ir.FunctionType(result, [argument.type for argument in arguments])
    return builder.call(builder.module.declare_intrinsic(f"llvm.wasm.{name}", fnty=kind), arguments)


def _registers(builder: ir.IRBuilder, vector: ir.Value) -> Iterator[ir.Value]:
    lanes = _REGISTER // vector.type.element.width
    return (shuffled(builder, vector, range(start, start + lanes)) for start in range(0, vector.type.count, lanes))


def _joined(builder: ir.IRBuilder, parts: list[ir.Value]) -> ir.Value:
    if len(parts) == 1:
        return parts[0]
    low, high = _joined(builder, parts[: len(parts) // 2]), _joined(builder, parts[len(parts) // 2 :])
    lanes = 2 * low.type.count
    return builder.shuffle_vector(low, high, ir.VectorType(_I32, lanes)(list(range(lanes))))


def _signs(builder: ir.IRBuilder, registers: list[ir.Value]) -> ir.Value:
    """The top bits of the bytes, as one word."""
    word = _I64(0)
    for place, register in enumerate(registers):
        bits = builder.zext(_call(builder, "bitmask.v16i8", _I32, register), _I64)
        word = builder.or_(word, builder.shl(bits, _I64(16 * place)))
    return word


def flag_bits(builder: ir.IRBuilder, flags: ir.Value) -> ir.Value:
    """A bit for each lane of a comparison of bytes."""
    if not TARGET.is_wasm:
        return builder.zext(builder.bitcast(flags, ir.IntType(flags.type.count)), _I64)
    return _signs(builder, [*_registers(builder, builder.sext(flags, ir.VectorType(ir.IntType(8), flags.type.count)))])


def positive_bits(builder: ir.IRBuilder, numbers: ir.Value) -> ir.Value:
    """A bit for each of 64 32-bit numbers, none negative, that is not zero."""
    if not TARGET.is_wasm:
        return builder.bitcast(builder.icmp_signed("!=", numbers, numbers.type(None)), _I64)
    # Narrowing saturates, so a positive number stays so.
    registers = [*_registers(builder, numbers)]
    for lanes in (8, 16):
        narrow = ir.VectorType(ir.IntType(_REGISTER // lanes), lanes)
        name = f"narrow.signed.v{lanes}i{_REGISTER // lanes}.v{lanes // 2}i{2 * _REGISTER // lanes}"
        registers = [_call(builder, name, narrow, *registers[at : at + 2]) for at in range(0, len(registers), 2)]
    positive = (builder.icmp_signed(">", register, narrow(None)) for register in registers)
    return _signs(builder, [builder.sext(flags, narrow) for flags in positive])


def multiply_add(builder: ir.IRBuilder, left: ir.Value, right: ir.Value) -> ir.Value:
    """Multiplies 16-bit lanes, and adds each two neighbouring products in 32 bits."""
    lanes = left.type.count
    if TARGET.is_wasm:
        operands = zip(_registers(builder, left), _registers(builder, right), strict=True)
        return _joined(builder, [_call(builder, "dot", ir.VectorType(_I32, 4), *pair) for pair in operands])
    wide = ir.VectorType(_I32, lanes)
    products = builder.mul(builder.sext(left, wide), builder.sext(right, wide))
    return builder.add(*(shuffled(builder, products, range(start, lanes, 2)) for start in (0, 1)))
