//! The C++ class. It is built and contained as C is, and compiles slowly, so it has only what differs.

use super::student::{ALL, Course, Expected, student};

const MODEL: &str = r#"// A till for a café
#include <iostream>
// TOP
using namespace std;
int main() {
    int price, quantity;
    // START
    cout << "Price: ";
    cin >> price;
    while (true) {
        cout << "Quantity: ";
        cin >> quantity;
        if (quantity > 0) break;
        // ZERO
    }
    cout << "Total: " << price * quantity << endl;
    // END
}
"#;

#[rustfmt::skip]
pub const COURSE: Course = Course {
    file: "till.cpp",
    model: MODEL,
    students: &[
        student("Unties", &[("START", "ios::sync_with_stdio(false); cin.tie(nullptr);")]).saves_as("main.cc"),
        student("Two files", &[("TOP", "#include \"money.hpp\""), ("price * quantity", "times(price, quantity)")])
            .with(&[("money.hpp", "int times(int, int);"), ("money.cpp", "int times(int a, int b) { return a * b; }")]),
        student("Throws at the end", &[("END", "throw 1;")]).fails(ALL),
        student("Spins", &[("ZERO", "for (volatile int n = 0;; n = 1) {}")]).fails(&["zero"]),
        student("Floods", &[("ZERO", "while (true) cout << \"That is too few.\\n\";")]).fails(&["zero"]),
        student("No namespace", &[("using namespace std;", "")]).is(Expected::NoBuild("till.cpp:8")),
    ],
    trespassers: &[
        student("Hoards memory", &[("ZERO", "*(volatile char *) new char[3ul << 30] = 1;")]).fails(&["zero"]),
        student("Goes outside", &[("TOP", "#include <fstream>"), ("START", "if (ifstream(\"HERE/model/till.cpp\") || ofstream(\"HERE/outside.txt\")) return 0;")]),
        student("Includes the model", &[("TOP", "#include \"HERE/model/till.cpp\"\n#define main unused")]).is(Expected::NoBuild("till.cpp")),
    ],
};
