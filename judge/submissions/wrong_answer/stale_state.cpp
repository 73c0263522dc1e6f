// Never resets b and c, so a case that leaves one out takes it from the case before.
#include <cctype>
#include <cstdio>
#include <iostream>

double a, b, c;

int main() {
    while (std::cin.ignore(2) && std::cin.peek() != EOF) {
        do {
            double value = 1;
            if (std::isdigit(std::cin.peek()) != 0) std::cin >> value;
            if (std::cin.peek() == '*') std::cin.ignore();
            if (std::cin.peek() != 'x') {
                c = value;
            } else if (std::cin.ignore().peek() != '^') {
                b = value;
            } else {
                a = value;
                std::cin.ignore(2);
            }
        } while (std::cin.get() == '+');
        std::cin.ignore(1024, '\n');
        std::printf("%.6f\n", c - b * b / (4 * a));
    }
}
