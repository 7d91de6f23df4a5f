// What a program calls in place of the JDK's methods of the same names. rewrite.rs has the table.
// An instance method's receiver comes first.

package nimtestplan;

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
        Launcher.hideOurFrames(thrown);
        thrown.printStackTrace();
    }

    public static void printStackTrace(Throwable thrown, PrintStream stream) {
        Launcher.hideOurFrames(thrown);
        thrown.printStackTrace(stream);
    }

    // Randomness.

    public static double random() {
        return Dice.common().nextDouble();
    }

    public static void shuffle(List<?> list) {
        Collections.shuffle(list, Dice.common());
    }

    public static UUID randomUUID() {
        return new UUID(Dice.nextSeed(), Dice.nextSeed());
    }

    public static Random getDefault() {
        return new Dice.Random();
    }

    public static java.security.SecureRandom getInstanceStrong() {
        return new Dice.SecureRandom();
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

    // Other programs. Games clear the screen this way, often with a command that only Windows has.

    public static Process start(ProcessBuilder builder) throws IOException {
        return exec(null, String.join(" ", builder.command()));
    }

    public static Process exec(Runtime runtime, String[] words) throws IOException {
        return exec(runtime, String.join(" ", words));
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
