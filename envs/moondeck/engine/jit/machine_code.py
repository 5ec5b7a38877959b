"""How LLVM code becomes machine code, where that differs from Numba's own way.

Numba links, optimises and emits code for every function, together with everything it calls.
Rules skip those steps, which then happen once, in the unit or the kernel that uses them.
"""

from collections.abc import Iterable, Mapping
from typing import Any

from llvmlite import binding, ir
from numba.core import codegen
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target
from numba.core.runtime import rtsys

from moondeck.engine.jit.translation import RuleCompiler


def _tell_floats_from_ints(module: Any) -> None:
    """No field is both, so writing an observation need not make LLVM read the state again."""
    root, zero = module.add_metadata(["moondeck"]), ir.IntType(64)(0)
    kinds = {kind: module.add_metadata([kind.__name__, root, zero]) for kind in (ir.FloatType, ir.IntType)}
    tags = {kind: module.add_metadata([node, node, zero]) for kind, node in kinds.items()}
    for step in (step for function in module.functions for block in function.blocks for step in block.instructions):
        if isinstance(step, ir.LoadInstr | ir.StoreInstr):
            moved = step.type if isinstance(step, ir.LoadInstr) else step.operands[0].type
            if tag := tags.get(type(moved.element if isinstance(moved, ir.VectorType) else moved)):
                step.set_metadata("tbaa", tag)


class RuleCode(codegen.JITCodeLibrary):  # type: ignore[misc]
    """One rule alone: not linked with what it calls, nor optimised, nor emitted."""

    def add_ir_module(self, module: Any) -> None:
        _tell_floats_from_ints(module)
        self._final_module.link_in(binding.parse_assembly(str(module)))

    def finalize(self) -> None:
        self._finalized = True

    def _get_module_for_linking(self) -> Any:
        """With all that it reaches, for a caller that is no rule."""
        whole = _linked([self])
        for function in whole.functions:
            if not function.is_declaration and function.linkage == binding.Linkage.external:
                function.linkage = "linkonce_odr"
        return whole


def _linked(libraries: Iterable[Any]) -> Any:
    reached = dict.fromkeys(libraries)
    waiting = list(reached)
    for library in waiting:
        for called in library._linking_libraries if isinstance(library, RuleCode) else ():
            if called not in reached:
                reached[called] = waiting.append(called)  # type: ignore[func-returns-value]
    rules = [each._final_module.clone() for each in waiting if isinstance(each, RuleCode)]
    while len(rules) > 1:  # in pairs, for linking takes time by the size of both sides
        for first, second in zip(rules[::2], rules[1::2], strict=False):
            first.link_in(second)
        rules = rules[::2]
    for library in waiting:
        if not isinstance(library, RuleCode):
            rules[0].link_in(library._get_module_for_linking(), preserve=True)
    return rules[0]


def _optimize(module: Any, unroll: bool = True) -> None:
    options = binding.create_pipeline_tuning_options(speed_level=3)
    options.loop_vectorization = options.slp_vectorization = False  # our loops are too short to gain
    options.loop_unrolling = unroll
    builder = binding.create_pass_builder(_codegen()._tm, options)
    builder.getModulePassManager().run(module, builder)


def _make_private(symbols: Iterable[Any], owner: str) -> None:
    """Renamed, or code that Numba compiles later would be linked to these, which LLVM changes, in place of its own."""
    for each in symbols:
        if not each.is_declaration:
            each.linkage, each.name = "internal", f"{each.name}.{owner}"


def _codegen() -> Any:
    return cpu_target.target_context.codegen()


class _KernelCode(codegen.JITCodeLibrary):  # type: ignore[misc]
    _linking_libraries: list[Any]

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def finalize(self) -> None:
        """Its rules are made private, so that LLVM may inline them freely and change how they are called."""
        rules = [each for each in self._linking_libraries if isinstance(each, RuleCode)]
        self._linking_libraries = [each for each in self._linking_libraries if each not in rules]
        self._own = {function.name for function in self._final_module.functions if not function.is_declaration}
        if rules:
            self._final_module.link_in(_linked(rules))
        super().finalize()

    def _optimize_final_module(self) -> None:
        _make_private((each for each in self._final_module.functions if each.name not in self._own), self.name)
        _optimize(self._final_module, unroll=False)  # which would only take time


class KernelCompiler(RuleCompiler):
    def compile_extra(self, function: Any) -> Any:
        self.state.library = _KernelCode(self.state.targetctx.codegen(), function.__qualname__)
        self.state.library.enable_object_caching()
        return super().compile_extra(function)


def emitted(rules: Mapping[str, Any]) -> tuple[bytes, bool]:
    """An object file that holds these compiled rules under these names, and whether another process could load it."""
    module = _linked(each.library for each in rules.values())
    public = {name: module.get_function(result.fndesc.mangled_name) for name, result in rules.items()}
    _make_private((*module.functions, *module.global_variables), next(iter(rules)))
    for name, function in public.items():
        function.linkage, function.name = "external", name
    module.verify()
    _optimize(module)
    portable = not any(each.name.startswith("numba.dynamic.globals") for each in module.global_variables)
    return _codegen()._tm.emit_object(module), portable


@global_compiler_lock  # type: ignore[untyped-decorator]
def loaded(code: bytes, names: Iterable[str]) -> list[int]:
    """The addresses of these functions of an object file. It stays in memory for good."""
    rtsys.initialize(cpu_target.target_context)  # which tells LLVM where Numba's own C functions are
    engine = _codegen()._engine._ee
    engine.add_object_file(binding.ObjectFileRef.from_data(code))
    engine.finalize_object()
    return [engine.get_function_address(name) for name in names]
