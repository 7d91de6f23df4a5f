import java.util.Random;

public class Pile {
    int count = new Random().nextInt(11) + 10;
}
