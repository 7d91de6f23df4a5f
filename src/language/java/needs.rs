//! What a program's use of the JDK means for playing it: whether it can be played and seeded, and
//! whether its games can share a JVM.

use super::classfile::{ClassFile, MONITOR_ENTER, Use, use_of_jdk};
use super::rewrite::is_rewritten;

#[derive(Debug, Default)]
pub(super) struct Needs {
    /// The window class that it uses, if any.
    pub window: Option<String>,
    /// Whether it reads the keyboard past `System.in`, where the launcher cannot see it wait.
    pub raw_input: bool,
    /// What it uses that a seed does not fix.
    pub unseeded: Option<String>,
    /// Whether a game may leave something behind that the next game in the same JVM would meet.
    pub own_jvm: bool,
}

impl Needs {
    pub fn of(classes: &[ClassFile]) -> Self {
        let mut needs = Self::default();
        for class in classes {
            let uses = class.uses().filter_map(|used| use_of_jdk(used, classes));
            for used in uses.filter(|&used| !is_rewritten(class, used)) {
                if is_window(used.owner) {
                    needs
                        .window
                        .get_or_insert_with(|| used.owner.replace('/', "."));
                }
                if is_unseeded(used) {
                    needs.unseeded.get_or_insert_with(|| as_written(used));
                }
                needs.raw_input |= (used.owner, used.name) == ("java/io/FileDescriptor", "in");
                needs.own_jvm |= !leaves_nothing_behind(used);
            }
            // A parked game keeps its locks, and a finalizer would run during a later game.
            needs.own_jvm |= class
                .instructions
                .iter()
                .any(|&at| class.body[at] == MONITOR_ENTER)
                || class.methods.iter().any(|method| method.name == "finalize")
                || class.indexes().any(|index| {
                    matches!(
                        class.class_name(index),
                        "java/lang/StackOverflowError" | "java/lang/OutOfMemoryError"
                    )
                });
        }
        needs
    }
}

fn as_written(used: Use) -> String {
    let class = used.owner.rsplit('/').next().unwrap_or_default();
    match used.name {
        "<init>" => format!("new {class}()"),
        name => format!("{class}.{name}()"),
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

fn is_unseeded(used: Use) -> bool {
    let owner = used.owner.strip_prefix("java/").unwrap_or_default();
    match (owner, used.name) {
        ("util/SplittableRandom" | "util/GregorianCalendar" | "util/Date", "<init>") => {
            used.descriptor == "()V"
        }
        ("security/SecureRandom", "getInstance" | "getSeed")
        | ("util/Calendar" | "util/GregorianCalendar", "getInstance")
        | ("lang/System", "identityHashCode")
        | ("lang/Object", "hashCode")
        | ("lang/ProcessHandle", "pid")
        | ("lang/Thread", "start" | "startVirtualThread" | "ofVirtual" | "ofPlatform")
        | ("util/Timer" | "util/concurrent/Executors" | "util/concurrent/CompletableFuture", _)
        | ("time/Clock" | "time/InstantSource" | "util/random/RandomGeneratorFactory", _)
        | (_, "parallel" | "parallelStream") => true,
        (_, "now") => owner.starts_with("time/"),
        (_, "of") => owner.starts_with("util/random/"),
        _ => false,
    }
}

/// Whether this use is known to touch only objects that the game itself made.
fn leaves_nothing_behind(used: Use) -> bool {
    let Use {
        owner,
        name,
        descriptor,
    } = used;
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
        ("lang", "Class") => matches!(name, "desiredAssertionStatus" | "getName" | "getSimpleName"),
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
        // Given a name, these open a file.
        ("io", "PrintStream" | "PrintWriter") | ("util", "Formatter") => {
            name != "<init>" || !descriptor.starts_with("(Ljava/lang/String;")
        }
        ("io", _) => !class.contains("File") && !class.starts_with("Piped"),
        ("util", _) => !matches!(class, "Timer" | "ServiceLoader" | "ResourceBundle"),
        ("util/concurrent", _) => class == "TimeUnit",
        ("security", _) => class == "SecureRandom",
        _ => matches!(
            package,
            "lang/runtime"
                | "math"
                | "nio/charset"
                | "text"
                | "time"
                | "time/format"
                | "util/concurrent/atomic"
                | "util/function"
                | "util/random"
                | "util/regex"
                | "util/stream"
        ),
    }
}
