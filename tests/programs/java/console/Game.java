import java.io.Console;
import java.util.*;

public class Game {
    enum Name { A, B, C }

    public static void main(String[] args) {
        Console console = System.console();
        Map<Name, Integer> piles = new EnumMap<>(Name.class);
        for (Name name : Name.values()) piles.put(name, 10);
        while (true) {
            console.printf("Piles: %s%n", piles);
            Name name;
            int count;
            try {
                name = Name.valueOf(console.readLine("Your pile: ").trim().toUpperCase());
                if (piles.get(name) == 0) throw new IllegalArgumentException();
                count = Integer.parseInt(console.readLine("Your count: ").trim());
                if (count < 1 || count > piles.get(name)) throw new IllegalArgumentException();
            } catch (IllegalArgumentException e) {
                console.printf("Illegal move.%n");
                continue;
            }
            piles.merge(name, -count, Integer::sum);
            List<Name> open = new ArrayList<>(piles.keySet());
            open.removeIf(n -> piles.get(n) == 0);
            if (open.isEmpty()) {
                console.printf("I win!%n");
                return;
            }
            console.printf("Piles: %s%n", piles);
            Collections.shuffle(open);
            name = open.get(0);
            count = (int) Math.ceil(Math.random() * piles.get(name));
            piles.merge(name, -count, Integer::sum);
            console.printf("I take %d from %s.%n", count, name);
            if (Collections.max(piles.values()) == 0) {
                console.printf("I lose. Well played!%n");
                return;
            }
        }
    }
}
