/** The marbles that are left. */
public class Pile {
    private int marbles;

    public Pile(int marbles) {
        this.marbles = marbles;
    }

    public int marbles() {
        return marbles;
    }

    /** The most that one move may take. */
    public int most() {
        return Math.max(1, marbles / 2);
    }

    public void remove(int count) {
        marbles -= count;
    }
}
