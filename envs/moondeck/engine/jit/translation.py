"""From one rule's bytecode to LLVM code: the passes of Numba that rules need, with short cuts in the slowest two."""

import copy
import operator
from functools import cache, partial
from types import CodeType
from typing import Any, get_type_hints

from numba import types
from numba.core import analysis, cgutils, compiler, ir, lowering, typed_passes, untyped_passes
from numba.core.errors import LoweringError, new_error_context  # type: ignore[attr-defined]
from numba.core.targetconfig import ConfigStack

from moondeck.engine.jit.arrays import WORD, array_at, item_at

_NUMBERS = (types.Integer, types.Float, types.Boolean)


def _inlined_builtin(function: Any, args: Any) -> Any:
    """The signature of `min` or `max` of two numbers, or of `int`, for each of which Numba would compile a function."""
    key, args = getattr(function, "typing_key", None), [types.unliteral(kind) for kind in args]
    if len(args) != {min: 2, max: 2, int: 1}.get(key) or not all(isinstance(kind, _NUMBERS) for kind in args):
        return None
    return key, args


def _widened(sig: Any) -> Any:
    """That of a named tuple's constructor, with numbers as wide as its fields are declared.

    Numba takes the arguments' types, and converts no named tuple to another. From 3.12 on, Python may turn
    `return Pair(1, narrow if x else 0)` into two calls, whose results would then differ in type.
    """
    made = sig.return_type
    hints = get_type_hints(made.instance_class)

    def wide(name: str, kind: Any) -> Any:
        if hints.get(name) is int and isinstance(kind, types.Integer | types.Boolean):
            return types.int64
        return types.float64 if hints.get(name) is float and isinstance(kind, _NUMBERS) else kind

    kinds = [*map(wide, made.fields, made.types)]
    return sig.replace(return_type=types.BaseTuple.from_types(kinds, made.instance_class))


@cache
def _remembering(context: Any) -> Any:
    """A typing context that answers each question once. Inference asks again in every round, and in every rule."""
    other = copy.copy(context)

    @cache
    def call_type(function: Any, args: tuple[Any, ...], named: tuple[Any, ...]) -> Any:
        if named or not (found := _inlined_builtin(function, args)):
            sig = context.resolve_function_type(function, args, dict(named))
            return _widened(sig) if sig and isinstance(function, types.NamedTupleClass) else sig
        key, kinds = found
        result = types.intp if key is int and not isinstance(kinds[0], types.Integer) else context.unify_types(*kinds)
        return result(*kinds)

    def resolve_function_type(function: Any, args: Any, named: Any) -> Any:
        if all(isinstance(kind, types.Type) for kind in args):  # a constant index comes as itself
            return call_type(function, tuple(args), tuple(dict(named).items()))
        return context.resolve_function_type(function, args, named)

    other.resolve_function_type = resolve_function_type
    other.resolve_getattr, other.resolve_setattr = cache(context.resolve_getattr), cache(context.resolve_setattr)
    other.resolve_setitem = cache(context.resolve_setitem)
    return other


class _Inference(typed_passes.NopythonTypeInference):  # type: ignore[misc]
    def run_pass(self, state: Any) -> None:
        usual, state.typingctx = state.typingctx, _remembering(state.typingctx)
        super().run_pass(state)
        state.typingctx = usual


@cache
def _operator_type(context: Any, function: Any, args: Any) -> tuple[Any, Any]:
    kind = context.resolve_value_type(function)
    return kind, kind.get_call_type(context, args, {})


def _is_plain(array: Any, index: Any) -> bool:
    return isinstance(array, types.Array) and array.layout == "C" and isinstance(index, types.Integer)


class _Lower(lowering.Lower):  # type: ignore[misc]
    """Whatever is not a contiguous array or a plain number is left to Numba."""

    def lower_block(self, block: Any) -> None:
        self.builder.catches = bool(self.func_ir.func_id.code.co_exceptiontable)
        self.pre_block(block)
        for step in block.body:
            self.loc = step.loc
            try:
                self.lower_inst(step)
            except Exception:
                with new_error_context("at {loc}", loc=step.loc, errcls_=partial(LoweringError, loc=step.loc)):
                    raise
        self.post_block(block)

    def lower_inst(self, step: Any) -> None:
        if isinstance(step, ir.SetItem | ir.StaticSetItem):
            kind, index = self.typeof(step.target.name), self._index(step)
            if index and _is_plain(kind, self.typeof(index.name)) and kind.ndim == 1 and kind.dtype in _scalars():
                self.debuginfo.mark_location(self.builder, self.loc.line)
                value = self._as(step.value, self.fndesc.calltypes[step].args[2], kind.dtype)
                self.context.pack_value(self.builder, kind.dtype, value, self._item(step.target, index)[0])
                return
        super().lower_inst(step)

    def lower_expr(self, result: Any, expr: Any) -> Any:
        context, builder = self.context, self.builder
        if expr.op not in ("getattr", "getitem", "static_getitem"):
            return super().lower_expr(result, expr)
        kind, index = self.typeof(expr.value.name), expr.op != "getattr" and self._index(expr)
        if expr.op == "getattr" and isinstance(kind, types.Record) and isinstance(result, types.NestedArray):
            data = builder.gep(self.loadvar(expr.value.name), [WORD(0), WORD(kind.offset(expr.attr))], inbounds=True)
            return array_at(context, builder, result, data, result.shape)
        if index and _is_plain(kind, self.typeof(index.name)):
            pointer, shape = self._item(expr.value, index)
            if shape:
                return array_at(context, builder, result, pointer, shape)
            return context.cast(builder, context.unpack_value(builder, kind.dtype, pointer), kind.dtype, result)
        return super().lower_expr(result, expr)

    def lower_binop(self, result: Any, expr: Any, function: Any) -> Any:
        sig = self.fndesc.calltypes[expr]
        if function in (operator.pow, operator.ipow) or not all(isinstance(kind, _NUMBERS) for kind in sig.args):
            return super().lower_binop(result, expr, function)
        value = self._operated(function, sig.args, self._as(expr.lhs, sig.args[0]), self._as(expr.rhs, sig.args[1]))
        return self.context.cast(self.builder, value, sig.return_type, result)

    def lower_call(self, result: Any, expr: Any) -> Any:
        found = _inlined_builtin(self.typeof(expr.func.name), [self.typeof(each.name) for each in expr.args])
        if expr.kws or expr.vararg or not found:
            return super().lower_call(result, expr)
        kind = self.fndesc.calltypes[expr].return_type
        value, *others = (self._as(each, kind) for each in expr.args)
        for other in others:
            better = self._operated(operator.lt if found[0] is min else operator.gt, (kind, kind), other, value)
            value = self.builder.select(better, other, value)
        return self.context.cast(self.builder, value, kind, result)

    def _operated(self, function: Any, kinds: Any, *values: Any) -> Any:
        operation = self.context.get_function(*_operator_type(self.context.typing_context, function, kinds))
        return operation(self.builder, values)

    def _as(self, variable: Any, *kinds: Any) -> Any:
        value, now = self.loadvar(variable.name), self.typeof(variable.name)
        for kind in kinds:
            value, now = self.context.cast(self.builder, value, now, kind), kind
        return value

    def _index(self, step: Any) -> Any:
        """None for a constant that counts from the end."""
        if isinstance(step.index, ir.Var):
            return step.index
        return step.index_var if isinstance(step.index, int) and step.index >= 0 else None

    def _item(self, array: Any, index: Any) -> tuple[Any, list[Any]]:
        kind, value = self.typeof(array.name), self.loadvar(array.name)
        return item_at(self.context, self.builder, kind, value, self._as(index, types.intp))


@cache
def _scalars() -> frozenset[Any]:
    return frozenset({*types.integer_domain, *types.real_domain, types.boolean})


class _Lowering(typed_passes.NativeLowering):  # type: ignore[misc]
    lowering_class = _Lower


class _InnerFunctions(untyped_passes.InlineClosureLikes):  # type: ignore[misc]
    def run_pass(self, state: Any) -> None:
        if any(isinstance(each, CodeType) for each in state.func_id.code.co_consts):
            super().run_pass(state)


class _DeadBranches:
    def run_pass(self, state: Any) -> None:
        analysis.dead_branch_prune(state.func_ir, state.args)


_PASSES = (
    untyped_passes.TranslateByteCode,
    untyped_passes.FixupArgs,
    untyped_passes.IRProcessing,
    _InnerFunctions,
    _DeadBranches,
    untyped_passes.GenericRewrites,
    untyped_passes.RewriteDynamicRaises,
    untyped_passes.ReconstructSSA,
    _Inference,
    typed_passes.PreLowerStripPhis,
    typed_passes.InlineOverloads,
    _Lowering,
    typed_passes.NoPythonBackend,
)


class RuleCompiler(compiler.CompilerBase):  # type: ignore[misc]
    def _compile_core(self) -> Any:
        with ConfigStack().enter(self.state.flags.copy()):
            for each in _PASSES:
                each().run_pass(self.state)
        return self.state.cr


def call(context: Any, builder: Any, callee: Any, sig: Any, args: Any) -> Any:
    """Call a compiled rule, and pass on what it raises."""
    convention = context.call_conv
    if getattr(builder, "catches", True):
        status, result = convention.call_function(builder, callee, sig.return_type, sig.args, args)
        with cgutils.if_unlikely(builder, status.is_error):
            convention.return_status_propagate(builder, status)
        return result
    result = cgutils.alloca_once(builder, convention.get_return_type(sig.return_type).pointee)
    given = context.get_arg_packer(sig.args).as_arguments(builder, args)
    status = builder.call(callee, [result, builder.function.args[1], *given])
    with cgutils.if_unlikely(builder, builder.icmp_signed("!=", status, status.type(0))):
        builder.ret(status)
    return context.get_returned_value(builder, sig.return_type, builder.load(result))
