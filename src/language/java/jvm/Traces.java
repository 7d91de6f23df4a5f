// Stack traces: as the program would print them under plain `java`, and as the runner is told them.

package testplanjvm;

import java.util.*;

final class Traces {
    private static final int OVERFLOW_FRAMES_SHOWN = 8;

    /** The program's own frames as the runner reads them: `Game:12 Main:3`, the innermost first. */
    static String places(StackTraceElement[] frames) {
        StringJoiner places = new StringJoiner(" ");
        for (StackTraceElement frame : frames) {
            if (Loader.owns(frame) && frame.getLineNumber() > 0) {
                places.add(frame.getClassName() + ":" + frame.getLineNumber());
            }
        }
        return places.toString();
    }

    /** Makes the trace of what main threw ready for printing, and tells the runner of it. */
    static void reportUncaught(Throwable thrown) {
        if (thrown instanceof StackOverflowError) {
            shortenOverflow(thrown);
        }
        hideOurFrames(thrown);
        boolean isWrapper = thrown instanceof ExceptionInInitializerError && thrown.getCause() != null;
        Throwable cause = isWrapper ? thrown.getCause() : thrown;
        Wire.send(Wire.Event.THREW, cause.getClass().getName(), places(cause.getStackTrace()));
    }

    /**
     * A thousand equal frames would push the error's name off the screen. Where in its cycle the
     * stack ran out is chance, so the trace starts at the same call of the cycle every time.
     */
    private static void shortenOverflow(Throwable overflow) {
        List<StackTraceElement> frames = Arrays.asList(overflow.getStackTrace());
        if (frames.size() < 20 * OVERFLOW_FRAMES_SHOWN) {
            return;
        }
        List<StackTraceElement> cycle = frames.subList(frames.size() / 4, frames.size() / 2);
        StackTraceElement first = Collections.min(
                cycle, Comparator.comparing((StackTraceElement it) -> !Loader.owns(it)).thenComparing(Object::toString));
        int from = frames.size() / 4 + cycle.indexOf(first);
        overflow.setStackTrace(frames.subList(from, from + OVERFLOW_FRAMES_SHOWN).toArray(new StackTraceElement[0]));
        Thread.UncaughtExceptionHandler printer = Thread.currentThread().getUncaughtExceptionHandler();
        Thread.currentThread().setUncaughtExceptionHandler((thread, thrown) -> {
            printer.uncaughtException(thread, thrown);
            System.err.println("\t... and at least " + (frames.size() - OVERFLOW_FRAMES_SHOWN) + " more calls");
        });
    }

    /** Makes a trace what it would be under plain `java`, where nothing stands below main. */
    static void hideOurFrames(Throwable thrown) {
        hideOurFrames(thrown, Collections.newSetFromMap(new IdentityHashMap<>()));
    }

    private static void hideOurFrames(Throwable thrown, Set<Throwable> seen) {
        if (thrown == null || !seen.add(thrown)) {
            return;
        }
        List<StackTraceElement> kept = new ArrayList<>();
        int throughTheirs = 0;
        for (StackTraceElement frame : thrown.getStackTrace()) {
            if (frame.getClassName().equals(Launcher.class.getName())) {
                kept = kept.subList(0, throughTheirs);
                break;
            }
            if (!frame.getClassName().startsWith("testplanjvm.")) {
                kept.add(frame);
            }
            if (Loader.owns(frame)) {
                throughTheirs = kept.size();
            }
        }
        thrown.setStackTrace(kept.toArray(new StackTraceElement[0]));
        hideOurFrames(thrown.getCause(), seen);
        for (Throwable suppressed : thrown.getSuppressed()) {
            hideOurFrames(suppressed, seen);
        }
    }
}
