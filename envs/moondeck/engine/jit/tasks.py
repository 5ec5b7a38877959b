"""What threads in compiled code are built on: atomics, calls of C functions, and handing a rule to another thread."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

from moondeck.engine.jit.arrays import WORD, first_item
from moondeck.engine.jit.compiler import declared, signature_of
from moondeck.engine.jit.intrinsics import native
from moondeck.engine.records import Array

_FUNCTION, _STATUS, _ERROR, _ARGUMENTS = range(4)  # the words of a task, and what follows them
_C_FUNCTION = ir.FunctionType(WORD, [WORD] * 4)


def _cell(builder: Any, words: Any, index: Any) -> Any:
    return builder.gep(first_item(builder, words), [index])


# Interpreted code runs on one thread, and so comes to none of these.


@native(types.int64, lambda _, builder, __, words, k: builder.load_atomic(_cell(builder, words, k), "acquire", 8))
def atomic_read(words: Array[int], index: int) -> int:
    """An item of an int64 array, as other threads last left it."""
    raise NotImplementedError


@native(
    types.int64, lambda _, builder, __, words, k, n: builder.atomic_rmw("add", _cell(builder, words, k), n, "acq_rel")
)
def atomic_add(words: Array[int], index: int, amount: int) -> int:
    """Add to an item, and return what it was."""
    raise NotImplementedError


def _emit_exchange(context: Any, builder: Any, kinds: Any, words: Any, index: Any, expected: Any, value: Any) -> Any:
    return builder.extract_value(
        builder.cmpxchg(_cell(builder, words, index), expected, value, "acq_rel", "acquire"), 1
    )


@native(types.boolean, _emit_exchange)
def compare_exchange(words: Array[int], index: int, expected: int, value: int) -> bool:
    """Replace an item if it is as expected, and return whether it was."""
    raise NotImplementedError


@native(
    types.int64, lambda _, builder, __, at, *args: builder.call(builder.inttoptr(at, _C_FUNCTION.as_pointer()), args)
)
def call_c(address: int, first: int, second: int, third: int, fourth: int) -> int:
    """Call a C function of up to four integers or pointers."""
    raise NotImplementedError


def _word(builder: Any, task: Any, index: int) -> Any:
    return builder.gep(builder.inttoptr(task, WORD.as_pointer()), [WORD(index)])


@native(types.int64, lambda _, builder, __, task: builder.load(_word(builder, task, _FUNCTION)))
def function_of(task: int) -> int:
    """The address of the C function `(task, thread)` that runs it."""
    raise NotImplementedError


def _emit_raise(context: Any, builder: Any, kinds: Any, task: Any) -> Any:
    status, error = builder.load(_word(builder, task, _STATUS)), builder.function.args[1]
    with cgutils.if_unlikely(builder, builder.icmp_signed("!=", status, WORD(0))):
        builder.store(builder.inttoptr(builder.load(_word(builder, task, _ERROR)), error.type.pointee), error)
        builder.ret(builder.trunc(status, builder.function.ftype.return_type))
    return context.get_dummy_value()


@native(types.void, _emit_raise)
def raise_from(task: int) -> None:
    """Raise what the task raised on any thread."""
    raise NotImplementedError


def task_maker(work: Callable[[Any, int], None]) -> Callable[[Any], int]:
    """Gives `new_task(arguments)`: the address of a task that runs the rule `work(arguments, thread)`.

    A task lies on the stack of the rule that made it, and so must be done before that returns.
    """

    def emit(context: Any, builder: Any, kinds: Any, arguments: Any) -> Any:
        sig, module = signature_of(work, (kinds[0], types.int64), {}), builder.module
        function = ir.Function(module, _C_FUNCTION, f"{builder.function.name}.{module.get_unique_name('task')}")
        inside = ir.IRBuilder(function.append_basic_block())
        task, thread = function.args[:2]
        given = inside.load(inside.bitcast(_word(inside, task, _ARGUMENTS), arguments.type.as_pointer())), thread
        callee = declared(work, context, module, sig)
        status, _ = context.call_conv.call_function(inside, callee, sig.return_type, sig.args, given)
        with cgutils.if_unlikely(inside, status.is_error):
            inside.store(inside.ptrtoint(status.excinfoptr, WORD), _word(inside, task, _ERROR))
            inside.store(inside.sext(status.code, WORD), _word(inside, task, _STATUS))
        inside.ret(WORD(0))
        words = [builder.ptrtoint(function, WORD), WORD(0), WORD(0)]
        whole = cgutils.make_anonymous_struct(builder, [*words, arguments])
        return builder.ptrtoint(cgutils.alloca_once_value(builder, whole), WORD)

    @native(types.int64, emit)
    def new_task(arguments: Any) -> int:
        raise NotImplementedError(work)  # naming it here puts it in the caller's cache key

    return new_task
