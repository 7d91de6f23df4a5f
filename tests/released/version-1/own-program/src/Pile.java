/*
 * Name: Ada Byron
 * Section: 301
 * Lab teacher: Charles Babbage
 */
public class Pile {
    private int size;

    public Pile(int size) {
        this.size = size;
    }

    public int getSize() {
        return size;
    }

    public void remove(int amount) {
        size -= amount;
    }
}
