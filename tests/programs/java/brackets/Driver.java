import java.util.*;

public class Driver {
    public static void main(String[] args) {
        Scanner s = new Scanner(System.in);
        int[] p = new int[3];
        for (int i = 0; i < 3; i++) p[i] = (int) (Math.random() * 11 + 10);
        int player = 1;
        while (p[0] > 0 || p[1] > 0 || p[2] > 0) {
            System.out.println("[A, B, C] = " + Arrays.toString(p));
            if (player == 1) {
                System.out.println("Player 1, enter a pile");
                int i = "|a|b|c|".indexOf("|" + s.next().toLowerCase() + "|");
                if (i < 0 || p[i / 2] == 0) continue;
                System.out.println("Player 1, enter an amount");
                int n = s.nextInt();
                if (n < 1 || n > p[i / 2]) continue;
                p[i / 2] -= n;
            } else {
                int i;
                do i = (int) (Math.random() * 3); while (p[i] == 0);
                int n = (int) (Math.random() * p[i] + 1);
                p[i] -= n;
                System.out.println("Player 2 (computer) removes " + n + " from " + "abc".charAt(i));
            }
            player = 3 - player;
        }
        System.out.println("Winner: " + (player == 1 ? "Player 1" : "Player 2 (computer)"));
    }
}
