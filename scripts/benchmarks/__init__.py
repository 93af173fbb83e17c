"""The benchmarks that scripts/bench.py runs. docs/performance.md gives their figures."""
