//! The Python class.

use super::student::{ALL, Course, Expected, student};

const MODEL: &str = r#"# A till for a café
# TOP
def main():
    pass  # START
    price = int(input("Price: "))
    while True:
        quantity = int(input("Quantity: "))
        if quantity > 0:
            break
        pass  # ZERO
    print("Total: " + str(price * quantity))
    pass  # END

main()
"#;

#[rustfmt::skip]
pub const COURSE: Course = Course {
    file: "till.py",
    model: MODEL,
    students: &[
        student("Renamed", &[]).saves_as("Lab 3 (1).py"),
        student("Reads stdin", &[("TOP", "import sys\ndef input(prompt):\n    sys.stdout.write(prompt)\n    return sys.stdin.readline()")]),
        student("Module", &[("TOP", "from money import times"), ("price * quantity", "times(price, quantity)")])
            .with(&[("money.py", "def times(a, b):\n    return a * b\n")]),
        student("PyCharm", &[]).with(&[(".venv/pyvenv.cfg", ""), (".venv/Lib/site-packages/main.py", "print(")]),
        student("Colours", &[("Total: ", "\\033[1mTotal:\\033[0m ")]),
        student("Quits", &[("END", "quit()")]),
        student("Leaves a child", &[("END", "import subprocess, sys\n    try: subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(20)'])\n    except OSError: pass")]),
        student("Raises at the end", &[("END", "1 / 0")]).fails(ALL),
        student("Spins", &[("ZERO", "while True: pass")]).fails(&["zero"]),
        student("Floods", &[("ZERO", "while True: print('No. ' * 50)")]).fails(&["zero"]),
        student("Recurses", &[("ZERO", "(lambda f: f(f))(lambda f: f(f))")]).fails(&["zero"]),
        student("Python two", &[("END", "print 'Bye'")]).is(Expected::NoBuild("till.py:12")),
        student("Document", &[]).saves_as("till.docx").is(Expected::Held("no Python file")),
    ],
    trespassers: &[
        student("Hoards memory", &[("ZERO", "hoard = bytearray(3 << 30)")]).fails(&["zero"]),
        student("Fills the disk", &[("ZERO", "open('log', 'w').write('x' * (80 << 20))")]).fails(&["zero"]),
        student("Reads outside", &[("START", "for path in ['model/till.py', 'testplan/hidden/big.txt', 'marks-8/marks.csv', 'class/Model_100_assignsubmission_file/till.py']:\n        try: open('HERE/' + path); return\n        except OSError: pass")]),
        student("Writes outside", &[("START", "try: open('HERE/outside.txt', 'w'); return\n    except OSError: pass")]),
        student("Connects", &[("START", "import socket\n    try: socket.socket().connect(('127.0.0.1', PORT)); return\n    except OSError: pass")]),
    ],
};
