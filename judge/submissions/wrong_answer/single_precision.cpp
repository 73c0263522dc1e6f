// The right formula in float, whose seven digits do not reach the sixth place.
#include <cstdio>
#include <iostream>
#include <string>

int main() {
    for (std::string line; std::getline(std::cin, line);) {
        float a = 0, b = 0, c = 0;
        for (std::size_t sign = 1; line[sign] != ' ';) {
            const std::size_t end = line.find_first_of("+ ", sign + 1);
            const float value = line[sign + 1] == 'x' ? 1 : std::stof(line.substr(sign + 1));
            (sign == 1 ? a : line[end - 1] == 'x' ? b : c) = value;
            sign = end;
        }
        std::printf("%.6f\n", c - b * b / (4 * a));
    }
}
