package cst8107.game;

import java.util.*;

public class Nim {
	private final List<Pile> piles = List.of(new Pile("A"), new Pile("B"), new Pile("C"));

	public void start() {
		try (Scanner scan = new Scanner(System.in)) {
			boolean human = true;
			while (piles.stream().anyMatch(p -> p.objects > 0)) {
				System.out.println(piles.get(0) + "   " + piles.get(1) + "   " + piles.get(2));
				if (human && !ask(scan)) continue;
				if (!human) think();
				human = !human;
			}
			System.out.println(human ? "The computer took the last object, so you are the winner."
					: "You took the last object, so the computer is the winner.");
		}
	}

	private boolean ask(Scanner scan) {
		System.out.println("Enter the letter of a pile");
		String word = scan.next();
		Pile pile = piles.stream().filter(p -> p.label.equalsIgnoreCase(word) && p.objects > 0).findAny().orElse(null);
		if (pile == null) {
			System.out.println("Not allowed, these are the piles: ");
			return false;
		}
		System.out.println("Enter the number of objects (at least 1)");
		int number = scan.nextInt();
		if (number < 1 || number > pile.objects) {
			System.out.print("Bad number, try again: ");
			return false;
		}
		pile.objects -= number;
		return true;
	}

	private void think() {
		for (Pile pile : piles) {
			int before = pile.objects;
			for (pile.objects = 0; pile.objects < before; pile.objects++) {
				if (nextPlayerLoses()) {
					announce(pile, before - pile.objects);
					return;
				}
			}
		}
		Pile any;
		do any = piles.get(new Random().nextInt(3)); while (any.objects == 0);
		int number = new Random().nextInt(any.objects) + 1;
		any.objects -= number;
		announce(any, number);
	}

	private boolean nextPlayerLoses() {
		int xor = piles.stream().mapToInt(p -> p.objects).reduce(0, (x, y) -> x ^ y);
		return xor == (piles.stream().allMatch(p -> p.objects <= 1) ? 1 : 0);
	}

	private void announce(Pile pile, int number) {
		System.out.println("From pile " + pile.label + " the computer removes " + number + " object(s)");
	}
}
