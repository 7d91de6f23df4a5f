/** Leaves one less than a power of two whenever it can. */
public class SmartComputer implements Player {
    private final String name;

    public SmartComputer(String name) {
        this.name = name;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public int move(int marbles, int most) {
        int winning = marbles - (Integer.highestOneBit(marbles) - 1);
        return winning <= most ? winning : 1;
    }
}
