import java.util.Scanner;

/** A new Scanner for each read, which loses any input that was sent ahead. */
public class Scanners {
    public static void main(String[] args) throws Exception {
        System.out.print("First: ");
        int first = new Scanner(System.in).nextInt();
        System.out.println("Thinking");
        Thread.sleep(300);
        System.out.print("Second: ");
        int second = new Scanner(System.in).nextInt();
        System.out.println("Sum " + (first + second));
    }
}
