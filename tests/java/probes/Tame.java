// Plays the scene that the first line names. It uses nothing that would give it a JVM for each game.

import java.io.*;
import java.security.SecureRandom;
import java.util.*;
import java.util.concurrent.*;
import java.util.function.*;

public class Tame {
    static int games;

    static class Die extends Random {}

    static class Broken {
        static int value = Integer.parseInt("ten");
    }

    static class Own extends Exception {}

    static String line() {
        return new Scanner(System.in).nextLine();
    }

    static void say(Object text) {
        System.out.println(text);
    }

    public static void main(String[] args) throws Exception {
        say("misère, game " + ++games);
        switch (line()) {
            case "folder":
                say(System.getProperty("user.dir"));
                break;
            case "exit":
                try {
                    System.exit(3);
                } finally {
                    say("finally");
                }
                break;
            case "runtime-exit":
                IntConsumer exit = Runtime.getRuntime()::exit;
                exit.accept(4);
                break;
            case "halt":
                Runtime.getRuntime().halt(5);
                break;
            case "stubborn":
                while (true) {
                    try {
                        say("got " + line());
                    } catch (Throwable anything) {
                        say("caught");
                    }
                }
            case "close-in":
                new Scanner(System.in).close();
                line();
                break;
            case "close-out":
                System.out.close();
                say("unseen");
                System.err.println("seen");
                break;
            case "swap-streams":
                System.setIn(new ByteArrayInputStream("canned\n".getBytes()));
                System.err.println(line());
                System.setOut(new PrintStream(new ByteArrayOutputStream()));
                break;
            case "throw":
                try {
                    say(Broken.value);
                } catch (ExceptionInInitializerError cause) {
                    throw new IllegalStateException("no piles", cause);
                }
                break;
            case "trace":
                new Own().printStackTrace();
                break;
            case "poll":
                while (System.in.available() == 0) Thread.sleep(50);
                say("got " + line());
                break;
            case "console":
                say("got " + System.console().readLine("%d? ", 1));
                break;
            case "dice":
                dice();
                break;
            case "pause":
                long end = System.currentTimeMillis() + 120_000;
                Thread.sleep(60_000);
                TimeUnit.SECONDS.sleep(59);
                while (System.currentTimeMillis() < end) {}
                say("awake");
                break;
            case "sleep":
                while (true) Thread.sleep(100);
            case "loop":
                System.out.print("so far");
                while (games > 0) {}
                break;
            case "print":
                while (true) say("again");
            case "hog":
                hog = new ArrayList<>();
                while (true) hog.add(new long[1 << 17]);
            case "child":
                new ProcessBuilder("cmd", "/c", "cls").inheritIO().start().waitFor();
                say("cleared");
                Runtime.getRuntime().exec(new String[] {"sleep", "5"});
                break;
            case "environment":
                say("secret is " + System.getenv("MARKER_SECRET"));
                break;
            default:
                say("no such scene");
        }
    }

    static List<long[]> hog;

    /** Each line must differ from the others, and be the same in every game with this seed. */
    static void dice() {
        Supplier<Random> maker = Random::new;
        DoubleSupplier reference = Math::random;
        List<Integer> cards = new ArrayList<>();
        for (int card = 0; card < 20; card++) cards.add(card);
        Collections.shuffle(cards);
        Object[] rolls = {
            new Random().nextLong(), new Random().nextLong(), maker.get().nextLong(), new Die().nextLong(),
            Math.random(), StrictMath.random(), reference.getAsDouble(), cards, UUID.randomUUID(),
            ThreadLocalRandom.current().nextInt(1, 1 << 30), new SecureRandom().nextLong(),
            new Random(System.nanoTime()).nextLong(), new Random(new Date().getTime()).nextLong(),
            java.time.LocalTime.now(), new Object(),
        };
        for (Object roll : rolls) say(roll);
        int heads = 0;
        for (int toss = 0; toss < 1000; toss++) heads += new Random().nextInt(2);
        say(Math.abs(heads - 500) < 80 ? "fair" : "loaded");
    }
}
