import java.util.*;

public class Assign2 {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int[] h = {10, 10, 10};
        boolean user = true;
        while (h[0] + h[1] + h[2] > 0) {
            for (int level = Math.max(h[0], Math.max(h[1], h[2])); level > 0; level--) {
                for (int size : h) System.out.print(size >= level ? " * " : "   ");
                System.out.println();
            }
            System.out.println(" A  B  C");
            int i, n;
            if (user) {
                System.out.print("Choose a pile: ");
                i = Arrays.asList("A", "B", "C").indexOf(in.next().toUpperCase());
                if (i < 0 || h[i] == 0) {
                    System.out.println("Nope.");
                    continue;
                }
                System.out.print("How many? ");
                n = in.nextInt();
                if (n < 1 || n > h[i]) {
                    System.out.println("Nope.");
                    continue;
                }
            } else {
                do i = new Random().nextInt(3); while (h[i] == 0);
                n = new Random().nextInt(h[i]) + 1;
                System.out.println("Computer takes " + n + " from pile " + (char) ('A' + i));
            }
            h[i] -= n;
            user = !user;
        }
        System.out.println(user ? "You didn't take the last one, so you win" : "You didn't win this time");
    }
}
