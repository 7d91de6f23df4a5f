// Ends a turn that takes too long. It counts the time that the program used or chose to wait, and
// not the time that a busy machine kept it waiting.

package testplanjvm;

import java.time.Duration;
import java.util.*;
import testplanjvm.Wire.Event;

final class Watchdog extends Thread {
    private static final long TICK_MILLIS = 100;
    /** Pauses cost no real time, so this can be far more than any program means to pause. */
    private static final long MAX_PAUSE_MILLIS = 10 * 60 * 1000;
    private static final int MAX_THREADS = 500;
    private static final int LAST_SAMPLES = 20;
    private static final ThreadGroup PROGRAM = currentThread().getThreadGroup();

    private static volatile Thread main;

    // Guarded by Wire's lock, so that a turn cannot both end and time out.
    private static long turn;
    private static boolean running;
    private static long limitMillis;
    private static long pausedMillis;

    Watchdog() {
        super(PROGRAM.getParent(), "watchdog");
        setDaemon(true);
    }

    /** Names the thread that runs the program's main method. */
    static void watch(Thread thread) {
        main = thread;
    }

    static void beginTurn(long limit) {
        synchronized (Wire.class) {
            turn++;
            running = true;
            limitMillis = limit;
            pausedMillis = 0;
        }
    }

    static void endTurn(Event event, Object... values) {
        synchronized (Wire.class) {
            running = false;
            Wire.send(event, values);
        }
    }

    /** Counts a pause that was skipped. */
    static void paused(long millis) {
        synchronized (Wire.class) {
            pausedMillis += Math.min(millis, MAX_PAUSE_MILLIS);
            if (pausedMillis >= MAX_PAUSE_MILLIS) {
                throw timeOut(Set.of(sample()));
            }
        }
    }

    private long watched;
    private long cpuBefore;
    private long usedMillis;
    private final Set<String> samples = new HashSet<>();

    @Override
    public void run() {
        while (true) {
            try {
                sleep(TICK_MILLIS);
                tick();
            } catch (InterruptedException | OutOfMemoryError causedByTheProgram) {
                // Try again at the next tick.
            }
        }
    }

    private void tick() throws InterruptedException {
        synchronized (Wire.class) {
            if (PROGRAM.activeCount() > MAX_THREADS) {
                throw timeOut(Set.of());
            }
            // Asking for the CPU time loads many classes, so it waits until a turn outlasts a tick.
            if (!running || watched != turn) {
                watched = turn;
                cpuBefore = -1;
                usedMillis = 0;
                samples.clear();
                return;
            }
            // Fails, and so ends this JVM, if the runner has died.
            Wire.send(Event.BUSY);
        }
        Duration total = ProcessHandle.current().info().totalCpuDuration().orElse(null);
        if (total == null) {
            usedMillis += TICK_MILLIS;
        } else {
            long used = cpuBefore < 0 ? 0 : total.toMillis() - cpuBefore;
            cpuBefore = total.toMillis();
            usedMillis += programIsIdle() ? Math.max(used, TICK_MILLIS) : used;
        }
        // More looks at the end show which loop holds all of them.
        for (int left = usedMillis >= limitMillis ? LAST_SAMPLES : 1; left > 0; left--) {
            samples.add(sample());
            sleep(1);
        }
        synchronized (Wire.class) {
            if (running && watched == turn && usedMillis >= limitMillis) {
                throw timeOut(samples);
            }
        }
    }

    private static String sample() {
        return Traces.places(main.getStackTrace());
    }

    private static Error timeOut(Set<String> samples) {
        for (String places : samples) {
            Wire.send(Event.SEEN_AT, places);
        }
        return Wire.sendLast(Event.TIMED_OUT);
    }

    private static boolean programIsIdle() {
        Thread[] threads = new Thread[MAX_THREADS];
        for (int index = PROGRAM.enumerate(threads) - 1; index >= 0; index--) {
            if (threads[index].getState() == State.RUNNABLE && !threads[index].getName().equals("DestroyJavaVM")) {
                return false;
            }
        }
        return true;
    }
}
