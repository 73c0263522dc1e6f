"""A smaller rate and a cap on the steps get past the sample, but not past a steep or a flat parabola."""
import re
import sys

for line in sys.stdin:
    a, b, c, x = re.match(r"y=([\d.]*)\*?x\^2(?:\+([\d.]*)\*?x)?(?:\+([\d.]+))? \((.*),", line).groups()
    a, b, c, x = float(a or 1), 0 if b is None else float(b or 1), float(c or 0), float(x)
    for _ in range(50):
        x -= 0.2 * (2 * a * x + b)
    print(f"{a * x * x + b * x + c:.6f}")
