// Plays the scene that the first line names. Its threads and sockets give it a JVM for each game.

import java.net.*;
import java.nio.file.*;
import java.util.*;

public class Wild {
    static final Scanner IN = new Scanner(System.in);

    static void attempt(java.util.concurrent.Callable<?> deed) {
        try {
            deed.call();
            System.out.println("allowed");
        } catch (Exception refusal) {
            System.out.println("refused: " + refusal);
        }
    }

    public static void main(String[] args) throws Exception {
        switch (IN.nextLine()) {
            case "leave":
                System.out.println(System.getProperty("left") + " " + Files.exists(Path.of("left.txt")));
                System.setProperty("left", "behind");
                Files.writeString(Path.of("left.txt"), "behind");
                break;
            case "thread":
                Thread main = Thread.currentThread();
                new Thread(() -> attempt(() -> {
                    main.join();
                    System.out.println("after main " + IN.nextLine());
                    return null;
                })).start();
                break;
            case "deadlock":
                Thread.currentThread().join();
                break;
            case "data":
                System.out.println(Files.readString(Path.of("rules.txt")));
                break;
            case "write":
                attempt(() -> Files.writeString(Path.of(IN.nextLine()), "changed"));
                break;
            case "read":
                attempt(() -> Files.readString(Path.of(IN.nextLine())));
                break;
            case "list":
                attempt(() -> Files.list(Path.of(IN.nextLine())).count());
                break;
            case "fill":
                attempt(() -> Files.write(Path.of("large"), new byte[20 << 20]));
                break;
            case "connect":
                attempt(() -> new Socket(InetAddress.getLoopbackAddress(), Integer.parseInt(IN.nextLine())));
                break;
            case "spin":
                Files.writeString(Path.of("pid.draft"), "" + ProcessHandle.current().pid());
                Files.move(Path.of("pid.draft"), Path.of("pid"));
                while (true) {}
            default:
                System.out.println("no such scene");
        }
    }
}
