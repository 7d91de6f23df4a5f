// Plays one program's games, each with its own class loader, streams and dice.
//
// A game that is dropped, or that calls System.exit, is not unwound: its thread is parked for good.
// So no catch or finally block runs that a real exit would not run.

package nimtestplan;

import java.io.*;
import java.lang.reflect.*;
import java.nio.charset.StandardCharsets;
import java.util.*;
import java.util.concurrent.locks.LockSupport;

public final class Launcher extends Thread {
    // Parked games keep their threads and their memory, so a JVM is retired in good time.
    private static final int MOST_GAMES = 250;
    private static final long MOST_LEFT_OVER = 48 << 20;

    private static final Map<String, byte[]> CLASSES = new HashMap<>();
    private static String mainClass;
    private static int games;
    /** An Error can strike inside the JDK's own code and leave it half set up. */
    private static boolean spoiled;
    /** Let go to make room for the trace of an OutOfMemoryError. */
    private static byte[] reserve = new byte[256 << 10];

    /** Whether this JVM plays many games. If not, it ends as it would under plain `java`. */
    static boolean shared;

    public static void main(String[] args) throws Throwable {
        shared = Wire.readInt() != 0;
        mainClass = Wire.readText();
        for (int left = Wire.readInt(); left > 0; left--) {
            CLASSES.put(Wire.readText(), Wire.readBytes());
        }
        new Watchdog().start();
        Wire.send(Wire.READY, 0);
        Wire.readInt();
        if (shared) {
            new Launcher().start();
            return;
        }
        Throwable uncaught = play();
        if (uncaught != null) {
            throw uncaught;
        }
    }

    private Launcher() {
        super("main");
    }

    @Override
    public void run() {
        try {
            Throwable uncaught = play();
            if (uncaught != null) {
                spoiled = uncaught instanceof Error;
                getUncaughtExceptionHandler().uncaughtException(this, uncaught);
            }
            exit(uncaught == null ? 0 : 1);
        } catch (Throwable ours) {
            throw broken(ours);
        }
    }

    /** Reads the rest of a NEW_GAME command, runs main, and returns what it threw. */
    private static Throwable play() {
        Dice.reset(Wire.readLong());
        long limit = Wire.readLong();
        System.setIn(new BufferedInputStream(new Keyboard()));
        System.setOut(new PrintStream(new Wire.Screen(), false, StandardCharsets.UTF_8));
        System.setErr(new PrintStream(new Wire.Screen(), false, StandardCharsets.UTF_8));
        Console.reset();
        Loader loader = new Loader();
        currentThread().setContextClassLoader(loader);
        Watchdog.beginTurn(limit);
        Throwable thrown;
        try {
            callMain(Class.forName(mainClass, true, loader));
            return null;
        } catch (InvocationTargetException wrapped) {
            thrown = wrapped.getCause();
        } catch (ReflectiveOperationException ours) {
            throw broken(ours);
        } catch (Error inStaticSetUp) {
            thrown = inStaticSetUp;
        }
        reserve = null;
        // javac's own output never gives these, so the rewriting did.
        if (thrown instanceof VerifyError
                || thrown instanceof ClassFormatError
                || thrown instanceof IncompatibleClassChangeError) {
            throw broken(thrown);
        }
        hideOurFrames(thrown);
        return thrown;
    }

    private static void callMain(Class<?> type) throws ReflectiveOperationException {
        Method main;
        Object[] arguments = {new String[0]};
        try {
            main = type.getDeclaredMethod("main", String[].class);
        } catch (NoSuchMethodException since25) {
            main = type.getDeclaredMethod("main");
            arguments = new Object[0];
        }
        main.setAccessible(true);
        Object instance = null;
        if (!Modifier.isStatic(main.getModifiers())) {
            Constructor<?> constructor = type.getDeclaredConstructor();
            constructor.setAccessible(true);
            instance = constructor.newInstance();
        }
        main.invoke(instance, arguments);
    }

    /** Ends the game in a shared JVM. Never returns. */
    static void exit(int status) {
        Watchdog.endTurn(Wire.EXITED, status);
        Wire.readInt();
        nextGame();
    }

    /** Leaves this game for the one that the runner has just asked for. Never returns. */
    static void nextGame() {
        try {
            Runtime runtime = Runtime.getRuntime();
            if (spoiled || ++games >= MOST_GAMES || runtime.totalMemory() - runtime.freeMemory() > MOST_LEFT_OVER) {
                throw Wire.sendLast(Wire.WORN_OUT);
            }
            new Launcher().start();
        } catch (Error noRoom) {
            throw Wire.sendLast(Wire.WORN_OUT);
        }
        while (true) {
            interrupted();
            LockSupport.park();
        }
    }

    private static Error broken(Throwable ours) {
        ours.printStackTrace(new PrintStream(new Wire.Screen()));
        return Wire.sendLast(Wire.BROKEN);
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
            if (!frame.getClassName().startsWith("nimtestplan.")) {
                kept.add(frame);
            }
            if (CLASSES.containsKey(frame.getClassName())) {
                throughTheirs = kept.size();
            }
        }
        thrown.setStackTrace(kept.toArray(new StackTraceElement[0]));
        hideOurFrames(thrown.getCause(), seen);
        for (Throwable suppressed : thrown.getSuppressed()) {
            hideOurFrames(suppressed, seen);
        }
    }

    /** Defines the program's classes anew, so that each game has its own static fields. */
    private static final class Loader extends ClassLoader {
        @Override
        protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            byte[] bytes = CLASSES.get(name);
            if (bytes == null) {
                return Class.forName(name, false, getParent());
            }
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
        }
    }
}
