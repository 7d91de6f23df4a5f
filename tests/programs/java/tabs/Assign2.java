package assignment2;

public class Assign2 {
	public static void main(String[] args) {
		System.out.println("Welcome to the NIM game\nWe play by the misère rules");
		Nim n = new Nim();
		boolean myTurn = true;
		while (n.left() > 0) {
			n.show();
			if (myTurn) n.human(); else n.computer();
			myTurn = !myTurn;
		}
		System.out.print(myTurn ? "Congratulations, you win!" : "Sorry, you lose");
	}
}
