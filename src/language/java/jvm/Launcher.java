// Runs one program again and again, each time with its own class loader, streams and dice.
//
// A run that is dropped, or that calls System.exit, is not unwound: its thread is parked for good.
// So no catch or finally block runs that a real exit would not run.

package testplanjvm;

import java.io.*;
import java.lang.reflect.*;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.locks.LockSupport;
import testplanjvm.Wire.Event;

public final class Launcher extends Thread {
    // Parked runs keep their threads and their memory, so a JVM is retired in good time.
    private static final int MAX_RUNS = 250;
    private static final long MAX_LEFT_OVER = 48 << 20;

    private static String mainClass;
    private static int runs;
    /** An Error can strike inside the JDK's own code and leave it half set up. */
    private static boolean spoiled;
    /** Let go to make room for the trace of an OutOfMemoryError. */
    private static byte[] reserve = new byte[256 << 10];

    /** Whether this JVM makes many runs. If not, it ends as it would under plain `java`. */
    static boolean shared;

    public static void main(String[] args) throws Throwable {
        shared = Wire.readFlag();
        mainClass = Wire.readText();
        Loader.readProgram();
        new Watchdog().start();
        Wire.send(Event.READY);
        Wire.readCommand();
        if (shared) {
            new Launcher().start();
            return;
        }
        Throwable uncaught = runProgram();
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
            Throwable uncaught = runProgram();
            if (uncaught != null) {
                spoiled = uncaught instanceof Error;
                getUncaughtExceptionHandler().uncaughtException(this, uncaught);
            }
            exit(uncaught == null ? 0 : 1);
        } catch (Throwable ours) {
            throw broken(ours);
        }
    }

    /** Reads the rest of a START command, runs main, and returns what it threw. */
    private static Throwable runProgram() {
        Dice.reset(Wire.readLong());
        Dictation.reset();
        String[] arguments = Wire.readTexts();
        byte[] wholeInput = Wire.readFlag() ? Wire.readBytes() : null;
        System.setIn(Keyboard.open(wholeInput));
        System.setOut(new PrintStream(new Wire.Screen(), false, StandardCharsets.UTF_8));
        OutputStream errors = wholeInput == null ? new Wire.Screen() : new Wire.ErrorsApart();
        System.setErr(new PrintStream(errors, false, StandardCharsets.UTF_8));
        Console.reset();
        Loader loader = new Loader();
        currentThread().setContextClassLoader(loader);
        Watchdog.watch(currentThread());
        beginTurn();
        Throwable thrown;
        try {
            callMain(Class.forName(mainClass, true, loader), arguments);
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
                || thrown instanceof BootstrapMethodError
                || thrown instanceof IncompatibleClassChangeError) {
            throw broken(thrown);
        }
        Traces.reportUncaught(thrown);
        return thrown;
    }

    /** Reads what ends every command: the turn's dice and its time limit. */
    static void beginTurn() {
        Dictation.beginTurn();
        Watchdog.beginTurn(Wire.readLong());
    }

    private static void callMain(Class<?> type, String[] words) throws ReflectiveOperationException {
        Method main;
        Object[] arguments = {words};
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

    /** Ends the run in a shared JVM. Never returns. */
    static void exit(int status) {
        Watchdog.endTurn(Event.EXITED, status);
        Wire.readCommand();
        nextRun();
    }

    /** Leaves this run for the one that the runner has just asked for. Never returns. */
    static void nextRun() {
        try {
            Runtime runtime = Runtime.getRuntime();
            if (spoiled || ++runs >= MAX_RUNS || runtime.totalMemory() - runtime.freeMemory() > MAX_LEFT_OVER) {
                throw Wire.sendLast(Event.WORN_OUT);
            }
            new Launcher().start();
        } catch (Error noRoom) {
            throw Wire.sendLast(Event.WORN_OUT);
        }
        while (true) {
            interrupted();
            LockSupport.park();
        }
    }

    private static Error broken(Throwable ours) {
        ours.printStackTrace(new PrintStream(new Wire.Screen()));
        return Wire.sendLast(Event.BROKEN);
    }
}
