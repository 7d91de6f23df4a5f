import java.util.Scanner;

public class Twice {
    public static void main(String[] args) {
        System.out.print("Number: ");
        System.out.println("Twice that is " + 2 * new Scanner(System.in).nextInt());
    }
}
