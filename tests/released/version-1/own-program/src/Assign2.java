/*
 * Name: Ada Byron
 * Section: 301
 * Lab teacher: Charles Babbage
 */
public class Assign2 {
    public static void main(String[] args) {
        Nim game = new Nim();
        game.play();
    }
}
