import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Scanner;

/** The minimum is (4ac - b^2) / 4a, here in exact decimals. */
public class ClosedForm {
    public static void main(String[] arguments) {
        Scanner input = new Scanner(System.in);
        StringBuilder output = new StringBuilder();
        while (input.hasNextLine()) {
            String line = input.nextLine();
            BigDecimal[] byDegree = {BigDecimal.ZERO, BigDecimal.ZERO, BigDecimal.ZERO};
            for (String term : line.substring(2, line.indexOf(' ')).split("\\+")) {
                int x = term.indexOf('x');
                String number = x < 0 ? term : x == 0 ? "1" : term.substring(0, x - 1);
                byDegree[x < 0 ? 0 : term.contains("^") ? 2 : 1] = new BigDecimal(number);
            }
            BigDecimal fourA = byDegree[2].multiply(BigDecimal.valueOf(4));
            BigDecimal numerator = fourA.multiply(byDegree[0]).subtract(byDegree[1].pow(2));
            output.append(numerator.divide(fourA, 6, RoundingMode.HALF_EVEN).toPlainString()).append('\n');
        }
        System.out.print(output);
    }
}
