public class Nim2 {
	public static void main(String args[]) {
		Pile a = new Pile(10
