// One run's randomness and its clock, both fixed by the seed.

package testplanjvm;

public final class Dice {
    private static final long YEAR_2024_MILLIS = 1_704_067_200_000L;
    private static final long MILLI = 1_000_000;

    private static long seeds;
    private static long ticks;
    private static long nanos;
    private static Generator common;

    static synchronized void reset(long seed) {
        seeds = mix(seed);
        ticks = mix(~seeds);
        nanos = 0;
        pass(365L * 24 * 3600 * 1000 * MILLI);
        common = new Generator();
    }

    /** SplitMix64. java.util.Random gives alike first values for alike seeds, so it never gets any. */
    private static long mix(long bits) {
        bits = (bits ^ bits >>> 30) * 0xbf58476d1ce4e5b9L;
        bits = (bits ^ bits >>> 27) * 0x94d049bb133111ebL;
        return bits ^ bits >>> 31;
    }

    static synchronized long nextSeed() {
        return mix(seeds += 0x9e3779b97f4a7c15L);
    }

    /** The generator behind Math.random() and its like. */
    static synchronized Generator common() {
        return common;
    }

    private static void pass(long mostNanos) {
        nanos += 1 + (mix(ticks += 0x9e3779b97f4a7c15L) >>> 1) % mostNanos;
    }

    /** Seconds go by at a prompt, so a Random seeded from the clock differs from move to move. */
    static synchronized void letThePlayerThink() {
        nanos += 1000 * MILLI;
        pass(8000 * MILLI);
    }

    static synchronized void sleep(long millis) {
        nanos += millis * MILLI;
    }

    /** Each look moves the clock on, so that a loop which watches it ends. */
    static synchronized long nanoTime() {
        pass(MILLI / 20);
        return nanos;
    }

    static long currentTimeMillis() {
        return YEAR_2024_MILLIS + nanoTime() / MILLI;
    }

    public static class Date extends java.util.Date {
        public Date() {
            super(currentTimeMillis());
        }

        public Date(long millis) {
            super(millis);
        }
    }
}
