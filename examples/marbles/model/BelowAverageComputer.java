import java.util.Random;

/** Takes a random legal count. */
public class BelowAverageComputer implements Player {
    private final String name;
    private final Random random = new Random();

    public BelowAverageComputer(String name) {
        this.name = name;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public int move(int marbles, int most) {
        return random.nextInt(most) + 1;
    }
}
