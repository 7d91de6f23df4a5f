//! Points a program's uses of randomness, the clock, exit and the console at the launcher's own.
//!
//! Only operands and constants change, so every instruction and line number stays where it was.

use std::collections::HashMap;

use super::bytecode::{INVOKE_SPECIAL, INVOKE_STATIC, INVOKE_VIRTUAL, NEW};
use super::classfile::{ClassFile, Constant, Use, use_of_jdk};

const SECURE_RANDOM: &str = "java/security/SecureRandom";

/// JDK classes, and what takes their place everywhere.
const REPLACED: [(&str, &str); 4] = [
    ("java/io/Console", "testplanjvm/Console"),
    ("java/lang/IO", "testplanjvm/Console$IO"),
    (
        "java/util/concurrent/ThreadLocalRandom",
        "testplanjvm/Generator$ThreadLocalRandom",
    ),
    (SECURE_RANDOM, "testplanjvm/Generator$SecureRandom"),
];

/// JDK classes, and the subclass that `new` makes in their place.
const EXTENDED: [(&str, &str); 2] = [
    ("java/util/Random", "testplanjvm/Generator"),
    ("java/util/Date", "testplanjvm/Dice$Date"),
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
        | (
            "util/Collections",
            "shuffle",
            "Ljava/util/List;" | "Ljava/util/List;Ljava/util/Random;",
        )
        | ("util/UUID", "randomUUID", _) => alike(descriptor),
        ("lang/Runtime", "exit" | "halt" | "exec", _)
        | ("lang/ProcessBuilder", "start", _)
        | ("util/concurrent/TimeUnit", "sleep", _) => alike(&on(owner)),
        (_, "printStackTrace", _) => alike(&on("java/lang/Throwable")),
        ("lang/System", "console", _) => alike("()Ltestplanjvm/Console;"),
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

/// The subclass that the program gets in place of `owner`, if that has every constructor that
/// the program calls.
fn subclass(owner: &str, classes: &[ClassFile]) -> Option<&'static str> {
    let (_, subclass) = EXTENDED.iter().find(|(jdk, _)| *jdk == owner)?;
    (classes.iter().flat_map(ClassFile::uses))
        .filter(|used| used.owner == owner && used.name == "<init>")
        .all(|used| matches!(used.descriptor, "()V" | "(J)V"))
        .then_some(subclass)
}

/// Whether the JDK's class `owner` gives way to ours. Our SecureRandom only draws: a program that
/// does more with one, such as making keys, keeps the real class.
fn is_replaced(owner: &str, classes: &[ClassFile]) -> bool {
    let needs_the_real_one = |used: Use| match (used.owner, used.name) {
        (SECURE_RANDOM, "getInstance") => !used.descriptor.starts_with("(Ljava/lang/String;)"),
        (
            SECURE_RANDOM,
            "getAlgorithm" | "getParameters" | "getProvider" | "getSeed" | "reseed",
        ) => true,
        (SECURE_RANDOM, _) => false,
        _ => used.descriptor.contains(SECURE_RANDOM) && use_of_jdk(used, classes).is_some(),
    };
    let mut uses = classes.iter().flat_map(ClassFile::uses);
    REPLACED.iter().any(|(jdk, _)| *jdk == owner)
        && (owner != SECURE_RANDOM || !uses.any(needs_the_real_one))
}

/// Whether the launcher stands in for this use of the JDK by one of `classes`.
pub(super) fn is_rewritten(used: Use, classes: &[ClassFile]) -> bool {
    is_replaced(used.owner, classes)
        || used.name == "<init>" && subclass(used.owner, classes).is_some()
        || hook(used).is_some()
}

/// The class as the launcher runs it. `None` if its constant pool has no room for the changes.
pub(super) fn rewrite(original: &ClassFile, classes: &[ClassFile]) -> Option<Vec<u8>> {
    let mut class = original.clone();
    // From the index of a constant to that of its stand-in.
    let mut subclassed = HashMap::new();
    let mut hooked = HashMap::new();
    for index in original.indexes() {
        if let Some(name) = subclass(original.class_name(index), classes) {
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
                class.add_method("testplanjvm/Hooks", &name, &descriptor)?,
            );
        } else if let ("<init>", Some(name)) = (used.name, subclass(used.owner, classes)) {
            subclassed.insert(index, class.add_method(name, used.name, used.descriptor)?);
        }
    }

    let mut point = |at: usize, stand_ins: &HashMap<u16, u16>| {
        if let Some(index) = stand_ins.get(&original.index_at(at)) {
            class.body[at..at + 2].copy_from_slice(&index.to_be_bytes());
        }
    };
    point(ClassFile::SUPERCLASS_AT, &subclassed);
    for it in original.instructions() {
        match it.opcode {
            NEW | INVOKE_SPECIAL => point(it.at + 1, &subclassed),
            INVOKE_VIRTUAL | INVOKE_STATIC => point(it.at + 1, &hooked),
            _ => {}
        }
    }
    for it in original.instructions() {
        if it.opcode == INVOKE_VIRTUAL && hooked.contains_key(&original.index_at(it.at + 1)) {
            class.body[it.at] = INVOKE_STATIC;
        }
    }
    widen_receivers(&mut class, original, &hooked)?;

    let replaced = Vec::from_iter(REPLACED.into_iter().filter(|it| is_replaced(it.0, classes)));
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
            Constant::Text(text) => replace_classes(text, &replaced),
            _ => {}
        }
    }
    Some(class.to_bytes())
}

/// A bound reference such as `e::printStackTrace` captures its receiver. Once it calls a static
/// hook, the JVM wants the captured type to be just the type of the hook's first parameter.
fn widen_receivers(
    class: &mut ClassFile,
    original: &ClassFile,
    hooked: &HashMap<u16, u16>,
) -> Option<()> {
    for (index, constant) in original.pool.iter().enumerate() {
        if let &Constant::Lambda {
            bootstrap,
            name_and_type,
        } = constant
            && let Some(target) = original.lambda_target(bootstrap)
            && let Some(hook) = hooked.get(&target).and_then(|&it| class.use_at(it))
            && let Some((name, captures)) = original.name_and_type(name_and_type)
            && let Some((_, rest)) = captures
                .strip_prefix("(L")
                .and_then(|it| it.split_once(';'))
        {
            let descriptor = format!("{};{rest}", hook.descriptor.split(';').next()?);
            let name_and_type = class.add_name_and_type(name, &descriptor)?;
            class.pool[index] = Constant::Lambda {
                bootstrap,
                name_and_type,
            };
        }
    }
    Some(())
}

/// Renames classes of the JDK in a class name or a descriptor.
fn replace_classes(bytes: &mut Vec<u8>, replaced: &[(&str, &str)]) {
    for &(jdk, ours) in replaced {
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
