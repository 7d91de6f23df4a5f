import java.util.*;

public class Nim {
    private final Pile[] piles = {new Pile(), new Pile(), new Pile()};
    private final Scanner keyboard = new Scanner(System.in);

    void run() {
        System.out.println("Welcome to the NIM game");
        System.out.println("We play by the misère rules");
        for (;;) {
            while (!userTurn()) { }
            if (above(0) == 0) {
                System.out.println("Sorry: you lose");
                return;
            }
            display();
            computerTurn();
            if (above(0) == 0) {
                System.out.println("Congrats: you win");
                return;
            }
        }
    }

    void display() {
        System.out.printf("    %4s%4s%4s%n", "A", "B", "C");
        System.out.printf("    %4d%4d%4d%n", piles[0].count, piles[1].count, piles[2].count);
    }

    boolean userTurn() {
        display();
        System.out.print("Select a pile: ");
        String answer = keyboard.nextLine().trim();
        if (!answer.matches("[a-cA-C]")) {
            System.out.println("Invalid pile letter, select a, b or c");
            return false;
        }
        Pile chosen = piles[answer.toUpperCase().charAt(0) - 'A'];
        if (chosen.count == 0) {
            System.out.println("Pile " + answer + " is empty, pick another");
            return false;
        }
        System.out.print("How many do you want to remove? ");
        int wanted;
        try {
            wanted = Integer.parseInt(keyboard.nextLine().trim());
        } catch (NumberFormatException e) {
            wanted = 0;
        }
        if (wanted < 1 || wanted > chosen.count) {
            System.out.println("Pick a number between 1 and " + chosen.count);
            return false;
        }
        chosen.count -= wanted;
        return true;
    }

    int above(int size) {
        int found = 0;
        for (Pile pile : piles) if (pile.count > size) found++;
        return found;
    }

    void computerTurn() {
        int sum = piles[0].count ^ piles[1].count ^ piles[2].count;
        int biggest = 0;
        for (int i = 1; i < 3; i++) if (piles[i].count > piles[biggest].count) biggest = i;
        if (above(1) == 1) {
            // leave an odd number of piles of one
            take(biggest, piles[biggest].count - above(0) % 2);
            return;
        }
        if (sum == 0) {
            take(biggest, 1);
            return;
        }
        for (int i = 0; i < 3; i++) {
            if ((piles[i].count ^ sum) < piles[i].count) {
                take(i, piles[i].count - (piles[i].count ^ sum));
                return;
            }
        }
    }

    void take(int index, int number) {
        piles[index].count -= number;
        System.out.println("Computer takes " + number + " from pile " + (char) ('A' + index));
    }
}
