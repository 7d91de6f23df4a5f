//! Why a run ended badly, in the student's own file and line.

use super::classes::Classes;
use super::protocol::{Place, Stack};
use crate::problem::Problem;

/// What the launcher has said of a run. None of it is the program's input or output.
#[derive(Default)]
pub(super) struct Clues {
    /// The class of an exception that nothing caught, and where it was thrown.
    pub threw: Option<(String, Stack)>,
    /// Where the program closed `System.in`, if it read from it afterwards.
    pub closed_input: Option<Stack>,
    /// Where it was seen in a turn that timed out.
    pub seen_at: Vec<Stack>,
}

impl Clues {
    pub fn explain(&self, classes: &Classes) -> Option<Problem> {
        let (problem, place) = if let Some(stack) = &self.closed_input {
            let problem = Problem::new(
                "closing a Scanner or a reader closed System.in too, so nothing more could be read",
                "Make one Scanner for System.in, and do not close it. `try (Scanner …)` closes it too.",
            );
            (problem, stack.last().cloned())
        } else if let Some((class, stack)) = &self.threw {
            (uncaught(class), stack.last().cloned())
        } else if let Some(place) = endless_loop(&self.seen_at, classes) {
            let next = "Check that the loop can always end, whatever was typed or drawn before it.";
            let problem = Problem::new("the program was still going round this loop", next);
            (problem, Some(place))
        } else {
            let next = "Look for what keeps this line from finishing.";
            let problem = Problem::new("the program was still at this line", next);
            (problem, Some(common_place(&self.seen_at)?))
        };
        Some(match place {
            Some(Place { class, line }) => classes.point_at(&class, line, problem),
            None => problem,
        })
    }
}

fn uncaught(class: &str) -> Problem {
    let name = class.rsplit(['.', '$']).next().unwrap_or(class);
    let next = match name {
        "StackOverflowError" => "A method calls itself without end. Give it a way to stop.",
        "OutOfMemoryError" => "Look for a loop that adds to a list or a string without end.",
        "InputMismatchException" | "NumberFormatException" => {
            "What was read is not a number. Check that before you use it, as hasNextInt() does."
        }
        _ => {
            "Find out what makes this line fail. The last lines that the program printed say more."
        }
    };
    Problem::new(format!("the program crashed with {name}"), next)
}

/// How many calls, from the outermost on, were under way every time that the program was seen.
fn common_depth(stacks: &[Stack]) -> usize {
    let Some(first) = stacks.first() else {
        return 0;
    };
    let shared = |stack: &Stack| first.iter().zip(stack).take_while(|(a, b)| a == b).count();
    stacks.iter().map(shared).min().unwrap_or(0)
}

/// The first line of the innermost loop that the program was in every time. Unlike the line that
/// it happened to be on, that is the same from run to run.
fn endless_loop(stacks: &[Stack], classes: &Classes) -> Option<Place> {
    (0..=common_depth(stacks)).rev().find_map(|depth| {
        let places: Option<Vec<&Place>> = stacks.iter().map(|it| it.get(depth)).collect();
        let places = places?;
        let class = classes.named(&places.first()?.class)?;
        let loops = class.methods.iter().flat_map(|it| it.code.loops());
        let line = loops
            .filter(|lines| places.iter().all(|it| lines.contains(&it.line)))
            .map(|lines| *lines.start())
            .max()?;
        let class = class.name().to_owned();
        Some(Place { class, line })
    })
}

/// The innermost line that the program never left. Of a recursion, that is where it was entered.
fn common_place(stacks: &[Stack]) -> Option<Place> {
    let common = &stacks.first()?[..common_depth(stacks)];
    let recurs = |place: &Place| {
        let times = |stack: &Stack| stack.iter().filter(|&it| it == place).count();
        stacks.iter().any(|stack| times(stack) > 1)
    };
    common.iter().take_while(|it| !recurs(it)).last().cloned()
}
