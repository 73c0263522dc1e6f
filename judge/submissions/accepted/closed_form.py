"""The minimum of a*x^2 + b*x + c is c - b^2 / 4a."""
import sys

for line in sys.stdin:
    coefficients = {"^2": 0.0, "": 0.0, None: 0.0}
    for term in line.split()[0][2:].split("+"):
        number, x, power = term.partition("x")
        coefficients[power if x else None] = float(number.rstrip("*") or 1)
    a, b, c = coefficients.values()
    print(f"{c - b * b / (4 * a):.6f}")
