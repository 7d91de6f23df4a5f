/*
 * Name: Ada Byron
 * Section: 301
 * Lab teacher: Charles Babbage
 */
import java.util.Random;
import java.util.Scanner;

public class Nim {
    private Random random = new Random();
    private Scanner input = new Scanner(System.in);
    private Pile pileA = new Pile(10), pileB = new Pile(10), pileC = new Pile(10);

    public void play() {
        System.out.println("Welcome to the NIM game");
        System.out.println("We play by the misère rules");
        while (true) {
            do {
                printPiles();
            } while (!playerMove());
            if (done()) {
                System.out.println("Sorry: you lose");
                break;
            }
            printPiles();
            computerMove();
            if (done()) {
                System.out.println("Congrats: you win");
                break;
            }
        }
    }

    private boolean playerMove() {
        System.out.print("Select a pile: ");
        String letter = input.next();
        Pile pile = find(letter);
        if (pile == null) {
            System.out.println("Invalid pile letter, select a, b or c");
            return false;
        }
        if (pile.getSize() == 0) {
            System.out.println("Pile " + letter + " is empty, pick another");
            return false;
        }
        System.out.print("How many do you want to remove? ");
        int amount = input.nextInt();
        if (amount < 1 || amount > pile.getSize()) {
            System.out.println("Pick a number between 1 and " + pile.getSize());
            return false;
        }
        pile.remove(amount);
        return true;
    }

    private void computerMove() {
        String name;
        do {
            name = "" + (char) ('A' + random.nextInt(3));
        } while (find(name).getSize() == 0);
        int taken = 1 + random.nextInt(find(name).getSize());
        find(name).remove(taken);
        System.out.println("Computer takes " + taken + " from pile " + name);
    }

    private Pile find(String letter) {
        if (letter.equalsIgnoreCase("a")) return pileA;
        if (letter.equalsIgnoreCase("b")) return pileB;
        if (letter.equalsIgnoreCase("c")) return pileC;
        return null;
    }

    private boolean done() {
        return pileA.getSize() + pileB.getSize() + pileC.getSize() == 0;
    }

    private void printPiles() {
        System.out.println("A B C");
        System.out.println(pileA.getSize() + " " + pileB.getSize() + " " + pileC.getSize());
    }
}
