//! What a program's use of the JDK means for running it: whether it can be run at all, and whether
//! its runs can share a JVM.

use super::bytecode::MONITOR_ENTER;
use super::classfile::{ClassFile, Use, use_of_jdk};
use super::rewrite::is_rewritten;

#[derive(Debug, Default)]
pub(super) struct Needs {
    /// The window class that it uses, if any.
    pub window: Option<String>,
    /// How it reads the keyboard past `System.in`, where the launcher cannot see it wait.
    pub raw_input: Option<&'static str>,
    /// Whether it may read or write in its folder.
    pub files: bool,
    /// Whether a run may leave something behind that the next run in the same JVM would meet.
    pub own_jvm: bool,
}

impl Needs {
    pub fn of(classes: &[ClassFile]) -> Self {
        let mut needs = Self::default();
        for class in classes {
            let uses = class.uses().filter_map(|used| use_of_jdk(used, classes));
            for used in uses.filter(|&used| !is_rewritten(used, classes)) {
                if is_window(used.owner) {
                    needs
                        .window
                        .get_or_insert_with(|| used.owner.replace('/', "."));
                }
                if (used.owner, used.name) == ("java/io/FileDescriptor", "in") {
                    needs.raw_input = Some("FileDescriptor.in");
                }
                needs.files |= works_on_files(used);
                needs.own_jvm |= !works_on_files(used) && !leaves_nothing_behind(used);
            }
            if class.has_text("/dev/stdin") {
                needs.raw_input = Some("/dev/stdin");
            }
            // A parked run keeps its locks, and a finalizer would be called during a later run.
            needs.own_jvm |= class.instructions().any(|it| it.opcode == MONITOR_ENTER)
                || class.methods.iter().any(|method| method.name == "finalize")
                || class.has_text("java/lang/StackOverflowError")
                || class.has_text("java/lang/OutOfMemoryError");
        }
        needs.files |= needs.own_jvm;
        needs
    }
}

fn is_window(owner: &str) -> bool {
    owner.starts_with("javax/swing/J")
        || owner.starts_with("javafx/stage/")
        || matches!(
            owner.strip_prefix("java/awt/"),
            Some("Frame" | "Dialog" | "FileDialog" | "Window")
        )
}

/// Whether this use may touch files, and leaves nothing else behind. The folder is renewed for
/// each run.
fn works_on_files(used: Use) -> bool {
    let Use {
        name, descriptor, ..
    } = used;
    match used.owner.strip_prefix("java/").unwrap_or_default() {
        "io/File" => name != "deleteOnExit",
        "io/FileInputStream" | "io/FileOutputStream" | "io/RandomAccessFile" => {
            name != "getChannel"
        }
        "io/FileReader" | "io/FileWriter" | "io/FileNotFoundException" => true,
        // Given a name, these open a file.
        "io/PrintStream" | "io/PrintWriter" | "util/Formatter" => {
            name == "<init>" && descriptor.starts_with("(Ljava/lang/String;")
        }
        "nio/file/Files" => name != "newByteChannel",
        "nio/file/Path" => name != "register",
        "nio/file/StandardOpenOption" => name != "DELETE_ON_CLOSE",
        "nio/file/Paths" | "nio/file/StandardCopyOption" | "util/ResourceBundle" => true,
        "lang/Class" | "lang/ClassLoader" => name.starts_with("getResource"),
        owner => owner.starts_with("nio/file/") && owner.ends_with("Exception"),
    }
}

/// Whether this use is known to touch only objects that the run itself made.
fn leaves_nothing_behind(used: Use) -> bool {
    let Use { owner, name, .. } = used;
    let Some((package, class)) = owner
        .strip_prefix("java/")
        .and_then(|owner| owner.rsplit_once('/'))
    else {
        return owner.starts_with('[');
    };
    if name == "setDefault" || name.starts_with("parallel") {
        return false;
    }
    match (package, class) {
        ("lang", "System") => matches!(
            name,
            "in" | "out"
                | "err"
                | "setIn"
                | "setOut"
                | "setErr"
                | "arraycopy"
                | "lineSeparator"
                | "getProperty"
                | "getenv"
        ),
        ("lang", "Thread") => matches!(
            name,
            "currentThread" | "interrupt" | "interrupted" | "isInterrupted"
        ),
        ("lang", "Class") => matches!(
            name,
            "desiredAssertionStatus" | "getName" | "getSimpleName" | "getClassLoader"
        ),
        ("lang", "Runtime") => name == "getRuntime",
        ("lang", "ProcessBuilder") => name != "startPipeline",
        ("lang", _) => ![
            "Thread",
            "ClassLoader",
            "ProcessHandle",
            "Module",
            "Package",
            "StackWalker",
            "Security",
        ]
        .iter()
        .any(|start| class.starts_with(start)),
        ("lang/invoke", _) => matches!(class, "LambdaMetafactory" | "StringConcatFactory"),
        ("io", _) => !class.contains("File") && !class.starts_with("Piped"),
        ("util", _) => !matches!(class, "Timer" | "ServiceLoader"),
        ("util/concurrent", _) => class == "TimeUnit",
        _ => matches!(
            package,
            "lang/runtime"
                | "math"
                | "nio/charset"
                | "text"
                | "time"
                | "time/format"
                | "time/temporal"
                | "util/concurrent/atomic"
                | "util/function"
                | "util/random"
                | "util/regex"
                | "util/stream"
        ),
    }
}
