/** One game. It knows the players only through their interface. */
public class Game {
    private final Pile pile;
    private Player mover;
    private Player other;

    public Game(Pile pile, Player first, Player second) {
        this.pile = pile;
        mover = first;
        other = second;
    }

    /** Plays to the end, and returns the winner's name. */
    public String play() {
        while (pile.marbles() > 0) {
            int count = mover.move(pile.marbles(), pile.most());
            pile.remove(count);
            System.out.println(mover.name() + " takes " + count + ", leaving " + pile.marbles());
            Player next = other;
            other = mover;
            mover = next;
        }
        return mover.name();
    }
}
