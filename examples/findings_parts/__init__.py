"""The parts of examples/findings.py."""
