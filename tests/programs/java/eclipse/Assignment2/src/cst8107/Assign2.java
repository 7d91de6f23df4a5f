package cst8107;

import cst8107.game.Nim;

public class Assign2 {
	public static void main(String[] args) {
		new Nim().start();
	}
}
