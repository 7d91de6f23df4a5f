import java.io.*;
import java.util.*;

public class Assign2 {
    public static void main(String[] args) throws Exception {
        PrintStream out = new PrintStream(new FileOutputStream(FileDescriptor.out), true, "UTF-8");
        Scanner in = new Scanner(System.in);
        Random rng = new Random();
        int[] n = rng.ints(3, 10, 21).toArray();
        out.println("Misère Nim — don’t take the last one");
        for (int turn = 0; ; turn++) {
            for (int i = 0; i < 3; i++) out.printf("%c (%2d) %s%n", 'A' + i, n[i], "o ".repeat(n[i]));
            int i, k;
            if (turn % 2 == 0) {
                do {
                    out.print("pile> ");
                    i = Arrays.asList("A", "B", "C").indexOf(in.next().toUpperCase());
                    if (i >= 0 && n[i] == 0) out.println("empty");
                } while (i < 0 || n[i] == 0);
                do {
                    out.print("count> ");
                    while (!in.hasNextInt()) {
                        in.next();
                        out.print("digits only> ");
                    }
                    k = in.nextInt();
                } while (k < 1 || k > n[i]);
            } else {
                do i = rng.nextInt(3); while (n[i] == 0);
                k = 1 + rng.nextInt(n[i]);
                out.printf("The computer takes %d from pile %c, leaving %d.%n", k, 'A' + i, n[i] - k);
            }
            n[i] -= k;
            if (n[0] + n[1] + n[2] == 0) {
                out.println(turn % 2 == 0 ? "You have lost the game." : "You have won the game.");
                break;
            }
        }
    }
}
