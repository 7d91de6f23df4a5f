// Stands in for java.io.Console, which a JVM on pipes lacks, and for java.lang.IO, which would hold
// on to the first run's System.in.

package testplanjvm;

import java.io.*;
import java.nio.charset.Charset;
import java.util.Locale;

public final class Console implements Flushable {
    private static Console current;

    private final BufferedReader reader = new BufferedReader(new InputStreamReader(System.in));
    private final PrintStream out = System.out;
    /** It holds nothing back, so what is written through it comes in order with the rest. */
    private final PrintWriter writer = new PrintWriter(new Writer() {
        @Override
        public void write(char[] letters, int from, int length) {
            out.print(new String(letters, from, length));
        }

        @Override
        public void flush() {}

        @Override
        public void close() {}
    }) {
        @Override
        public void close() {}
    };

    static synchronized void reset() {
        current = null;
    }

    static synchronized Console current() {
        if (current == null) {
            current = new Console();
        }
        return current;
    }

    public Reader reader() {
        return reader;
    }

    public PrintWriter writer() {
        return writer;
    }

    public Charset charset() {
        return Charset.defaultCharset();
    }

    public Console format(String format, Object... values) {
        out.format(format, values);
        return this;
    }

    public Console format(Locale locale, String format, Object... values) {
        out.format(locale, format, values);
        return this;
    }

    public Console printf(String format, Object... values) {
        return format(format, values);
    }

    public Console printf(Locale locale, String format, Object... values) {
        return format(locale, format, values);
    }

    public String readLine() {
        try {
            return reader.readLine();
        } catch (IOException failure) {
            throw new IOError(failure);
        }
    }

    public String readLine(String format, Object... values) {
        return format(format, values).readLine();
    }

    public String readLine(Locale locale, String format, Object... values) {
        return format(locale, format, values).readLine();
    }

    public char[] readPassword() {
        String line = readLine();
        return line == null ? null : line.toCharArray();
    }

    public char[] readPassword(String format, Object... values) {
        return format(format, values).readPassword();
    }

    public char[] readPassword(Locale locale, String format, Object... values) {
        return format(locale, format, values).readPassword();
    }

    public boolean isTerminal() {
        return true;
    }

    @Override
    public void flush() {}

    public static final class IO {
        public static void print(Object value) {
            System.out.print(value);
        }

        public static void println(Object value) {
            System.out.println(value);
        }

        public static void println() {
            System.out.println();
        }

        public static String readln() {
            return current().readLine();
        }

        public static String readln(String prompt) {
            print(prompt);
            return readln();
        }
    }
}
