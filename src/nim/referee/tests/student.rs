//! An imitation student's game, played in memory in a given style.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::fault::Fault;
use super::style::Style;
use crate::driver::{Conversation, Limits, Reply, Session};
use crate::problem::Problem;

use crate::transcript::{Input, State};

impl Style {
    pub fn start(self, seed: u64, limits: Limits) -> Result<Conversation, Problem> {
        Conversation::begin(self.session(seed), limits)
    }

    pub fn session(self, seed: u64) -> Box<dyn Session> {
        let dice = Pcg32::seed_from_u64(seed);
        let game = Student {
            style: self,
            dice,
            piles: [10; 3],
            answered: 0,
            typed_capital: false,
            pile: None,
            bad_letters: 0,
            bad_count: None,
            first_pile: None,
            refused_counts: 0,
            took_many_from_c: false,
            out: String::new(),
            state: State::Waiting,
        };
        Box::new(game)
    }
}

struct Student {
    style: Style,
    dice: Pcg32,
    piles: [i64; 3],
    /// How many of the opening questions have had their answer.
    answered: usize,
    typed_capital: bool,
    /// The pile for which a count is being asked.
    pile: Option<usize>,
    bad_letters: usize,
    bad_count: Option<i64>,
    /// The first pile of this turn for which a count was read.
    first_pile: Option<usize>,
    /// In the whole game.
    refused_counts: usize,
    /// Whether the computer did so in its last move.
    took_many_from_c: bool,
    out: String,
    state: State,
}

impl Session for Student {
    fn exchange(&mut self, input: Option<&Input>, _: Limits) -> Result<Reply, Problem> {
        match (input, self.pile) {
            (None, _) => self.begin(),
            (Some(Input::Line(line)), _) if self.answered < self.style.opening.len() => {
                self.read_opening(line)
            }
            (Some(Input::Line(line)), None) => self.read_pile(line),
            (Some(Input::Line(line)), Some(pile)) if line.parse::<i64>().is_ok() => {
                self.read_count(pile, line.parse().unwrap())
            }
            _ => {
                self.out += "Exception in thread \"main\" java.util.InputMismatchException\n";
                self.state = State::Exited(1);
            }
        }
        Ok(Reply {
            bytes: std::mem::take(&mut self.out).into_bytes(),
            state: self.state,
        })
    }
}

impl Student {
    fn has(&self, fault: Fault) -> bool {
        self.style.fault == Some(fault)
    }

    fn say(&mut self, template: &str, pile: usize, count: i64) {
        let mut text = template
            .replace("{P}", &"ABC"[pile..=pile])
            .replace("{p}", &"abc"[pile..=pile]);
        text = text
            .replace("{n}", &self.piles[pile].to_string())
            .replace("{k}", &count.to_string());
        for (size, (number, stars)) in
            self.piles
                .into_iter()
                .zip([("{a}", "{A}"), ("{b}", "{B}"), ("{c}", "{C}")])
        {
            text = text
                .replace(number, &size.to_string())
                .replace(stars, &"*".repeat(size.max(0) as usize));
        }
        self.out += &text;
    }

    fn read_opening(&mut self, line: &str) {
        let wanted = self.style.opening[self.answered].1;
        if line == "friend" {
            self.style.fault = Some(Fault::NoComputer);
        }
        self.answered += usize::from(wanted.is_empty() || [wanted, "friend"].contains(&line));
        self.begin();
    }

    fn begin(&mut self) {
        if let Some((question, _)) = self.style.opening.get(self.answered) {
            return self.out += question;
        }
        if self.style.random_piles {
            self.piles = [(); 3].map(|()| self.dice.random_range(10..=20));
        }
        self.piles[0] -= i64::from(self.has(Fault::StartsAtNine));
        self.out += "Nim, 3 piles. If you take the last object you lose!\n";
        if !self.has(Fault::ComputerStartsUnseen) {
            self.say(self.style.board, 0, 0);
        }
        if self.has(Fault::ComputerStarts) || self.has(Fault::ComputerStartsUnseen) {
            return self.computer();
        }
        self.say(self.style.pile_prompt, 0, 0);
    }

    fn refuse(&mut self, message: &str, pile: usize, count: i64) {
        self.say(message, pile, count);
        if self.style.error_is_prompt && message.ends_with(": ") {
            return;
        }
        if self.style.repeats_board && self.pile.is_none() {
            self.out += "\n";
            self.say(self.style.board, 0, 0);
        }
        self.say(
            if self.pile.is_some() {
                self.style.count_prompt
            } else {
                self.style.pile_prompt
            },
            pile,
            0,
        );
    }

    fn read_pile(&mut self, line: &str) {
        self.typed_capital = line != line.to_lowercase();
        let letter = if self.has(Fault::SmallLettersAreC) && !self.typed_capital {
            "c".to_owned()
        } else if self.has(Fault::CapitalsRefused)
            || self.has(Fault::RetryRefusesCapitals) && self.bad_letters > 0
        {
            line.to_owned()
        } else {
            line.to_lowercase()
        };
        let pile = ["a", "b", "c"]
            .iter()
            .position(|&known| known == letter)
            .or(self.has(Fault::OtherLetterIsC).then_some(2))
            .or((self.has(Fault::SecondBadLetterIsA) && self.bad_letters > 0).then_some(0));
        let checks_empty = !(self.has(Fault::TakesFromEmpty)
            || self.has(Fault::CapitalEmptyC) && line == "C"
            || self.has(Fault::BadLetterThenEmpty) && self.bad_letters > 0);
        match pile {
            Some(_) if self.has(Fault::NeverAsksCount) => self.computer(),
            None if self.has(Fault::OtherLetterLosesTurn) => self.computer(),
            None => {
                self.bad_letters += 1;
                self.refuse(self.style.bad_letter, 0, 0);
            }
            Some(pile) if self.piles[pile] <= 0 && checks_empty => {
                self.refuse(self.style.empty_pile, pile, 0)
            }
            Some(pile) if self.piles[pile] == 1 && self.style.skips_forced_count => {
                self.read_count(pile, 1)
            }
            Some(pile) => {
                self.pile = Some(pile);
                self.say(self.style.count_prompt, pile, 0);
            }
        }
    }

    fn read_count(&mut self, pile: usize, count: i64) {
        let is_retry = self.bad_count.is_some();
        let first_pile = *self.first_pile.get_or_insert(pile);
        let pile = if self.has(Fault::KeepsFirstPile) {
            first_pile
        } else {
            pile
        };
        let most = match self.style.fault {
            Some(Fault::KeepsFirstPilesSize) => self.piles[first_pile],
            Some(Fault::SizeOfAForC) if pile == 2 => self.piles[0],
            Some(Fault::RetryUsesSizeOfAForB) if pile == 1 && is_retry => {
                self.piles[0].max(self.piles[1])
            }
            Some(Fault::LimitIsTenAfterBadLetter) if self.bad_letters > 0 => {
                self.piles[pile].max(10)
            }
            _ => self.piles[pile],
        };
        let is_taken = (1..=most).contains(&count)
            && !(self.has(Fault::RefusesSeven) && count == 7)
            || self.has(Fault::AcceptsZero) && count == 0
            || self.has(Fault::RetryOnCTakesZero) && count == 0 && pile == 2 && is_retry
            || self.has(Fault::AcceptsNegative) && count < 0
            || self.has(Fault::AcceptsOneTooMany) && count == most + 1
            || self.has(Fault::SecondBadCount) && self.bad_count.is_some()
            || self.has(Fault::ZeroAfterTooMany) && count == 0 && self.bad_count > Some(0)
            || self.piles[pile] == 0 && self.style.asks_pile_after_bad_count;
        if !is_taken && self.has(Fault::FloodsOnBadCount) {
            return self.flood();
        } else if !is_taken {
            self.bad_count = Some(count);
            self.refused_counts += 1;
            self.pile = self.pile.filter(|_| !self.style.asks_pile_after_bad_count);
            return self.refuse(self.style.bad_count, pile, count);
        }
        let is_ignored = self.has(Fault::CapitalsTakeNothing) && self.typed_capital;
        self.piles[pile] -= count * i64::from(!is_ignored)
            + i64::from(self.has(Fault::TakesOneMoreFromB) && pile == 1 && count < most);
        self.say(self.style.echo, pile, count);
        if !self.ends(1) {
            self.computer();
        }
    }

    fn flood(&mut self) {
        self.out += &"Hmm\n".repeat(500);
        self.state = State::Flooded;
    }

    fn computer(&mut self) {
        (self.pile, self.bad_letters, self.bad_count) = (None, 0, None);
        self.first_pile = None;
        let is_lost = self.piles[0] ^ self.piles[1] ^ self.piles[2] == 0;
        let mut sorted = self.piles;
        sorted.sort_unstable();
        let moves = match self.style.fault {
            Some(Fault::FloodsAfterMove) => return self.flood(),
            Some(Fault::HangsWhenLost) if is_lost => return self.state = State::TimedOut,
            Some(Fault::HangsBesideEmptyPile) if sorted[0] == 0 => {
                return self.state = State::TimedOut;
            }
            Some(Fault::CrashesAfterMove) => return self.state = State::Killed(11),
            Some(Fault::NoComputer) => return self.say(self.style.pile_prompt, 0, 0),
            Some(Fault::TwiceWhenLost) if is_lost => 2,
            Some(Fault::TwiceAtTwoSingles) if sorted == [0, 1, 1] => 2,
            _ => 1,
        };
        for _ in 0..moves {
            let Some((pile, count)) = self.choose(is_lost) else {
                break;
            };
            self.piles[pile] -= count;
            self.took_many_from_c = pile == 2 && count > 1;
            let said_pile = (pile + usize::from(self.has(Fault::AnnouncesOtherPile))) % 3;
            let slip =
                i64::from(self.has(Fault::MisreportsOneInTen) && self.dice.random_ratio(1, 10));
            if !self.has(Fault::NeverAnnounces) {
                self.say(self.style.announcement, said_pile, count - slip);
            }
        }
        if !self.ends(0) {
            self.say(self.style.pile_prompt, 0, 0);
        }
    }

    fn choose(&mut self, is_lost: bool) -> Option<(usize, i64)> {
        let mut open: Vec<usize> = (0..3).filter(|&pile| self.piles[pile] > 0).collect();
        if self.has(Fault::NeverCWhileBIsEmpty) && open == [0, 2] {
            open.pop();
        }
        let pile = *open.choose(&mut self.dice)?;
        let wins = |&(pile, count): &(usize, i64)| {
            let mut piles = self.piles;
            piles[pile] -= count;
            let is_ending =
                piles.iter().all(|&size| size <= 1) && !self.has(Fault::StrategyIgnoresMisere);
            piles[0] ^ piles[1] ^ piles[2] == i64::from(is_ending)
        };
        let winning = open
            .iter()
            .flat_map(|&pile| (1..=self.piles[pile]).map(move |count| (pile, count)))
            .find(wins);
        Some(match winning.filter(|_| self.style.strategy) {
            _ if is_lost && self.has(Fault::ZeroWhenLost) => (pile, 0),
            _ if self.has(Fault::AlwaysTakesOne) => (pile, 1),
            Some(take) => take,
            None => (pile, self.dice.random_range(1..=self.piles[pile])),
        })
    }

    /// Shows the board, and the `verdict` if it is empty.
    fn ends(&mut self, verdict: usize) -> bool {
        let is_over = self.piles.iter().all(|&size| size <= 0) && !self.has(Fault::PlaysOn);
        let is_shown = if is_over {
            self.style.shows_last_board
        } else {
            verdict == 0 || self.style.shows_players_board
        };
        if is_shown {
            self.out += if self.out.is_empty() || self.out.ends_with('\n') {
                ""
            } else {
                "\n"
            };
            self.say(self.style.board, 0, 0);
        }
        if is_over {
            let is_wrong = self.has(Fault::WrongWinner)
                || self.has(Fault::WinnerCountsRefusals) && self.refused_counts % 2 == 1
                || self.has(Fault::WrongWinnerAfterManyFromC)
                    && verdict == 0
                    && self.took_many_from_c;
            self.out += self.style.verdicts[verdict ^ usize::from(is_wrong)];
            if self.has(Fault::NamesBothWinners) {
                self.out += "\nYou win\n";
            }
            self.state = if self.has(Fault::LoopsAfterVerdict) {
                State::TimedOut
            } else {
                State::Exited(0)
            };
        }
        is_over
    }
}
