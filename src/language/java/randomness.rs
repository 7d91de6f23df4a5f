//! What a program's classes show of its randomness: what no seed fixes, what no case can dictate,
//! and a seed of its own.

use super::bytecode::{Code, INT_TO_LONG, Instruction, Variable};
use super::classes::Classes;
use super::classfile::{ClassFile, Use, use_of_jdk};
use super::rewrite::is_rewritten;

const DEVICES: [&str; 2] = ["/dev/random", "/dev/urandom"];

/// Each source is named as a student would write it.
#[derive(Clone, Debug, Default)]
pub(super) struct Randomness {
    /// What may differ between two runs with the same seed.
    pub unseeded: Option<String>,
    /// What the program may draw from, and a case cannot dictate.
    pub unsettable: Option<String>,
    /// The file and line where a generator gets a seed that is written in the source.
    pub fixed_seed: Option<String>,
}

impl Randomness {
    pub fn of(classes: &Classes) -> Self {
        let (mut kept, mut rewritten) = (Vec::new(), Vec::new());
        for class in &classes.all {
            for used in class.uses().filter_map(|it| use_of_jdk(it, &classes.all)) {
                match is_rewritten(used, &classes.all) {
                    true => rewritten.push(used),
                    false => kept.push(used),
                }
            }
        }
        let first = |uses: &[Use], fits: fn(Use) -> bool| {
            uses.iter().copied().find(|&it| fits(it)).map(as_written)
        };
        let is_named = |device: &&str| classes.all.iter().any(|it| it.has_text(device));
        let device = DEVICES.into_iter().find(is_named).map(str::to_owned);
        // With no generator, the clock is what a program makes its random numbers of.
        let has_generator = rewritten.iter().any(|&it| is_generator(it));
        let clock = first(&rewritten, is_clock).filter(|_| !has_generator);
        Self {
            unseeded: first(&kept, is_unseeded).or(device.clone()),
            unsettable: first(&kept, is_generator).or(device).or(clock),
            fixed_seed: classes.all.iter().find_map(|it| fixed_seed(it, classes)),
        }
    }

    pub fn notes(&self) -> impl Iterator<Item = String> {
        let unseeded = self.unseeded.iter().map(|used| {
            format!(
                "The program uses {used}, which a seed does not fix, so its games may not repeat \
                 exactly."
            )
        });
        unseeded.chain(self.fixed_seed.iter().map(|place| {
            format!(
                "{place} gives Random a fixed seed, so the program draws the same numbers every \
                 time. Use `new Random()`."
            )
        }))
    }
}

fn as_written(used: Use) -> String {
    let class = used.owner.rsplit('/').next().unwrap_or_default();
    match used.name {
        "<init>" => format!("new {class}()"),
        name => format!("{class}.{name}()"),
    }
}

/// Whether this makes a generator, or draws from one that the JDK keeps.
fn is_generator(used: Use) -> bool {
    let class = used.owner.rsplit('/').next().unwrap_or_default();
    let makes = ["<init>", "current", "of", "create", "getDefault", "getSeed"].contains(&used.name)
        || used.name.starts_with("getInstance");
    matches!(used.name, "random" | "shuffle")
        || makes && (class.ends_with("Random") || used.owner.starts_with("java/util/random/"))
}

fn is_clock(used: Use) -> bool {
    matches!(used.name, "nanoTime" | "currentTimeMillis" | "now")
}

fn is_unseeded(used: Use) -> bool {
    let owner = used.owner.strip_prefix("java/").unwrap_or_default();
    match (owner, used.name) {
        ("util/SplittableRandom" | "util/GregorianCalendar" | "util/Date", "<init>") => {
            used.descriptor == "()V"
        }
        ("security/SecureRandom", _)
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

fn fixed_seed(class: &ClassFile, classes: &Classes) -> Option<String> {
    let gives_seed = |instruction: &Instruction| {
        let used = instruction.names().and_then(|index| class.use_at(index));
        used.and_then(|it| use_of_jdk(it, &classes.all))
            .is_some_and(|used| {
                (used.owner, used.descriptor) == ("java/util/Random", "(J)V")
                    && matches!(used.name, "<init>" | "setSeed")
            })
    };
    let line = class.methods.iter().find_map(|method| {
        let mut calls = with_operands(&method.code).filter(|(_, call)| gives_seed(call));
        let (_, call) = calls.find(|(seed, _)| is_fixed(*seed, &method.code, class))?;
        Some(call.line)
    })?;
    Some(format!("{}:{line}", classes.source_of(class.name())?.path))
}

/// Each instruction, after the one that gave its last operand.
fn with_operands(code: &Code) -> impl Iterator<Item = (Instruction, Instruction)> {
    let kept = (code.instructions.iter().copied()).filter(|it| it.opcode != INT_TO_LONG);
    kept.clone().zip(kept.skip(1))
}

/// Whether `value` is a constant, or a variable that is only ever given constants.
fn is_fixed(value: Instruction, method: &Code, class: &ClassFile) -> bool {
    let Some(variable) = value.loads() else {
        return value.is_constant();
    };
    let scope = match variable {
        Variable::Local(_) => vec![method],
        Variable::Field(_) => class.methods.iter().map(|it| &it.code).collect(),
    };
    let stores = scope.into_iter().flat_map(with_operands);
    let mut stores = (stores.filter(|(_, it)| it.stores() == Some(variable))).peekable();
    stores.peek().is_some() && stores.all(|(given, _)| given.is_constant())
}
