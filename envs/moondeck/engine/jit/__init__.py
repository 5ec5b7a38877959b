"""Compiling rules. No code outside this package touches Numba or LLVM."""
