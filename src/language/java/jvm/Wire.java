// The launcher's end of the pipes. Commands come in on standard input. What the program prints goes
// out as it is, with events marked in the same stream, so that nothing can get out of order.
// protocol.rs is the other end, and says what each command and event holds.

package testplanjvm;

import java.io.*;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

final class Wire {
    enum Command { START, TYPE, END_INPUT }

    enum Event {
        READY, BUSY, WAITING, EXITED, TIMED_OUT, WORN_OUT, BROKEN,
        ERROR_OUTPUT, DREW, LET_GO, UNSETTABLE, THREW, READ_CLOSED_INPUT, SEEN_AT
    }

    private static final byte[] MARK = "\0\377testplan\377".getBytes(StandardCharsets.ISO_8859_1);
    private static final DataInputStream IN = new DataInputStream(System.in);
    private static final OutputStream OUT = new FileOutputStream(FileDescriptor.out);
    private static final ByteBuffer UNSENT = ByteBuffer.allocate(8192);

    static Command readCommand() {
        return Command.valueOf(readText());
    }

    static int readInt() {
        try {
            return IN.readInt();
        } catch (IOException runnerIsGone) {
            throw halt();
        }
    }

    static boolean readFlag() {
        return readInt() != 0;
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

    static String[] readTexts() {
        String[] texts = new String[readInt()];
        for (int index = 0; index < texts.length; index++) {
            texts[index] = readText();
        }
        return texts;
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

    /** Sends the mark, the length of the rest, then the event and each value with its own length. */
    static synchronized void send(Event event, Object... values) {
        byte[][] fields = new byte[values.length + 1][];
        int length = 0;
        for (int index = 0; index < fields.length; index++) {
            Object value = index == 0 ? event : values[index - 1];
            fields[index] = value instanceof byte[] ? (byte[]) value : value.toString().getBytes(StandardCharsets.UTF_8);
            length += 4 + fields[index].length;
        }
        ByteBuffer message = ByteBuffer.allocate(MARK.length + 4 + length).put(MARK).putInt(length);
        for (byte[] field : fields) {
            message.putInt(field.length).put(field);
        }
        // In one piece, so that a stack that overflows here leaves no half message.
        if (UNSENT.remaining() <= message.capacity()) {
            flush();
        }
        print(message.array(), 0, message.capacity());
        flush();
    }

    /** Sends an event after which this JVM is of no use. */
    static synchronized Error sendLast(Event event) {
        send(event);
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
    static class Screen extends OutputStream {
        @Override
        public void write(int one) {
            write(new byte[] {(byte) one}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int from, int length) {
            java.util.Objects.checkFromIndexSize(from, length, bytes.length);
            print(bytes, from, length);
        }
    }

    /** System.err, where it is kept apart from standard output. Only its start is sent. */
    static final class ErrorsApart extends Screen {
        private int room = 64 << 10;

        @Override
        public void write(byte[] bytes, int from, int length) {
            int part = Math.min(length, room);
            if (part > 0) {
                room -= part;
                send(Event.ERROR_OUTPUT, (Object) java.util.Arrays.copyOfRange(bytes, from, from + part));
            }
        }
    }
}
