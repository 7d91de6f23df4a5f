// System.in. A read with nothing left to give is the exact moment at which the program waits.

package nimtestplan;

import java.io.InputStream;

final class Keyboard extends InputStream {
    /** A program that asks this often whether a key was pressed is waiting too. */
    private static final int MOST_POLLS = 200;

    private byte[] line = {};
    private int next;
    private boolean ended;
    private int polls;

    @Override
    public synchronized int read() {
        return fill() ? line[next++] & 0xff : -1;
    }

    @Override
    public synchronized int read(byte[] into, int from, int length) {
        if (length == 0) {
            return 0;
        }
        if (!fill()) {
            return -1;
        }
        int given = Math.min(length, line.length - next);
        System.arraycopy(line, next, into, from, given);
        next += given;
        return given;
    }

    @Override
    public synchronized int available() {
        if (++polls > MOST_POLLS) {
            fill();
        }
        return line.length - next;
    }

    private boolean fill() {
        polls = 0;
        if (next == line.length && !ended) {
            Watchdog.endTurn(Wire.WAITING, 0);
            int command = Wire.readInt();
            if (command == Wire.NEW_GAME) {
                Launcher.nextGame();
            }
            ended = command != Wire.LINE;
            if (!ended) {
                line = Wire.readBytes();
                next = 0;
            }
            Dice.letThePlayerThink();
            Watchdog.beginTurn(Wire.readLong());
        }
        return next < line.length;
    }
}
