/* The minimum of a*x^2 + b*x + c is c - b^2 / 4a. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(void) {
    char formula[1024];
    while (scanf(" y=%1023s %*s", formula) == 1) {
        double by_degree[3] = {0, 0, 0};
        for (char* term = strtok(formula, "+"); term != NULL; term = strtok(NULL, "+")) {
            by_degree[strchr(term, '^') ? 2 : strchr(term, 'x') ? 1 : 0] = *term == 'x' ? 1 : atof(term);
        }
        printf("%.6f\n", by_degree[0] - by_degree[1] * by_degree[1] / (4 * by_degree[2]));
    }
    return 0;
}
