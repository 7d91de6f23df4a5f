/** Anyone who can take part in a game. */
public interface Player {
    String name();

    /** How many of the marbles to take, from 1 to most. */
    int move(int marbles, int most);
}
