import java.io.*;
import java.util.concurrent.ThreadLocalRandom;

public class NimGame {
    public static void main(String[] args) throws IOException {
        BufferedReader br = new BufferedReader(new InputStreamReader(System.in));
        int[] heap = {10, 10, 10};
        int round = 1;
        String winner = null;
        print(heap);
        while (winner == null) {
            System.out.println("===== Round " + round + " =====");
            System.out.print("Which of the 3 piles (A, B or C)? ");
            int h = java.util.List.of("A", "B", "C").indexOf(br.readLine().strip().toUpperCase());
            if (h == -1 || heap[h] == 0) {
                System.out.println("You can't choose that one.");
                continue;
            }
            char name = (char) (65 + h);
            System.out.print("Pile " + name + " has " + heap[h] + ". Take how many from pile " + name + " (1-" + heap[h] + ")? ");
            int take = Integer.parseInt(br.readLine().strip());
            if (take > heap[h] || take <= 0) {
                System.out.println("You can't take " + take + " from pile " + name + ".");
                continue;
            }
            heap[h] -= take;
            System.out.println("You took " + take + " from pile " + name + ".");
            if (print(heap) == 0) {
                winner = "Computer";
            } else {
                do h = ThreadLocalRandom.current().nextInt(0, 3); while (heap[h] == 0);
                take = ThreadLocalRandom.current().nextInt(1, heap[h] + 1);
                heap[h] -= take;
                System.out.println("Computer took " + take + " from pile " + (char) (65 + h) + ".");
                if (print(heap) == 0) winner = "Player";
            }
            round++;
        }
        System.out.println(winner + " wins after " + (round - 1) + " rounds!");
    }

    static int print(int[] heap) {
        for (int i = 0; i < 3; i++) System.out.println("Pile " + (char) (65 + i) + " = " + heap[i]);
        return heap[0] + heap[1] + heap[2];
    }
}
