"""Expects a number before every x but the first, so a bare +x raises ValueError."""
import sys

for line in sys.stdin:
    first, *rest = line.split()[0][2:].split("+")
    a = float(first.split("*")[0]) if "*" in first else 1.0
    b = sum(float(term.split("*")[0]) for term in rest if "x" in term)
    c = sum(float(term) for term in rest if "x" not in term)
    print(f"{c - b * b / (4 * a):.6f}")
