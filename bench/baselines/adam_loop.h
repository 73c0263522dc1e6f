// The yardsticks for a map: Adam from one start at a time, with a gradient derived by hand.
#pragma once

namespace descent::baseline {

// Each returns x + y after `steps` steps at rate 0.1.
double adam_on_rosenbrock(double x, double y, int steps);  // (1 - x)^2 + 100(y - x^2)^2
double adam_on_waves(double x, double y, int steps);       // sin(x)cos(y) + 0.1exp(0.5x) + 0.05y^2

}  // namespace descent::baseline
