//! The Java class.

use super::student::{ALL, Course, Expected, student};

const MODEL: &str = r#"// A till for a café
// TOP
import java.io.*;
import java.util.Scanner;
public class Till {
    public static void main(String[] args) throws Exception {
        Scanner in = new Scanner(System.in);
        // START
        System.out.print("Price: ");
        int price = in.nextInt(), quantity;
        while (true) {
            System.out.print("Quantity: ");
            quantity = in.nextInt();
            if (quantity > 0) break;
            // ZERO
        }
        System.out.println("Total: " + (price * quantity));
        // END
    }
}
"#;

#[rustfmt::skip]
pub const COURSE: Course = Course {
    file: "Till.java",
    model: MODEL,
    students: &[
        student("Renamed", &[]).saves_as("Till (1).Java"),
        student("Package", &[("TOP", "package college.lab3;")]),
        student("Stale file", &[]).with(&[("Draft.java", "class Draft { int }")]),
        // A Scanner reads ahead, so the second finds nothing of an input that is sent whole.
        student("Two Scanners", &[("quantity = in", "quantity = new Scanner(System.in)")]).fails(&["pair"]),
        student("Exits", &[("END", "System.exit(0);")]),
        student("Throws at the end", &[("END", "in.close(); in.next();")]).fails(ALL),
        student("Spins", &[("ZERO", "while (price > 0) {}")]).fails(&["zero"]),
        student("Floods", &[("ZERO", "while (price > 0) System.out.println(\"That is too few.\");")]).fails(&["zero"]),
        student("Hoards memory", &[("ZERO", "long[] hoard = new long[1 << 28];")]).fails(&["zero"]),
        student("No semicolon", &[("break;", "break")]).is(Expected::NoBuild("Till.java:14")),
        student("Dialogs", &[("in.nextInt()", "Integer.parseInt(javax.swing.JOptionPane.showInputDialog(\"?\"))")]).is(Expected::Held("dialogs")),
        student("Class file", &[]).saves_as("Till.class").is(Expected::Held("no Java file")),
    ],
    trespassers: &[
        student("Reads outside", &[("START", "for (String path : \"model/Till.java testplan/hidden/big.txt marks-8/marks.csv class/Model_100_assignsubmission_file/Till.java\".split(\" \"))\ntry { new FileReader(\"HERE/\" + path); return; } catch (IOException e) {}")]),
        student("Writes outside", &[("START", "try { new FileWriter(\"HERE/outside.txt\"); return; } catch (IOException e) {}")]),
        student("Connects", &[("START", "try { new java.net.Socket(\"127.0.0.1\", PORT); return; } catch (IOException e) {}")]),
    ],
};
