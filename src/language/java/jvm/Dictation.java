// The dice that a case dictates. Each is a place in whatever range the program asks for, from just
// above 0 to just below 1.

package testplanjvm;

import testplanjvm.Wire.Event;

final class Dictation {
    /** The runner keeps no more. */
    private static final int MAX_REPORTED = 100;

    private static volatile boolean isOn;
    private static double[] places;
    private static int next;
    /** How many numbers the case's own range holds. */
    private static long size;
    private static int drawsInATurn;
    private static int drawsLeft;
    private static int reported;
    private static boolean metUnsettable;

    static synchronized void reset() {
        isOn = false;
        reported = 0;
        metUnsettable = false;
    }

    /** Reads the dice that a command may bring. Without any, the earlier ones still hold. */
    static synchronized void beginTurn() {
        if (Wire.readFlag()) {
            places = new double[Wire.readInt()];
            for (int index = 0; index < places.length; index++) {
                places[index] = Double.longBitsToDouble(Wire.readLong());
            }
            size = Wire.readLong();
            drawsInATurn = Wire.readInt();
            next = 0;
            isOn = true;
        }
        drawsLeft = drawsInATurn;
    }

    static boolean isOn() {
        return isOn;
    }

    /** A draw whose call shows no range of whole numbers. */
    static double fraction() {
        return take();
    }

    /** A draw from `origin` up to, but not including, `bound`. */
    static long between(long origin, long bound) {
        double offset = Math.floor(take(origin, bound - 1) * ((double) bound - origin));
        return Math.min(origin + (long) offset, bound - 1);
    }

    /** A draw up to `max` that has the wanted place both as a remainder and when it is scaled. */
    static synchronized long raw(long max) {
        double place = take();
        long scaled = (long) (place * max);
        if (size > max / 2) {
            return scaled;
        }
        long whole = Math.min(scaled / size, max / size - 1);
        return whole * size + (long) (place * size);
    }

    /** Tells the runner of a draw that has no place in a range. */
    static synchronized void cannotSet(String source) {
        if (isOn && !metUnsettable) {
            metUnsettable = true;
            Wire.send(Event.UNSETTABLE, source);
        }
    }

    private static synchronized double take(Object... range) {
        if (reported < MAX_REPORTED) {
            reported++;
            Wire.send(Event.DREW, range);
        }
        double place = places[next];
        next = Math.min(next + 1, places.length - 1);
        if (--drawsLeft < 0) {
            isOn = false;
            Wire.send(Event.LET_GO);
        }
        return place;
    }
}
