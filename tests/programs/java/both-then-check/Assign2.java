import java.util.Random;
import java.util.Scanner;

public class Assign2 {
  static int[] piles = {10, 10, 10};

  public static void main(String[] args) {
    System.out.println("Nim by student 040912345, CST8107 section 301");
    status();
    humanTurn(new Scanner(System.in));
  }

  static void status() {
    System.out.println("Pile A\tPile B\tPile C");
    System.out.println("------\t------\t------");
    System.out.println("  " + piles[0] + "\t  " + piles[1] + "\t  " + piles[2]);
  }

  static void humanTurn(Scanner s) {
    System.out.print("Choose a pile: ");
    String pile = s.next();
    System.out.print("How many to remove from pile " + pile + ": ");
    int count = s.nextInt();
    int i = pile.length() == 1 ? Character.toUpperCase(pile.charAt(0)) - 'A' : -1;
    if (i < 0 || i > 2 || count < 1 || count > piles[i]) {
      System.out.println("Nice try, cheater. Go again.");
      humanTurn(s);
      return;
    }
    piles[i] -= count;
    if (piles[0] + piles[1] + piles[2] == 0) {
      System.out.println("There are no counters left. The computer wins.");
      return;
    }
    status();
    computerTurn(s);
  }

  static void computerTurn(Scanner s) {
    int i = new Random().nextInt(3);
    if (piles[i] == 0) {
      computerTurn(s);
      return;
    }
    int count = new Random().nextInt(piles[i]) + 1;
    System.out.println("Computer's turn.");
    System.out.println("Computer chose pile: " + (char) ('A' + i));
    System.out.println("Computer removed: " + count);
    piles[i] -= count;
    if (piles[0] + piles[1] + piles[2] == 0) {
      System.out.println("There are no counters left. The computer loses.");
      return;
    }
    status();
    humanTurn(s);
  }
}
