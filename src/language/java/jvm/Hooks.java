// What a program calls in place of the JDK's methods of the same names. rewrite.rs has the table.
// An instance method's receiver comes first.

package testplanjvm;

import java.io.*;
import java.time.*;
import java.util.*;
import java.util.concurrent.TimeUnit;

public final class Hooks {
    public static void exit(int status) {
        if (Launcher.shared) {
            Launcher.exit(status);
        }
        System.exit(status);
    }

    public static void exit(Runtime runtime, int status) {
        exit(status);
    }

    public static void halt(Runtime runtime, int status) {
        if (Launcher.shared) {
            Launcher.exit(status);
        }
        runtime.halt(status);
    }

    public static Console console() {
        return Console.current();
    }

    public static void printStackTrace(Throwable thrown) {
        Traces.hideOurFrames(thrown);
        thrown.printStackTrace();
    }

    public static void printStackTrace(Throwable thrown, PrintStream stream) {
        Traces.hideOurFrames(thrown);
        thrown.printStackTrace(stream);
    }

    public static void printStackTrace(Throwable thrown, PrintWriter writer) {
        Traces.hideOurFrames(thrown);
        thrown.printStackTrace(writer);
    }

    // Randomness.

    public static double random() {
        return Dice.common().nextDouble();
    }

    public static void shuffle(List<?> list) {
        shuffle(list, Dice.common());
    }

    /** A dictated shuffle is one draw, which chooses the first item. The rest follow the seed. */
    public static void shuffle(List<?> list, Random source) {
        if (Dictation.isOn() && list.size() > 1) {
            Collections.swap(list, 0, (int) Dictation.between(0, list.size()));
            Collections.shuffle(list.subList(1, list.size()), new Random(Dice.nextSeed()));
        } else {
            Collections.shuffle(list, source);
        }
    }

    public static UUID randomUUID() {
        Dictation.cannotSet("UUID.randomUUID()");
        return new UUID(Dice.nextSeed(), Dice.nextSeed());
    }

    public static Random getDefault() {
        return new Generator();
    }

    // The clock.

    public static long nanoTime() {
        return Dice.nanoTime();
    }

    public static long currentTimeMillis() {
        return Dice.currentTimeMillis();
    }

    public static Instant nowInstant() {
        return Instant.ofEpochMilli(currentTimeMillis()).plusNanos(nanoTime() % 1_000_000);
    }

    public static LocalDateTime nowLocalDateTime() {
        return LocalDateTime.ofInstant(nowInstant(), ZoneOffset.UTC);
    }

    public static LocalDate nowLocalDate() {
        return nowLocalDateTime().toLocalDate();
    }

    public static LocalTime nowLocalTime() {
        return nowLocalDateTime().toLocalTime();
    }

    public static Calendar nowCalendar() {
        Calendar now = Calendar.getInstance();
        now.setTimeInMillis(currentTimeMillis());
        return now;
    }

    public static void sleep(long millis) throws InterruptedException {
        // Other threads may count on the pause, so then it is real.
        boolean alone = Launcher.shared || Thread.activeCount() == 1;
        if (alone && millis >= 0 && !Thread.currentThread().isInterrupted()) {
            Watchdog.paused(millis);
        } else {
            Thread.sleep(millis);
        }
        Dice.sleep(millis);
    }

    public static void sleep(long millis, int nanos) throws InterruptedException {
        sleep(millis);
    }

    public static void sleep(Duration pause) throws InterruptedException {
        sleep(Math.max(0, pause.toMillis()));
    }

    public static void sleep(TimeUnit unit, long pause) throws InterruptedException {
        sleep(Math.max(0, unit.toMillis(pause)));
    }

    // Other programs. Students clear the screen this way, often with a command that only Windows has.

    public static Process start(ProcessBuilder builder) throws IOException {
        return exec(null, String.join(" ", builder.command()));
    }

    public static Process exec(Runtime runtime, String[] words) throws IOException {
        return exec(runtime, String.join(" ", words));
    }

    public static Process exec(Runtime runtime, String[] words, String[] environment) throws IOException {
        return exec(runtime, words);
    }

    public static Process exec(Runtime runtime, String[] words, String[] environment, File folder) throws IOException {
        return exec(runtime, words);
    }

    public static Process exec(Runtime runtime, String command, String[] environment) throws IOException {
        return exec(runtime, command);
    }

    public static Process exec(Runtime runtime, String command, String[] environment, File folder) throws IOException {
        return exec(runtime, command);
    }

    public static Process exec(Runtime runtime, String command) throws IOException {
        if (command.trim().matches("(?i)(\\S+ [-/]c )?(\\S*/)?(cls|clear|chcp \\d+)")) {
            return new Finished();
        }
        throw new IOException("Cannot run program \"" + command + "\": a tested program may not start others");
    }

    private static final class Finished extends Process {
        @Override
        public OutputStream getOutputStream() {
            return OutputStream.nullOutputStream();
        }

        @Override
        public InputStream getInputStream() {
            return InputStream.nullInputStream();
        }

        @Override
        public InputStream getErrorStream() {
            return InputStream.nullInputStream();
        }

        @Override
        public int waitFor() {
            return 0;
        }

        @Override
        public int exitValue() {
            return 0;
        }

        @Override
        public void destroy() {}
    }
}
