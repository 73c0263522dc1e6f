// A plain checker: fscanf on both files and a comparison in doubles, with slack so that neighbours pass.
// Takes INPUT OUTPUT ANSWER.
#include <cmath>
#include <cstdio>

int main(int argument_count, char** arguments) {
    if (argument_count != 4) return 3;
    std::FILE* output = std::fopen(arguments[2], "r");
    std::FILE* answer = std::fopen(arguments[3], "r");
    if (output == nullptr || answer == nullptr) return 3;
    double got = 0;
    double expected = 0;
    while (std::fscanf(answer, "%lf", &expected) == 1) {
        if (std::fscanf(output, "%lf", &got) != 1) return 2;
        if (std::abs(got - expected) > 1.5e-6) return 1;
    }
    return std::fscanf(output, "%lf", &got) == EOF ? 0 : 2;
}
