import java.util.*;

public class Nim {
	Random rand = new Random();
	int[] size = { rand.nextInt(10) + 10, rand.nextInt(10) + 10, rand.nextInt(10) + 10 };
	Scanner letters = new Scanner(System.in);
	Scanner numbers = new Scanner(System.in);

	void board() {
		System.out.println("\t A \t B \t C\n\t " + size[0] + " \t " + size[1] + " \t " + size[2]);
	}

	boolean finish() {
		return size[0] == 0 && size[1] == 0 && size[2] == 0;
	}

	void player() {
		board();
		System.out.print("Please choose pile: ");
		int x;
		while (true) {
			x = Arrays.asList("a", "b", "c").indexOf(letters.next().toLowerCase());
			if (x == -1) System.out.print("Wrong letter, please enter a, b or c: ");
			else if (size[x] == 0) System.out.print("This pile is 0, please enter other pile: ");
			else break;
		}
		System.out.print("How many you want remove from Pile " + "abc".charAt(x) + ": ");
		int y = numbers.nextInt();
		while (y < 1 || y > size[x]) {
			System.out.print("Wrong number, please enter 1 to " + size[x] + ": ");
			y = numbers.nextInt();
		}
		size[x] -= y;
	}

	void computer() {
		board();
		int x = rand.nextInt(3);
		while (size[x] == 0) x = (x + 1) % 3;
		int y = rand.nextInt(size[x]) + 1;
		size[x] -= y;
		System.out.println("Computer remove " + y + " from Pile " + "abc".charAt(x));
	}
}
