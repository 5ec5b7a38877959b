"""How rules become machine code, where that differs from Numba's own way.

Numba links, optimises and emits code for every function, together with everything it calls.
Rules skip those steps, which then happen once, in the kernel that uses them.
"""

from typing import Any

import numba as nb
from llvmlite import binding, ir
from numba.core import codegen, compiler
from numba.core.compiler_machinery import LoweringPass, register_pass
from numba.core.ir import SetItem
from numba.core.typed_passes import IRLegalization


def _tell_floats_from_ints(module: Any) -> None:
    """No field is both, so writing an observation need not make LLVM read the state again."""
    root, zero = module.add_metadata(["moondeck"]), ir.IntType(64)(0)
    kinds = {kind: module.add_metadata([kind.__name__, root, zero]) for kind in (ir.FloatType, ir.IntType)}
    for step in (step for function in module.functions for block in function.blocks for step in block.instructions):
        if isinstance(step, ir.LoadInstr | ir.StoreInstr):
            moved = step.type if isinstance(step, ir.LoadInstr) else step.operands[0].type
            if kind := kinds.get(type(moved.element if isinstance(moved, ir.VectorType) else moved)):
                step.set_metadata("tbaa", module.add_metadata([kind, kind, zero]))


@register_pass(mutates_CFG=False, analysis_only=False)
class _UnsignedIndices(LoweringPass):  # type: ignore[misc]
    """A computed index does not count from the end, which would cost three instructions. Bounds checks catch it."""

    _name = "moondeck_unsigned_indices"

    def __init__(self) -> None:
        super().__init__()

    def run_pass(self, state: Any) -> bool:
        for step, sig in list(state.calltypes.items()):
            indexes = isinstance(step, SetItem) or getattr(step, "op", None) == "getitem"
            if indexes and isinstance(sig.args[0], nb.types.Array) and isinstance(sig.args[1], nb.types.Integer):
                del state.calltypes[step]
                state.calltypes[step] = sig.replace(args=(sig.args[0], nb.uintp, *sig.args[2:]))
        return True


class RuleCompiler(compiler.Compiler):  # type: ignore[misc]
    def define_pipelines(self) -> list[Any]:
        passes = compiler.DefaultPassBuilder.define_nopython_pipeline(self.state)
        passes.add_pass_after(_UnsignedIndices, IRLegalization)
        passes.finalize()
        return [passes]


class RuleCode(codegen.JITCodeLibrary):  # type: ignore[misc]
    """One rule alone: not linked with what it calls, nor optimised, nor emitted."""

    def add_ir_module(self, module: Any) -> None:
        _tell_floats_from_ints(module)
        super().add_ir_module(module)

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def finalize(self) -> None:
        self._finalized = True

    def _get_module_for_linking(self) -> Any:
        """With all that it reaches, for a caller that is no rule."""
        whole, reached = self._final_module.clone(), [self]
        for library in reached:
            if isinstance(library, RuleCode):
                reached += [called for called in dict.fromkeys(library._linking_libraries) if called not in reached]
        for library in reached[1:]:
            code = library._final_module if isinstance(library, RuleCode) else library._get_module_for_linking()
            whole.link_in(code, preserve=True)
        for function in whole.functions:
            if not function.is_declaration and function.linkage == binding.Linkage.external:
                function.linkage = "linkonce_odr"
        return whole


class _KernelCode(codegen.JITCodeLibrary):  # type: ignore[misc]
    def _optimize_final_module(self) -> None:
        """Its rules are made private, so that LLVM may inline them freely and change how they are called."""
        for function in self._final_module.functions:
            if function.linkage == binding.Linkage.linkonce_odr:
                # Renamed, or code that Numba compiles later would be linked to this changed one in place of its own.
                function.linkage, function.name = "internal", f"{function.name}.{self.name}"
        passes, builder = self._codegen._module_pass_manager(loop_vectorize=False)  # our loops are too short to gain
        passes.run(self._final_module, builder)


class KernelCompiler(RuleCompiler):
    def compile_extra(self, function: Any) -> Any:
        self.state.library = _KernelCode(self.state.targetctx.codegen(), function.__qualname__)
        self.state.library.enable_object_caching()
        return super().compile_extra(function)
