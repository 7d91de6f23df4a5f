import java.util.*;

public class NimTest {
    static int[] coins = {10, 10, 10};

    public static void main(String[] args) {
        Scanner keyboard = new Scanner(System.in);
        Random random = new Random();
        for (int move = 1; ; move++) {
            System.out.println("----------------------------------------");
            System.out.println("a) 1st pile: " + coins[0] + " coins\nb) 2nd pile: " + coins[1] + " coins\nc) 3rd pile: " + coins[2] + " coins");
            System.out.println("Total left: " + total());
            int pile, amount;
            if (move % 2 == 1) {
                System.out.print("Move #" + move + ". Your choice: ");
                while ((pile = List.of("a", "b", "c").indexOf(keyboard.next().toLowerCase())) < 0 || coins[pile] == 0) {
                    System.out.print("Invalid input! Try again: ");
                }
                System.out.print("Coins (max " + coins[pile] + "): ");
                while ((amount = keyboard.nextInt()) < 1 || amount > coins[pile]) {
                    System.out.print("Invalid input! Try again: ");
                }
            } else {
                do pile = random.nextInt(3); while (coins[pile] == 0);
                amount = random.nextInt(coins[pile]) + 1;
                System.out.println("Move #" + move + ". Computer's choice: " + "abc".charAt(pile) + ", coins: " + amount);
            }
            coins[pile] -= amount;
            if (total() == 0) {
                System.out.println("GAME OVER\n" + (move % 2 == 1 ? "The loser is: YOU" : "The loser is: COMPUTER"));
                return;
            }
        }
    }

    static int total() {
        return coins[0] + coins[1] + coins[2];
    }
}
