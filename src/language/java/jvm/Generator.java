// Stands in for java.util.Random and its relatives. A draw comes from the dictated dice while there
// are any, and otherwise from the seed. An empty range is left to the JDK, which throws.

package testplanjvm;

import java.util.PrimitiveIterator;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

public class Generator extends Ranged {
    public Generator() {
        super(Dice.nextSeed());
    }

    public Generator(long seed) {
        super(seed);
    }

    private static boolean isDictated(long origin, long bound) {
        return Dictation.isOn() && origin < bound;
    }

    @Override
    public int nextInt() {
        return Dictation.isOn() ? (int) Dictation.raw(Integer.MAX_VALUE) : super.nextInt();
    }

    @Override
    public int nextInt(int bound) {
        return isDictated(0, bound) ? (int) Dictation.between(0, bound) : super.nextInt(bound);
    }

    @Override
    public int nextInt(int origin, int bound) {
        return isDictated(origin, bound) ? (int) Dictation.between(origin, bound) : super.nextInt(origin, bound);
    }

    @Override
    public long nextLong() {
        return Dictation.isOn() ? Dictation.raw(Long.MAX_VALUE) : super.nextLong();
    }

    @Override
    public long nextLong(long bound) {
        return isDictated(0, bound) ? Dictation.between(0, bound) : super.nextLong(bound);
    }

    @Override
    public long nextLong(long origin, long bound) {
        return isDictated(origin, bound) ? Dictation.between(origin, bound) : super.nextLong(origin, bound);
    }

    @Override
    public boolean nextBoolean() {
        return Dictation.isOn() ? Dictation.between(0, 2) == 1 : super.nextBoolean();
    }

    // The JDK makes its ranges and streams of fractions from these two.

    @Override
    public double nextDouble() {
        return Dictation.isOn() ? Dictation.fraction() : super.nextDouble();
    }

    @Override
    public float nextFloat() {
        // Far enough from 1 that a float times the range's size stays inside the range.
        return Dictation.isOn() ? Math.min((float) Dictation.fraction(), 0.999999f) : super.nextFloat();
    }

    @Override
    public IntStream ints(int origin, int bound) {
        PrimitiveIterator.OfInt seeded = super.ints(origin, bound).iterator();
        return IntStream.generate(() -> Dictation.isOn() ? (int) Dictation.between(origin, bound) : seeded.nextInt());
    }

    @Override
    public IntStream ints(long count, int origin, int bound) {
        return ints(origin, bound).limit(count);
    }

    @Override
    public LongStream longs(long origin, long bound) {
        PrimitiveIterator.OfLong seeded = super.longs(origin, bound).iterator();
        return LongStream.generate(() -> Dictation.isOn() ? Dictation.between(origin, bound) : seeded.nextLong());
    }

    @Override
    public LongStream longs(long count, long origin, long bound) {
        return longs(origin, bound).limit(count);
    }

    @Override
    public double nextGaussian() {
        return Dictation.isOn() ? undictated("nextGaussian()").nextGaussian() : super.nextGaussian();
    }

    @Override
    public void nextBytes(byte[] bytes) {
        if (Dictation.isOn()) {
            undictated("nextBytes()").nextBytes(bytes);
        } else {
            super.nextBytes(bytes);
        }
    }

    private static Random undictated(String source) {
        Dictation.cannotSet(source);
        return new Random(Dice.nextSeed());
    }

    public static class SecureRandom extends Generator {
        private final Random source = new Random(Dice.nextSeed());

        public SecureRandom() {
            super(0);
        }

        public SecureRandom(byte[] seed) {
            this();
        }

        public static SecureRandom getInstance(String algorithm) {
            return new SecureRandom();
        }

        public static SecureRandom getInstanceStrong() {
            return new SecureRandom();
        }

        /** Bits come from whole bytes, the first the highest, as in the real class. */
        @Override
        protected int next(int bits) {
            byte[] bytes = new byte[(bits + 7) / 8];
            source.nextBytes(bytes);
            return new java.math.BigInteger(1, bytes).shiftRight(8 * bytes.length - bits).intValue();
        }

        @Override
        public void nextBytes(byte[] bytes) {
            Dictation.cannotSet("nextBytes()");
            source.nextBytes(bytes);
        }

        public byte[] generateSeed(int length) {
            byte[] bytes = new byte[length];
            source.nextBytes(bytes);
            return bytes;
        }

        // In the real class a seed only adds to the randomness.
        @Override
        public void setSeed(long seed) {}

        public void setSeed(byte[] seed) {}
    }

    /** It draws from a range in its own way, so that a seed gives the same on every JDK. */
    public static final class ThreadLocalRandom extends Generator {
        public static ThreadLocalRandom current() {
            return new ThreadLocalRandom();
        }

        @Override
        public int nextInt(int origin, int bound) {
            return (int) nextLong(origin, bound);
        }

        @Override
        public long nextLong(long bound) {
            return nextLong(0, bound);
        }

        @Override
        public long nextLong(long origin, long bound) {
            return isDictated(origin, bound)
                    ? Dictation.between(origin, bound)
                    : new SplittableRandom(nextLong()).nextLong(origin, bound);
        }

        public double nextDouble(double bound) {
            return nextDouble(0, bound);
        }

        public double nextDouble(double origin, double bound) {
            return Dictation.isOn() && origin < bound
                    ? origin + Dictation.fraction() * (bound - origin)
                    : new SplittableRandom(nextLong()).nextDouble(origin, bound);
        }
    }
}
