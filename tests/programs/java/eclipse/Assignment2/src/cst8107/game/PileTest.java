package cst8107.game;

import static org.junit.jupiter.api.Assertions.assertEquals;
import org.junit.jupiter.api.Test;

class PileTest {
	@Test
	void startsAtTen() {
		assertEquals(10, new Pile("A").objects);
	}
}
