// Stands in for java.io.Console, which a JVM on pipes lacks, and for java.lang.IO, which would hold
// on to the first game's System.in.

package nimtestplan;

import java.io.*;
import java.util.Locale;

public final class Console implements Flushable {
    private static Console current;

    private final BufferedReader reader = new BufferedReader(new InputStreamReader(System.in));
    private final PrintStream out = System.out;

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
        return new PrintWriter(new OutputStreamWriter(out), true);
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

    public char[] readPassword() {
        String line = readLine();
        return line == null ? null : line.toCharArray();
    }

    public char[] readPassword(String format, Object... values) {
        return format(format, values).readPassword();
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
