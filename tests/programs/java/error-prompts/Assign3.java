public class Assign3 {
	public static void main(String args[]) {
		Nim nim = new Nim();
		System.out.println("Welcome to NIM game, we play by misère rule");
		while (true) {
			nim.player();
			if (nim.finish()) { System.out.println("You take the last one. You lost"); break; }
			nim.computer();
			if (nim.finish()) { System.out.println("Computer take the last one. You won"); break; }
		}
	}
}
