import java.util.Scanner;

/** A person at the keyboard. */
public class Human implements Player {
    private final String name;
    private final Scanner keyboard;

    public Human(String name, Scanner keyboard) {
        this.name = name;
        this.keyboard = keyboard;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public int move(int marbles, int most) {
        String range = most == 1 ? "only 1" : "1 to " + most;
        while (true) {
            System.out.print(name + ", how many do you take (" + range + ")? ");
            String answer = keyboard.nextLine().trim();
            if (answer.matches("-?[0-9]{1,9}")) {
                int count = Integer.parseInt(answer);
                if (count >= 1 && count <= most) {
                    return count;
                }
            }
            System.out.println(most == 1 ? "You can only take 1" : "Pick a number between 1 and " + most);
        }
    }
}
