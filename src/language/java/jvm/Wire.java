// The launcher's end of the pipes. Commands come in on standard input. What the program prints goes
// out as it is, with events marked in the same stream, so that nothing can get out of order.
// game.rs is the other end.

package nimtestplan;

import java.io.*;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

final class Wire {
    // Commands.
    static final int NEW_GAME = 'G', LINE = 'L';
    // Events.
    static final int READY = 'R', WAITING = 'W', EXITED = 'X', TIMED_OUT = 'T', BUSY = 'B', WORN_OUT = 'O', BROKEN = '!';

    private static final byte[] MARK = "\0\377testplan\377".getBytes(StandardCharsets.ISO_8859_1);
    private static final DataInputStream IN = new DataInputStream(System.in);
    private static final OutputStream OUT = new FileOutputStream(FileDescriptor.out);
    private static final ByteBuffer UNSENT = ByteBuffer.allocate(8192);

    static int readInt() {
        try {
            return IN.readInt();
        } catch (IOException runnerIsGone) {
            throw halt();
        }
    }

    static long readLong() {
        return (long) readInt() << 32 | readInt() & 0xffffffffL;
    }

    static byte[] readBytes() {
        byte[] bytes = new byte[readInt()];
        try {
            IN.readFully(bytes);
        } catch (IOException runnerIsGone) {
            throw halt();
        }
        return bytes;
    }

    static String readText() {
        return new String(readBytes(), StandardCharsets.UTF_8);
    }

    static synchronized void print(byte[] bytes, int from, int length) {
        while (length > 0) {
            int part = Math.min(length, UNSENT.remaining());
            UNSENT.put(bytes, from, part);
            from += part;
            length -= part;
            // A program that has the JVM to itself may write to the descriptor directly as well.
            if (!UNSENT.hasRemaining() || !Launcher.shared) {
                flush();
            }
        }
    }

    static synchronized void send(int event, int value) {
        if (UNSENT.remaining() < MARK.length + 12) {
            flush();
        }
        UNSENT.put(MARK).putInt(8).putInt(event).putInt(value);
        flush();
    }

    /** Sends an event after which this JVM is of no use. */
    static synchronized Error sendLast(int event) {
        send(event, 0);
        return halt();
    }

    private static void flush() {
        try {
            OUT.write(UNSENT.array(), 0, UNSENT.position());
            UNSENT.clear();
        } catch (IOException runnerIsGone) {
            throw halt();
        }
    }

    /** Never returns. Callers throw the result to tell javac so. */
    private static Error halt() {
        Runtime.getRuntime().halt(0);
        return new AssertionError();
    }

    /** System.out or System.err. Closing it leaves the pipe open. */
    static final class Screen extends OutputStream {
        @Override
        public void write(int one) {
            print(new byte[] {(byte) one}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int from, int length) {
            java.util.Objects.checkFromIndexSize(from, length, bytes.length);
            print(bytes, from, length);
        }
    }
}
