package cst8107.game;

class Pile {
	final String label;
	int objects = 10;

	Pile(String label) {
		this.label = label;
	}

	@Override
	public String toString() {
		return "Pile " + label + " = " + objects;
	}

	public static void main(String[] args) {
		System.out.println(new Pile("X"));
	}
}
