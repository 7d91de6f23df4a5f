import javax.swing.JOptionPane;

public class Assign2 {
    public static void main(String[] args) {
        int[] piles = {10, 10, 10};
        for (boolean human = true; piles[0] + piles[1] + piles[2] > 0; human = !human) {
            int pile = piles[0] > 0 ? 0 : piles[1] > 0 ? 1 : 2;
            if (human) {
                String board = "A B C\n" + piles[0] + " " + piles[1] + " " + piles[2];
                pile = JOptionPane.showInputDialog(board + "\nSelect a pile:").charAt(0) - 'a';
            }
            piles[pile] -= human ? Integer.parseInt(JOptionPane.showInputDialog("How many?")) : 1;
        }
    }
}
