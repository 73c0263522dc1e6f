// The minimum of a*x^2 + b*x + c is c - b^2 / 4a, so the point can be skipped.
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <sstream>
#include <string>

int main() {
    std::ios::sync_with_stdio(false);
    for (std::string formula, point; std::cin >> formula >> point;) {
        double a = 0, b = 0, c = 0;
        std::istringstream terms(formula.substr(2));
        for (std::string term; std::getline(terms, term, '+');) {
            const double value = term[0] == 'x' ? 1 : std::atof(term.c_str());
            (term.find('^') != std::string::npos ? a : term.back() == 'x' ? b : c) = value;
        }
        const double minimum = c - b * b / (4 * a);
        std::printf("%.6f\n", minimum <= 0 && minimum >= -5e-7 ? 0 : minimum);
    }
}
