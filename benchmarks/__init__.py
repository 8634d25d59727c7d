"""Speed and load measurements. Run each from the top level, as `python -m benchmarks.NAME`."""
