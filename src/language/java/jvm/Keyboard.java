// System.in. A read with nothing left to give is the exact moment at which the program waits.

package testplanjvm;

import java.io.*;
import testplanjvm.Wire.Command;
import testplanjvm.Wire.Event;

final class Keyboard extends InputStream {
    /** A program that asks this often whether a key was pressed is waiting too. */
    private static final int MAX_POLLS = 200;

    private byte[] line = {};
    private int next;
    private boolean ended;
    private int polls;

    /** With a `wholeInput` the program never waits: it reads those bytes, and then the end. */
    static InputStream open(byte[] wholeInput) {
        Keyboard keyboard = new Keyboard();
        if (wholeInput != null) {
            keyboard.line = wholeInput;
            keyboard.ended = true;
        }
        return new Buffered(keyboard);
    }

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
        if (++polls > MAX_POLLS) {
            fill();
        }
        return line.length - next;
    }

    private boolean fill() {
        polls = 0;
        if (next == line.length && !ended) {
            Watchdog.endTurn(Event.WAITING);
            Command command = Wire.readCommand();
            if (command == Command.START) {
                Launcher.nextRun();
            }
            ended = command == Command.END_INPUT;
            if (!ended) {
                line = Wire.readBytes();
                next = 0;
            }
            Dice.letThePlayerThink();
            Launcher.beginTurn();
        }
        return next < line.length;
    }

    /** Tells the runner where System.in was closed, if the program reads it after that. */
    private static final class Buffered extends BufferedInputStream {
        private String closedAt;
        private boolean isReported;

        Buffered(Keyboard keyboard) {
            super(keyboard);
        }

        @Override
        public void close() throws IOException {
            if (closedAt == null) {
                closedAt = Traces.places(new Throwable().getStackTrace());
            }
            super.close();
        }

        @Override
        public int read() throws IOException {
            reportIfClosed();
            return super.read();
        }

        @Override
        public int read(byte[] into, int from, int length) throws IOException {
            reportIfClosed();
            return super.read(into, from, length);
        }

        private void reportIfClosed() {
            if (closedAt != null && !isReported) {
                isReported = true;
                Wire.send(Event.READ_CLOSED_INPUT, closedAt);
            }
        }
    }
}
