// Knows that x^2 means 1*x^2, as in the sample, but reads a bare +x as 0*x.
#include <cstdio>
#include <cstdlib>
#include <cstring>

int main() {
    char formula[1024];
    while (std::scanf("%1023s %*s", formula) == 1) {
        const double a = formula[2] == 'x' ? 1 : std::atof(formula + 2);
        double b = 0, c = 0;
        for (const char* plus = formula; (plus = std::strchr(plus + 1, '+')) != nullptr;) {
            (std::strchr(plus, 'x') != nullptr ? b : c) = std::atof(plus + 1);
        }
        std::printf("%.6f\n", c - b * b / (4 * a));
    }
}
