/* Takes the coefficients for whole numbers, as they are in the sample. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(void) {
    char line[1024];
    while (fgets(line, sizeof line, stdin) != NULL) {
        const char* term = line + 2;
        const double a = *term == 'x' ? 1 : atoi(term);
        double b = 0, c = 0;
        while ((term = strchr(term, '+')) != NULL) {
            ++term;
            if (strchr(term, 'x') == NULL) {
                c = atoi(term);
            } else {
                b = *term == 'x' ? 1 : atoi(term);
            }
        }
        printf("%.6f\n", c - b * b / (4 * a));
    }
    return 0;
}
