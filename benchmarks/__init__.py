"""Measurements of speed, memory, strength and endurance. Run as `python -m benchmarks.NAME`."""
