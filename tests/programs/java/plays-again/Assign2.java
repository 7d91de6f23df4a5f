import java.util.*;

public class Assign2 {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        System.out.print("What is your name? ");
        String name = in.nextLine();
        do {
            int[] p = {10, 10, 10};
            int turn = 0;
            while (p[0] + p[1] + p[2] > 0) {
                System.out.printf("PileA:%d PileB:%d PileC:%d%n", p[0], p[1], p[2]);
                int i, n;
                if (turn % 2 == 0) {
                    System.out.print(name + ", choose a pile: ");
                    i = Arrays.asList("a", "b", "c").indexOf(in.nextLine().toLowerCase());
                    if (i < 0 || p[i] == 0) continue;
                    System.out.print("How many to remove from pile " + "ABC".charAt(i) + ": ");
                    n = Integer.parseInt(in.nextLine());
                    if (n < 1 || n > p[i]) continue;
                } else {
                    do i = new Random().nextInt(3); while (p[i] == 0);
                    n = new Random().nextInt(p[i]) + 1;
                    System.out.println("Computer removed " + n + " from Pile" + "ABC".charAt(i));
                }
                p[i] -= n;
                turn++;
            }
            System.out.println((turn % 2 == 0 ? name : "Computer") + " wins!");
            System.out.print("Play again? (y/n) ");
        } while (in.nextLine().equalsIgnoreCase("y"));
    }
}
