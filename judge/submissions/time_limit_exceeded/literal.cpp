// The statement's algorithm to the letter. With a = 2 it swings between two points for ever.
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>

int main() {
    char formula[1024];
    for (double x = 0; std::scanf(" y=%1023s (%lf,%*s", formula, &x) == 2;) {
        double k[3] = {};
        for (char* term = std::strtok(formula, "+"); term != nullptr; term = std::strtok(nullptr, "+")) {
            k[std::strchr(term, '^')   ? 2
              : std::strchr(term, 'x') ? 1
                                       : 0] = *term == 'x' ? 1 : std::atof(term);
        }
        for (;;) {
            const double step = 0.5 * (2 * k[2] * x + k[1]);
            if (std::fabs(step) < 1e-6) break;
            x -= step;
        }
        std::printf("%.6f\n", (k[2] * x + k[1]) * x + k[0]);
    }
}
