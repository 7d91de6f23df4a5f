import java.util.Random;
import java.util.Scanner;

public class Assign2 {
    static Scanner input = new Scanner(System.in);
    static int a = 10, b = 10, c = 10;

    public static void main(String[] args) {
        System.out.println("Welcome to the NIM game!\nThere are 3 piles (A, B, C) with 10 marbles each.");
        System.out.println("The player who removes the last marble loses. Good luck!\n");
        do {
            System.out.println("Current piles:\n   A   B   C\n  " + a + "  " + b + "  " + c);
            System.out.println("\n-- Player's move --");
            char pile = ' ';
            int max = 0;
            while (max == 0) {
                System.out.print("Which pile would you like to remove from? ");
                String text = input.nextLine();
                pile = text.length() == 1 ? text.toUpperCase().charAt(0) : '?';
                max = get(pile);
                if (max == 0) System.out.println("Sorry, '" + text + "' is not available.");
            }
            System.out.println("You selected pile " + pile + ", which has " + max + " marbles.");
            System.out.print("Remove how many? ");
            int n = input.nextInt();
            while (n < 1 || n > max) {
                System.out.println(n < 1 ? "You must remove at least 1 marble." : "Pile " + pile + " only has " + max + " marbles.");
                System.out.print("Remove how many? ");
                n = input.nextInt();
            }
            input.nextLine();
            remove(pile, n);
            System.out.println("Pile " + pile + " now has " + get(pile) + " marbles.");
            if (a + b + c == 0) {
                System.out.println("Oh no! You removed the last marble. The computer won.");
                return;
            }
            System.out.println("Current piles:\n   A   B   C\n  " + a + "  " + b + "  " + c);
            System.out.println("\n-- Computer's move --");
            do pile = (char) ('A' + new Random().nextInt(3)); while (get(pile) == 0);
            n = new Random().nextInt(get(pile)) + 1;
            System.out.println("The computer selected pile " + pile + ", which has " + get(pile) + " marbles, and removed " + n + ".");
            remove(pile, n);
        } while (a + b + c > 0);
        System.out.println("The computer removed the last marble. Congratulations!!! You beat the computer.");
    }

    static int get(char pile) {
        return pile == 'A' ? a : pile == 'B' ? b : pile == 'C' ? c : 0;
    }

    static void remove(char pile, int n) {
        if (pile == 'A') a -= n;
        if (pile == 'B') b -= n;
        if (pile == 'C') c -= n;
    }
}
