//! The words that the reader knows, by what they mean. They are English, and in lower case.
//! Only the small words of grammar, such as "and" or "the", stand in the code that uses them.

pub type Words = &'static [&'static str];

// The sides

pub const PLAYER: Words = &["you", "u", "your", "you've", "you're", "player", "player's", "human", "user"];
pub const COMPUTER: Words = &[
    "computer", "computer's", "computers", "comp", "cpu", "pc", "ai", "bot", "robot", "machine",
    "opponent", "opponent's", "program", "i", "i'll", "i've", "i'm", "my",
];
/// How the computer is spoken to: "Sorry, Computer".
pub const COMPUTER_NAMES: Words = &["computer", "cpu", "ai", "bot", "robot"];
pub const YOU: Words = &["you", "you've", "you're"];
/// These can stand before a verb, and are no names.
pub const NOT_NAMES: Words = &["it", "he", "she", "they", "we", "and", "so", "then", "now", "that", "this"];

// The board

pub const PILE: Words = &["pile", "heap", "row", "stack", "column"];
pub const PILES: Words = &["piles", "heaps", "rows", "stacks", "columns"];
pub const OBJECT: Words = &[
    "object", "item", "counter", "stick", "stone", "match", "token", "marble", "coin", "piece", "chip", "straw", "star",
];
pub const OBJECTS: Words = &[
    "objects", "items", "counters", "sticks", "stones", "matches", "tokens", "marbles", "coins", "pieces", "chips", "straws",
];
pub const NOTHING: Words = &["empty", "none"];
/// What may follow a pile's letter with no space and no change of case, as in "pile AYOU WIN".
pub const GLUED: Words = &["a", "you", "game", "sorry", "congrats", "congratulations", "computer"];
/// Each stands at the index of its value.
pub const NUMBERS: Words = &[
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve",
    "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty",
];

// Moves

pub const TAKES: Words = &[
    "take", "takes", "took", "taken", "taking", "remove", "removes", "removed", "removing", "pick", "picks",
    "picked", "grab", "grabs", "grabbed", "draws", "drew", "pulls", "pulled", "subtracts", "subtracted",
];
pub const EMPTIES: Words = &["empties", "emptied", "clears", "cleared"];
pub const EVERYTHING: Words = &["all", "last", "final", "everything", "whole", "entire", "rest"];
pub const ITSELF: Words = &["itself", "himself", "herself", "myself", "yourself"];
pub const SEVERAL: Words = &["few", "couple", "bunch", "handful", "lot", "number"];
/// These follow a count: "3 from pile A".
pub const FROM: Words = &["from", "off", "outta"];
/// A number after one of these is a name.
pub const NUMBERED: Words = &["turn", "round", "player", "game"];
/// A number after one of these is no count either.
pub const NOT_A_COUNT: Words = &["sum", "of", "had", "was", "between", "from"];
/// What is left stands after one of these: "leaving 3".
pub const LEAVES: Words = &[
    "leaving", "leaves", "leave", "left", "remaining", "remains", "remain", "has", "have", "contains", "holds", "now", "to",
];
/// Or before one of these: "3 remain".
pub const REMAIN: Words = &["left", "remain", "remains", "remaining"];
/// A "one" after one of these is no number.
pub const POINTERS: Words = &["this", "that", "the", "last", "which", "no", "next", "good"];
/// An "a" before one of these is the pile, and no article.
pub const NOT_NOUNS: Words = &["and", "or", "by", "leaving", "the", "i", "it", "so", "to", "for", "with"];

// Questions and refusals

/// What a prompt ends with.
pub const CURSOR: [char; 3] = [':', '?', '>'];
pub const REQUESTS: Words = &["select", "choose", "pick", "enter", "type", "take", "remove", "please"];
pub const COUNT: Words = &[
    "number", "amount", "count", "quantity", "qty", "integer", "between",
    "objects", "items", "counters", "sticks", "stones", "matches", "tokens",
];
pub const CHOSEN: Words = &["this", "that", "selected", "chosen"];
pub const NAME: Words = &["name", "username", "nickname"];
pub const YES: Words = &["y", "yes"];
pub const NO: Words = &["n", "no"];
pub const DENIALS: Words = &[
    "not", "cannot", "can't", "cant", "don't", "doesn't", "didn't", "won't", "isn't", "haven't", "hasn't", "aren't",
    "unable", "never",
];
pub const COMPLAINTS: Words = &[
    "invalid", "illegal", "wrong", "incorrect", "error", "bad", "oops", "nope", "no", "again", "retry",
    "another", "empty", "only", "too", "must", "unknown", "valid", "sorry",
];

// Questions beside the game

pub const WELCOMES: Words = &["welcome", "nim", "game", "rules", "run", "java"];
pub const QUITS: Words = &["quit", "exit", "stop", "end", "leave", "no"];
pub const DETOURS: Words = &["help", "rules", "instructions", "about", "how"];
pub const FIRST: Words = &["first", "starts", "begins"];
/// A question about one of these is about how to play, and is no move.
pub const SETTINGS: Words = &[
    "players", "people", "games", "rounds", "level", "difficulty", "mode", "option", "opponent", "against", "first",
];

// The verdict

pub const WINS: Words = &[
    "win", "wins", "won", "winner", "winer", "victory", "victorious", "champion", "prevails", "triumphs",
];
pub const LOSES: Words = &["lose", "loses", "lost", "loose", "looses", "loser", "looser", "loss", "defeat"];
/// One side does this to the other.
pub const BEATS: Words = &["beat", "beats", "beaten", "defeat", "defeats", "defeated"];
pub const PASSIVE: Words = &["been", "were", "was", "are", "is", "got", "you're", "i'm"];
/// The side may come after one of these and a link: "The winner is you".
pub const TITLES: Words = &["winner", "loser", "victory", "champion"];
pub const LINKS: Words = &["is", "was", "goes", "belongs", "for", "by"];
/// These part a sentence into clauses, as a comma does.
pub const JOINTS: Words = &[
    "and", "so", "but", "because", "since", "as", "by", "for", "after", "which", "then", "thus", "therefore", "hence",
];
/// After one of these, a sentence may not mean what it goes on to say.
pub const HEDGES: Words = &[
    "if", "unless", "whoever", "when", "nobody", "say", "said", "says", "think", "thought", "true", "false", "remember",
];
pub const GREETINGS: Words = &["sorry", "well", "done", "good", "job", "game", "too", "bad", "dear"];
/// These may close a game without naming a winner.
pub const FAREWELLS: Words = &[
    "game", "over", "the", "end", "is", "thanks", "thank", "you", "for", "playing", "nim", "bye", "goodbye",
    "all", "piles", "are", "empty",
];
/// These cannot turn the sense of a clause that says who wins.
pub const HARMLESS: Words = &[
    "a", "an", "this", "that", "that's", "it", "it's", "of", "to", "in", "with", "against", "from", "me", "mine", "yours",
    "am", "has", "have", "had", "did", "do", "does", "get", "gets", "means", "meaning", "declared", "result",
    "last", "final", "move", "moves", "turn", "turns", "round", "rounds", "time", "today", "today's", "again", "now",
    "just", "finally", "officially", "really", "unfortunately", "sadly", "clear", "big", "true", "grand", "overall",
    "yay", "hooray", "hurray", "woohoo", "wow", "oh", "oops", "alas", "ha", "haha", "bravo", "nice", "great", "awesome",
    "work", "played", "play", "better", "tough", "luck", "next", "try", "please", "gg", "d", "misère", "misere",
];

/// How the runtimes of Java, Python, Rust, Node and the shell begin to report a crash.
pub const CRASHES: Words = &[
    "Exception in thread", "Traceback (most recent call last)", "panicked at", "Unhandled exception", "Segmentation fault",
];
