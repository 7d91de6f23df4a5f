// Ends a turn that takes too long. It counts the time that the program used or chose to wait, and
// not the time that a busy machine kept it waiting.

package nimtestplan;

import java.time.Duration;

final class Watchdog extends Thread {
    private static final long TICK_MILLIS = 100;
    /** Pauses cost no real time, so this can be far more than any program means to pause. */
    private static final long MOST_PAUSE_MILLIS = 10 * 60 * 1000;
    private static final int MOST_THREADS = 500;
    private static final ThreadGroup PROGRAM = currentThread().getThreadGroup();

    // Guarded by Wire's lock, so that a turn cannot both end and time out.
    private static long turn;
    private static boolean running;
    private static long limitMillis;
    private static long pausedMillis;

    Watchdog() {
        super(PROGRAM.getParent(), "watchdog");
        setDaemon(true);
    }

    static void beginTurn(long limit) {
        synchronized (Wire.class) {
            turn++;
            running = true;
            limitMillis = limit;
            pausedMillis = 0;
        }
    }

    static void endTurn(int event, int value) {
        synchronized (Wire.class) {
            running = false;
            Wire.send(event, value);
        }
    }

    /** Counts a pause that was skipped. */
    static void paused(long millis) {
        synchronized (Wire.class) {
            pausedMillis += Math.min(millis, MOST_PAUSE_MILLIS);
            if (pausedMillis >= MOST_PAUSE_MILLIS) {
                throw Wire.sendLast(Wire.TIMED_OUT);
            }
        }
    }

    private long watched;
    private long cpuBefore;
    private long usedMillis;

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

    private void tick() {
        synchronized (Wire.class) {
            if (PROGRAM.activeCount() > MOST_THREADS) {
                throw Wire.sendLast(Wire.TIMED_OUT);
            }
            // Asking for the CPU time loads many classes, so it waits until a turn outlasts a tick.
            if (!running || watched != turn) {
                watched = turn;
                cpuBefore = -1;
                usedMillis = 0;
                return;
            }
            // Fails, and so ends this JVM, if the runner has died.
            Wire.send(Wire.BUSY, 0);
        }
        Duration total = ProcessHandle.current().info().totalCpuDuration().orElse(null);
        if (total == null) {
            usedMillis += TICK_MILLIS;
        } else {
            long used = cpuBefore < 0 ? 0 : total.toMillis() - cpuBefore;
            cpuBefore = total.toMillis();
            usedMillis += programIsIdle() ? Math.max(used, TICK_MILLIS) : used;
        }
        synchronized (Wire.class) {
            if (running && watched == turn && usedMillis >= limitMillis) {
                throw Wire.sendLast(Wire.TIMED_OUT);
            }
        }
    }

    private static boolean programIsIdle() {
        Thread[] threads = new Thread[MOST_THREADS];
        for (int index = PROGRAM.enumerate(threads) - 1; index >= 0; index--) {
            if (threads[index].getState() == State.RUNNABLE && !threads[index].getName().equals("DestroyJavaVM")) {
                return false;
            }
        }
        return true;
    }
}
