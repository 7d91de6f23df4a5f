package assignment2;

import java.util.Scanner;

public class Nim {
	int[] p = { 10, 10, 10 };

	int left() {
		return p[0] + p[1] + p[2];
	}

	void show() {
		System.out.println("A\tB\tC");
		System.out.println(p[0] + "\t" + p[1] + "\t" + p[2]);
	}

	int askPile() {
		System.out.println("Select a pile:");
		String s = new Scanner(System.in).next().toLowerCase();
		return s.length() == 1 ? "abc".indexOf(s) : -1;
	}

	void human() {
		int i = askPile();
		while (i < 0 || p[i] == 0) {
			System.out.println(i < 0 ? "That is not a pile." : "That pile has nothing left.");
			i = askPile();
		}
		System.out.println("How many do you want to remove?");
		int n = new Scanner(System.in).nextInt();
		while (n <= 0 || n > p[i]) {
			System.out.println("Pick a number between 1 and " + p[i]);
			n = new Scanner(System.in).nextInt();
		}
		p[i] = p[i] - n;
	}

	void computer() {
		int c = (int) (Math.random() * 3);
		while (p[c] == 0) c = (int) (Math.random() * 3);
		int k = (int) (Math.random() * p[c]) + 1;
		p[c] -= k;
		System.out.println("The computer removed " + k + " from pile " + "ABC".charAt(c));
	}
}
