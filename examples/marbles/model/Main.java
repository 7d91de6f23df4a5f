import java.util.List;
import java.util.Random;
import java.util.Scanner;

/** Asks who plays, and starts one game after another. */
public class Main {
    private static final Scanner KEYBOARD = new Scanner(System.in);
    private static final Random RANDOM = new Random();

    public static void main(String[] args) {
        System.out.println("Welcome to marbles");
        System.out.println("Take at least one marble and at most half. Whoever takes the last one loses.");
        do {
            playOnce();
        } while (choose("Play again (y or n)? ", "Type y or n", "y", "yes", "n", "no") == 'y');
        System.out.println("Thanks for playing");
    }

    private static void playOnce() {
        Player one = askPlayer(1, "");
        Player two = askPlayer(2, one.name());
        String question = "Who goes first, 1 (" + one.name() + ") or 2 (" + two.name() + ")? ";
        boolean oneStarts = choose(question, "Type 1 or 2", "1", "2") == '1';
        Pile pile = new Pile(RANDOM.nextInt(91) + 10);
        System.out.println("The pile has " + pile.marbles() + " marbles");
        Game game = oneStarts ? new Game(pile, one, two) : new Game(pile, two, one);
        System.out.println(game.play() + " wins");
    }

    private static Player askPlayer(int number, String otherName) {
        char kind = choose(
                "Is player " + number + " human, smart or below-average? ",
                "Type human, smart or below-average, or just h, s or b",
                "h", "human", "s", "smart", "b", "below-average", "below average");
        if (kind == 'h') {
            return new Human(askName(number, otherName), KEYBOARD);
        }
        String name = kind == 's' ? "Smart computer" : "Below-average computer";
        if (name.equalsIgnoreCase(otherName)) {
            name += " " + number;
        }
        return kind == 's' ? new SmartComputer(name) : new BelowAverageComputer(name);
    }

    private static String askName(int number, String otherName) {
        while (true) {
            String name = ask("Name of player " + number + ": ");
            if (name.isEmpty()) {
                System.out.println("A name cannot be empty");
            } else if (name.equalsIgnoreCase(otherName)) {
                System.out.println("The other player has that name, pick another");
            } else {
                return name;
            }
        }
    }

    /** Asks until one of the answers is typed, and returns its first letter. */
    private static char choose(String question, String refusal, String... answers) {
        while (true) {
            String answer = ask(question).toLowerCase();
            if (List.of(answers).contains(answer)) {
                return answer.charAt(0);
            }
            System.out.println(refusal);
        }
    }

    private static String ask(String question) {
        System.out.print(question);
        return KEYBOARD.nextLine().trim();
    }
}
