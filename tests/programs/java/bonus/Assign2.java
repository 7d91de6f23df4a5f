public class Assign2 {
    public static void main(String[] args) {
        new Nim().run();
    }
}
