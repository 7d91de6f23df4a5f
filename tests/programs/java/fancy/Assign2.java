import java.util.*;

public class Assign2 {
    static final String RED = "\u001B[31m", GREEN = "\u001B[32m", RESET = "\u001B[0m";
    static Random gen = new Random(System.currentTimeMillis());
    static int[] sticks = {gen.nextInt(10) + 11, gen.nextInt(10) + 11, gen.nextInt(10) + 11};

    public static void main(String[] args) throws Exception {
        new ProcessBuilder("cmd", "/c", "cls").inheritIO().start().waitFor();
        System.out.println("*************************\n*   N I M   (v2.0)      *\n*************************");
        System.out.println("1. Choose a pile.\n2. Take 1 or more sticks.\n3. If you take the last stick, you lose!");
        Scanner kb = new Scanner(System.in);
        while (true) {
            table();
            System.out.print("Your turn! Choose a pile [a/b/c] >> ");
            String line = kb.nextLine().trim().toLowerCase();
            int p = line.length() == 1 ? line.charAt(0) - 'a' : 9;
            if (p < 0 || p > 2 || sticks[p] == 0) {
                System.out.println(RED + "Oops! Choose a pile that has sticks." + RESET);
                continue;
            }
            int n = 0;
            while (n < 1 || n > sticks[p]) {
                System.out.print("How many sticks [1.." + sticks[p] + "] >> ");
                line = kb.nextLine().trim();
                n = line.matches("\\d{1,4}") ? Integer.parseInt(line) : 0;
            }
            sticks[p] -= n;
            table();
            if (Arrays.stream(sticks).sum() == 0) {
                System.out.println(RED + "YOU LOSE :( Better luck next time" + RESET);
                break;
            }
            System.out.print("Computer is thinking");
            for (int dot = 0; dot < 3; dot++) {
                Thread.sleep(700);
                System.out.print(".");
            }
            gen = new Random(System.nanoTime());
            do p = gen.nextInt(3); while (sticks[p] == 0);
            n = 1 + gen.nextInt(sticks[p]);
            sticks[p] -= n;
            System.out.println("\nComputer grabs " + n + (n == 1 ? " stick" : " sticks") + " from " + (char) ('A' + p) + "!");
            if (Arrays.stream(sticks).sum() == 0) {
                table();
                System.out.println(GREEN + "YOU WIN :) Thanks for playing" + RESET);
                break;
            }
        }
    }

    static void table() {
        String edge = "+----+----+----+";
        System.out.printf("%s%n|  A |  B |  C |%n%s%n| %2d | %2d | %2d |%n%s%n", edge, edge, sticks[0], sticks[1], sticks[2], edge);
    }
}
