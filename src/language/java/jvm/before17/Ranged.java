// Gives java.util.Random the methods of JDK 17 that Generator.java overrides, so that it compiles.

package testplanjvm;

public class Ranged extends java.util.Random {
    Ranged(long seed) {
        super(seed);
    }

    public int nextInt(int origin, int bound) {
        return super.ints(origin, bound).iterator().nextInt();
    }

    public long nextLong(long bound) {
        return nextLong(0, bound);
    }

    public long nextLong(long origin, long bound) {
        return super.longs(origin, bound).iterator().nextLong();
    }
}
