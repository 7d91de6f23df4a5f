import java.security.SecureRandom;
import java.util.Scanner;

public class Assign2 {
    public static void main(String[] args) {
        SecureRandom dice = new SecureRandom();
        Scanner in = new Scanner(System.in);
        int[] row = {10, 10, 10};
        while (true) {
            draw(row);
            int r, n = 0;
            do {
                System.out.print("Pile? ");
                String t = in.next();
                r = t.length() > 1 ? -1 : "aAbBcC".indexOf(t);
                if (r >= 0 && row[r / 2] > 0) {
                    System.out.print("Amount? ");
                    n = in.nextInt();
                }
            } while (r < 0 || n < 1 || n > row[r / 2]);
            row[r / 2] -= n;
            if (row[0] + row[1] + row[2] == 0) {
                System.out.print("You lose!");
                return;
            }
            draw(row);
            do r = dice.nextInt(3); while (row[r] == 0);
            n = dice.nextInt(row[r]) + 1;
            row[r] -= n;
            System.out.print("Computer takes " + n + " from pile " + "ABC".charAt(r));
            if (row[0] + row[1] + row[2] == 0) {
                System.out.print("You win!");
                return;
            }
        }
    }

    static void draw(int[] row) {
        System.out.println();
        for (int i = 0; i < 3; i++) System.out.println("ABC".charAt(i) + ": " + "*".repeat(row[i]));
    }
}
