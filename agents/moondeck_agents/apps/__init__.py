"""What people run: the command line, playing in a terminal or a browser, and the benchmarks."""
