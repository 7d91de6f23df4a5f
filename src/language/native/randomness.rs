//! How a program gets its random numbers, as far as its text shows.

use regex::Regex;

use super::pattern::pattern;
use super::project::Candidate;

#[derive(Clone, Debug)]
pub(super) struct Randomness {
    /// Whether it uses the parts of C++ that our headers stand in for.
    needs_headers: bool,
    /// Whether `random_device` is there to seed some other generator. Its numbers are then no draws.
    device_only_seeds: bool,
    /// Whether it reads something that changes, other than a plain `time(NULL)`. The support code
    /// knows that one by its value, and so keeps a seed that was typed or fixed.
    pub all_seeds_vary: bool,
    /// A source of numbers that neither dice nor a seed can set.
    pub unsettable: Option<String>,
    pub note: Option<String>,
}

const ENGINES: &str =
    r"mt19937(?:_64)?|default_random_engine|minstd_rand0?|ranlux(?:24|48)|knuth_b";

impl Randomness {
    /// What turns on our `<random>` and `<algorithm>`, if the program needs them.
    pub fn flags(&self) -> Option<&'static [&'static str]> {
        self.needs_headers.then_some(match self.device_only_seeds {
            true => &["-DTESTPLAN_DICE", "-DTESTPLAN_DEVICE_ONLY_SEEDS"],
            false => &["-DTESTPLAN_DICE"],
        })
    }

    pub fn of(program: &Candidate) -> Self {
        let first = |pattern: &Regex| {
            let found = program.read.iter().find_map(|it| pattern.find(&it.code));
            found.map(|it| it.as_str().trim_end_matches(['(', ' ']).to_owned())
        };
        let has_engine = program.mentions(pattern!(&format!(r"\b({ENGINES})\b")));
        let has_device = program.mentions(pattern!(r"\brandom_device\b"));
        let calls_srand = program.mentions(pattern!(r"\b(srand|srandom|srand48)\s*\("));
        let seeds = has_engine || calls_srand;

        let device_file = pattern!("/dev/u?random");
        let system = (program.read.iter())
            .find_map(|it| Some(device_file.find(&it.uncommented)?.as_str().to_owned()))
            .or_else(|| {
                first(pattern!(
                    r"\b(getrandom|getentropy|rand_s|arc4random_buf|BCryptGenRandom)\s*\("
                ))
            });
        let reads_time = program.mentions(pattern!(r"\btime\s*\("));
        let reads_finer_clock = program.mentions(pattern!(
            r"\b(clock|_?getpid|gettimeofday|clock_gettime|timespec_get|GetTickCount\w*|__rdtsc|now)\s*\("
        ));
        let works_on_time = program.mentions(pattern!(
            r"\btime\s*\([^()]*\)[\s)]*[-+*/%^&|<>]|[-+*/%^&|][\s(]*(\w+\s*\)\s*)?(std::)?time\s*\(|\b(seed_seq|tm_sec)\b"
        ));
        let varies = reads_time || reads_finer_clock || has_device || system.is_some();

        let odd_generator = first(pattern!(
            r"\b(rand_r|ranges::(shuffle|sample)|\w+_(twister|congruential|carry)_engine|(normal|discrete|binomial|poisson|exponential|geometric)_distribution)\b"
        ));
        // The dice choose only the first item of a shuffle.
        let deals_from_the_back = program
            .mentions(pattern!(r"\b(random_)?shuffle\s*\([^()]*(\(\))?\s*,"))
            && program.mentions(pattern!(r"\.\s*back\s*\("));
        let odd_generator =
            odd_generator.or(deals_from_the_back.then(|| "the end of a shuffled list".to_owned()));
        let clock = program.mentions(pattern!(r"\b(time|clock)\s*\([^()]*\)[\s)]*%"));
        let from_outside = system.clone().or(clock.then(|| "the clock".to_owned()));
        Self {
            needs_headers: has_engine
                || has_device
                || program.mentions(pattern!(r"\brandom_shuffle\b")),
            device_only_seeds: seeds,
            all_seeds_vary: (reads_finer_clock || reads_time && works_on_time || system.is_some())
                && !has_only_fixed_seeds(program),
            unsettable: odd_generator.or(from_outside.filter(|_| !seeds)),
            note: note(program, has_engine && !varies, calls_srand),
        }
    }
}

/// Whether every `srand` is given a plain number, and no engine is in use.
fn has_only_fixed_seeds(program: &Candidate) -> bool {
    !program.mentions(pattern!(&format!(
        r"\b({ENGINES})\b|\bsrand\w*\s*\(\s*[^\d\s]|\bsrand\w*\s*\(\s*\w+\s*[^\w\s)]"
    )))
}

/// Dictated dice and the case's seed would hide that a program plays the same game every time.
fn note(program: &Candidate, has_unvaried_engine: bool, calls_srand: bool) -> Option<String> {
    const SAME: &str = "so it draws the same numbers every time that it runs.";
    let draws = program.mentions(pattern!(
        r"\b(rand|random|drand48|lrand48)\s*\(\s*\)|\brandom_shuffle\b"
    ));
    let advice = "Call `srand(time(NULL))` once, at the start of main.";
    if draws && !calls_srand {
        Some(format!("The program never calls srand, {SAME} {advice}"))
    } else if draws && has_only_fixed_seeds(program) {
        Some(format!(
            "The program gives srand a fixed seed, {SAME} {advice}"
        ))
    } else if has_unvaried_engine {
        let advice = "Unless the seed is meant to be given, take it from `std::random_device`.";
        Some(format!(
            "The program's generator has a fixed seed, {SAME} {advice}"
        ))
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::archive::Entry;
    use crate::language::Language;
    use crate::language::native::project::Project;

    fn of(body: &str) -> Randomness {
        let entry = Entry::new("a.cpp", format!("int main() {{ {body} }}"));
        let project = Project::new(Language::Cpp, &[&entry]);
        Randomness::of(&project.candidates(None)[0])
    }

    #[test]
    fn a_game_that_never_changes_gets_a_note() {
        for (body, words) in [
            ("rand(); // srand(time(0));", Some("never calls srand")),
            ("srand( 42 ); rand();", Some("fixed seed")),
            ("std::mt19937 g(7); g();", Some("fixed seed")),
            ("srand(time(0)); rand();", None),
            ("cin >> seed; srand(seed); rand();", None),
            ("mt19937 g{random_device{}()};", None),
            ("puts(\"rand()\");", None),
        ] {
            let note = of(body).note;
            assert_eq!(note.is_some(), words.is_some(), "{body}");
            assert!(note.unwrap_or_default().contains(words.unwrap_or_default()));
        }
    }

    #[test]
    fn the_system_may_give_a_seed_but_not_the_numbers() {
        let reads = "fopen(\"/dev/urandom\", \"r\");";
        assert_eq!(of(reads).unsettable.unwrap(), "/dev/urandom");
        assert_eq!(of("n = time(0) % 9;").unsettable.unwrap(), "the clock");
        let seeded = of(&format!("{reads} srand(n); rand();"));
        assert!(seeded.unsettable.is_none() && seeded.all_seeds_vary);
        assert!(of("srand(3 * time(0));").all_seeds_vary);
        assert!(!of("srand(argc > 1 ? atoi(argv[1]) : time(0));").all_seeds_vary);
        assert!(!of("clock(); srand(1);").all_seeds_vary);
    }
}
