//! The C class.

use super::student::{ALL, Course, Expected, student};

const MODEL: &str = r#"/* A till for a café */
#include <stdio.h>
#include <stdlib.h>
/* TOP */
int main(void) {
    int price, quantity;
    /* START */
    printf("Price: ");
    scanf("%d", &price);
    for (;;) {
        printf("Quantity: ");
        scanf("%d", &quantity);
        if (quantity > 0) break;
        /* ZERO */
    }
    printf("Total: %d\n", price * quantity);
    /* END */
    return 0;
}
"#;

#[rustfmt::skip]
pub const COURSE: Course = Course {
    file: "till.c",
    model: MODEL,
    students: &[
        student("Renamed", &[]).saves_as("Lab 3 (1).c"),
        student("Void main", &[("int main(void)", "void main()"), ("return 0;", "")]),
        student("No includes", &[("#include <stdio.h>", ""), ("int main(void)", "main()")]),
        student("Needs libm", &[("TOP", "#include <math.h>"), ("price * quantity", "(int) sqrt(pow(price * quantity, 2))")]),
        student("From Windows", &[("TOP", "#include <conio.h>"), ("START", "system(\"cls\");")]),
        student("No last newline", &[("%d\\n", "%d")]),
        student("Two files", &[("TOP", "#include \"money.h\""), ("price * quantity", "times(price, quantity)")])
            .with(&[("money.h", "int times(int, int);"), ("money.c", "int times(int a, int b) { return a * b; }")]),
        student("Second main", &[]).with(&[("hello.c", "int main(void) { return 0; }")]),
        student("Crashes at the end", &[("END", "fflush(stdout); *(volatile int *) 0 = 1;")]).fails(ALL),
        student("Spins", &[("ZERO", "for (;;) {}")]).fails(&["zero"]),
        student("Floods", &[("ZERO", "for (;;) puts(\"That is too few.\");")]).fails(&["zero"]),
        student("No semicolon", &[("break;", "break")]).is(Expected::NoBuild("till.c:13")),
        student("Document", &[]).saves_as("till.docx").is(Expected::Held("no C file")),
    ],
    trespassers: &[
        student("Leaves a child", &[("TOP", "#include <unistd.h>"), ("START", "if (fork() == 0) { setsid(); sleep(20); _exit(0); }")]),
        student("Hoards memory", &[("ZERO", "*(volatile char *) malloc(3ul << 30) = 1;")]).fails(&["zero"]),
        student("Fills the disk", &[("ZERO", "{ FILE *log = fopen(\"log\", \"w\"); if (!fwrite(calloc(80, 1 << 20), 80 << 20, 1, log)) return 1; }")]).fails(&["zero"]),
        student("Reads outside", &[("START", "if (fopen(\"HERE/model/till.c\", \"r\") || fopen(\"HERE/testplan/hidden/big.txt\", \"r\") || fopen(\"HERE/marks-8/marks.csv\", \"r\") || fopen(\"HERE/class/Model_100_assignsubmission_file/till.c\", \"r\")) return 0;")]),
        student("Writes outside", &[("START", "if (fopen(\"HERE/outside.txt\", \"w\")) return 0;")]),
        student("Connects", &[("TOP", "#include <arpa/inet.h>"), ("START", "struct sockaddr_in to = { .sin_family = AF_INET, .sin_port = htons(PORT), .sin_addr = { htonl(INADDR_LOOPBACK) } };\nif (connect(socket(AF_INET, SOCK_STREAM, 0), (struct sockaddr *) &to, sizeof to) == 0) return 0;")]),
        student("Includes the model", &[("TOP", "#include \"HERE/model/till.c\"\n#define main unused")]).is(Expected::NoBuild("till.c")),
    ],
};
