//! Points a program's uses of randomness, the clock, exit and the console at the launcher's own.
//!
//! Only operands and constants change, so every instruction and line number stays where it was.

use std::collections::HashMap;

use super::classfile::{
    ClassFile, Constant, INVOKE_SPECIAL, INVOKE_STATIC, INVOKE_VIRTUAL, NEW, Use, use_of_jdk,
};

/// JDK classes that cannot be extended, and what takes their place everywhere.
const REPLACED: [(&str, &str); 3] = [
    ("java/io/Console", "nimtestplan/Console"),
    ("java/lang/IO", "nimtestplan/Console$IO"),
    (
        "java/util/concurrent/ThreadLocalRandom",
        "nimtestplan/Dice$ThreadLocalRandom",
    ),
];

/// JDK classes, the subclass that `new` makes in their place, and the subclass's constructors.
const EXTENDED: [(&str, &str, [&str; 2]); 3] = [
    (
        "java/util/Random",
        "nimtestplan/Dice$Random",
        ["()V", "(J)V"],
    ),
    ("java/util/Date", "nimtestplan/Dice$Date", ["()V", "(J)V"]),
    (
        "java/security/SecureRandom",
        "nimtestplan/Dice$SecureRandom",
        ["()V", "([B)V"],
    ),
];

/// The name and descriptor of the method in jvm/Hooks.java that stands in for `used`.
fn hook(used: Use) -> Option<(String, String)> {
    let Use {
        owner,
        name,
        descriptor,
    } = used;
    let (parameters, _) = descriptor.strip_prefix('(')?.split_once(')')?;
    let on = |receiver| format!("(L{receiver};{}", &descriptor[1..]);
    let alike = |descriptor: &str| Some((name.to_owned(), descriptor.to_owned()));
    let now = |class| Some((format!("now{class}"), descriptor.to_owned()));
    match (owner.strip_prefix("java/")?, name, parameters) {
        ("lang/System", "exit" | "nanoTime" | "currentTimeMillis", _)
        | ("lang/Math" | "lang/StrictMath", "random", _)
        | ("lang/Thread", "sleep", _)
        | ("util/Collections", "shuffle", "Ljava/util/List;")
        | ("util/UUID", "randomUUID", _)
        | ("security/SecureRandom", "getInstanceStrong", _) => alike(descriptor),
        ("lang/Runtime", "exit" | "halt", _)
        | ("lang/Runtime", "exec", "Ljava/lang/String;" | "[Ljava/lang/String;")
        | ("lang/ProcessBuilder", "start", _)
        | ("util/concurrent/TimeUnit", "sleep", _) => alike(&on(owner)),
        (_, "printStackTrace", "" | "Ljava/io/PrintStream;") => alike(&on("java/lang/Throwable")),
        ("lang/System", "console", _) => alike("()Lnimtestplan/Console;"),
        ("util/random/RandomGenerator", "getDefault", _) => alike("()Ljava/util/Random;"),
        ("util/Calendar", "getInstance", "") => now("Calendar"),
        (
            "time/Instant" | "time/LocalDate" | "time/LocalTime" | "time/LocalDateTime",
            "now",
            "",
        ) => now(owner.strip_prefix("java/time/")?),
        _ => None,
    }
}

/// The subclass that `class` gets in place of `owner`, if that has every constructor that it calls.
fn subclass(class: &ClassFile, owner: &str) -> Option<&'static str> {
    let (_, subclass, constructors) = EXTENDED.iter().find(|(jdk, ..)| *jdk == owner)?;
    class
        .uses()
        .filter(|used| used.owner == owner && used.name == "<init>")
        .all(|used| constructors.contains(&used.descriptor))
        .then_some(subclass)
}

/// Whether the launcher stands in for this use of the JDK by `class`.
pub(super) fn is_rewritten(class: &ClassFile, used: Use) -> bool {
    REPLACED.iter().any(|(jdk, _)| *jdk == used.owner)
        || used.name == "<init>" && subclass(class, used.owner).is_some()
        || hook(used).is_some()
}

/// The class as the launcher runs it. `None` if its constant pool has no room for the changes.
pub(super) fn rewrite(original: &ClassFile, classes: &[ClassFile]) -> Option<Vec<u8>> {
    let mut class = original.clone();
    // From the index of a constant to that of its stand-in.
    let mut subclassed = HashMap::new();
    let mut hooked = HashMap::new();
    for index in original.indexes() {
        if let Some(name) = subclass(original, original.class_name(index)) {
            subclassed.insert(index, class.add_class(name)?);
        }
        let Some(used) = original
            .use_at(index)
            .and_then(|used| use_of_jdk(used, classes))
        else {
            continue;
        };
        if let Some((name, descriptor)) = hook(used) {
            hooked.insert(
                index,
                class.add_method("nimtestplan/Hooks", &name, &descriptor)?,
            );
        } else if let ("<init>", Some(name)) = (used.name, subclass(original, used.owner)) {
            subclassed.insert(index, class.add_method(name, used.name, used.descriptor)?);
        }
    }

    let mut point = |at: usize, stand_ins: &HashMap<u16, u16>| {
        if let Some(index) = stand_ins.get(&original.index_at(at)) {
            class.body[at..at + 2].copy_from_slice(&index.to_be_bytes());
        }
    };
    point(ClassFile::SUPERCLASS_AT, &subclassed);
    for &at in &original.instructions {
        match original.body[at] {
            NEW | INVOKE_SPECIAL => point(at + 1, &subclassed),
            INVOKE_VIRTUAL | INVOKE_STATIC => point(at + 1, &hooked),
            _ => {}
        }
    }
    for &at in &original.instructions {
        if original.body[at] == INVOKE_VIRTUAL && hooked.contains_key(&original.index_at(at + 1)) {
            class.body[at] = INVOKE_STATIC;
        }
    }

    for constant in &mut class.pool {
        match constant {
            // A method reference, such as `Math::random` or `Random::new`.
            Constant::Handle { kind, member } => {
                const STATIC_HANDLE: u8 = 6;
                if let Some(&hook) = hooked.get(member) {
                    (*kind, *member) = (STATIC_HANDLE, hook);
                } else if let Some(&constructor) = subclassed.get(member) {
                    *member = constructor;
                }
            }
            Constant::Text(text) => replace_classes(text),
            _ => {}
        }
    }
    Some(class.to_bytes())
}

/// Renames the [`REPLACED`] classes in a class name or a descriptor.
fn replace_classes(bytes: &mut Vec<u8>) {
    for (jdk, ours) in REPLACED {
        match str::from_utf8(bytes) {
            Ok(text) if text == jdk => *bytes = ours.into(),
            Ok(text) if text.contains(jdk) => {
                *bytes = text
                    .replace(&format!("L{jdk};"), &format!("L{ours};"))
                    .into();
            }
            _ => {}
        }
    }
}
