import java.util.Random;
import java.util.Scanner;

public class Main {
    static int a = 10, b = 10, c = 10;
    static Scanner sc = new Scanner(System.in);
    static Random r = new Random();

    public static void main(String[] args) {
        System.out.println("NIM - 3 piles, 2 players, 1 loser. Whoever takes the last counter loses.");
        while (true) {
            System.out.println("\nA: " + a + "  B: " + b + "  C: " + c);
            System.out.print("Select a letter: ");
            String s = sc.next().toUpperCase();
            if (!s.equals("A") && !s.equals("B") && !s.equals("C")) {
                System.err.println("ERROR - no such pile");
                continue;
            }
            if (size(s) == 0) {
                System.err.println("ERROR - nothing in " + s);
                continue;
            }
            System.out.print("Select a number: ");
            int n = sc.nextInt();
            if (n < 1 || n > size(s)) {
                System.err.println("ERROR - " + n + " is out of range");
                continue;
            }
            take(s, n, "Game over. You lose");
            System.out.println("\nA: " + a + "  B: " + b + "  C: " + c);
            do {
                s = new String[] {"A", "B", "C"}[r.nextInt(3)];
            } while (size(s) < 1);
            n = r.nextInt(size(s)) + 1;
            System.out.println("CPU picks pile " + s + " and takes " + n);
            take(s, n, "Game over. You win");
        }
    }

    static int size(String s) {
        return s.equals("A") ? a : s.equals("B") ? b : c;
    }

    static void take(String s, int n, String ifLast) {
        switch (s) {
            case "A": a -= n; break;
            case "B": b -= n; break;
            default: c -= n;
        }
        if (a <= 0 && b <= 0 && c <= 0) {
            System.out.print(ifLast);
            sc.close();
            System.exit(0);
        }
    }
}
