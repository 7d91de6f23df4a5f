import java.util.*;

public class Assignment2 {
    static int[] size = {10, 10, 10};

    static String board() {
        return String.format("There are %d in pile A, %d in pile B and %d in pile C.", size[0], size[1], size[2]);
    }

    public static void main(String[] args) {
        Scanner scanner = new Scanner(System.in);
        Random random = new Random();
        while (true) {
            System.out.print(board() + " Select a pile: ");
            String letter = scanner.next();
            int pile = letter.matches("(?i)[abc]") ? (letter.charAt(0) & 31) - 1 : -1;
            if (pile == -1) {
                System.out.print("Invalid pile letter: ");
                continue;
            }
            if (size[pile] == 0) {
                System.out.print("Empty pile: ");
                continue;
            }
            System.out.print("Select a number: ");
            int number = scanner.nextInt();
            if (number < 1 || number > size[pile]) continue;
            size[pile] -= number;
            System.out.println(board());
            if (size[0] + size[1] + size[2] == 0) {
                System.out.print("Sorry, you loose");
                break;
            }
            do pile = random.nextInt(3); while (size[pile] == 0);
            number = random.nextInt(size[pile]) + 1;
            size[pile] -= number;
            System.out.print("The computer has taken " + number + " out of pile " + "ABC".charAt(pile) + ". ");
            if (size[0] + size[1] + size[2] == 0) {
                System.out.print(board() + " Congrats, you are the winner");
                break;
            }
        }
    }
}
