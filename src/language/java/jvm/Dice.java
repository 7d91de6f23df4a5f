// One game's randomness and its clock, both fixed by the seed.

package nimtestplan;

public final class Dice {
    private static final long YEAR_2024_MILLIS = 1_704_067_200_000L;
    private static final long MILLI = 1_000_000;

    private static long seeds;
    private static long ticks;
    private static long nanos;
    private static Random common;

    static synchronized void reset(long seed) {
        seeds = mix(seed);
        ticks = mix(~seeds);
        nanos = 0;
        pass(365L * 24 * 3600 * 1000 * MILLI);
        common = new Random();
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
    static synchronized Random common() {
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

    public static class Random extends java.util.Random {
        public Random() {
            super(nextSeed());
        }

        public Random(long seed) {
            super(seed);
        }
    }

    public static class Date extends java.util.Date {
        public Date() {
            super(currentTimeMillis());
        }

        public Date(long millis) {
            super(millis);
        }
    }

    public static class SecureRandom extends java.security.SecureRandom {
        private final Random source = new Random();

        public SecureRandom() {
            super(null, null);
        }

        public SecureRandom(byte[] seed) {
            this();
        }

        @Override
        public void nextBytes(byte[] bytes) {
            source.nextBytes(bytes);
        }

        @Override
        public byte[] generateSeed(int length) {
            byte[] bytes = new byte[length];
            nextBytes(bytes);
            return bytes;
        }

        // In the real class a seed only adds to the randomness.
        @Override
        public void setSeed(long seed) {}

        @Override
        public void setSeed(byte[] seed) {}
    }

    /** The ranged methods are here because java.util.Random has them only from JDK 17 on. */
    public static final class ThreadLocalRandom extends Random {
        public static ThreadLocalRandom current() {
            return new ThreadLocalRandom();
        }

        public int nextInt(int origin, int bound) {
            return (int) nextLong(origin, bound);
        }

        public long nextLong(long bound) {
            return nextLong(0, bound);
        }

        public long nextLong(long origin, long bound) {
            return new java.util.SplittableRandom(nextLong()).nextLong(origin, bound);
        }

        public double nextDouble(double bound) {
            return nextDouble(0, bound);
        }

        public double nextDouble(double origin, double bound) {
            return new java.util.SplittableRandom(nextLong()).nextDouble(origin, bound);
        }
    }
}
