//! The questions before a game, the report of its turns, and playing again.
//!
//! This is the one place that knows every kind of player.

use std::cell::RefCell;
use std::io::{self, ErrorKind};

use super::human::Human;
use super::{BelowAverageComputer, Game, Pile, Player, SmartComputer, Turn};
use crate::games::Dice;
use crate::games::console::Console;

pub(super) const SMALLEST_PILE: u32 = 10;
pub(super) const LARGEST_PILE: u32 = 100;
const LONGEST_NAME: usize = 60;

#[derive(Clone, Copy)]
enum Kind {
    Human,
    Smart,
    BelowAverage,
}

/// The answers about one player.
struct Entrant {
    kind: Kind,
    name: String,
}

/// Plays games until the answer is no. Each starts with `pile` marbles, or a random number.
pub(super) fn play(pile: Option<u32>, dice: &mut Dice, console: &mut Console) -> io::Result<()> {
    console.say("Welcome to marbles")?;
    console.say("Take at least one marble and at most half. Whoever takes the last one loses.")?;
    loop {
        let entrants = ask_players(console)?;
        let marbles = pile.unwrap_or_else(|| dice.roll(SMALLEST_PILE, LARGEST_PILE));
        console.say(format_args!("The pile has {marbles} marbles"))?;
        let winner = play_once(Pile::new(marbles), entrants, dice, console)?;
        console.say(format_args!("{winner} wins"))?;
        if !ask_again(console)? {
            return console.say("Thanks for playing");
        }
    }
}

fn play_once(
    pile: Pile,
    entrants: [Entrant; 2],
    dice: &mut Dice,
    console: &mut Console,
) -> io::Result<String> {
    let console = &RefCell::new(console);
    let [mut first, mut second] = entrants.map(|Entrant { kind, name }| -> Box<dyn Player> {
        match kind {
            Kind::Human => Box::new(Human { name, console }),
            Kind::Smart => Box::new(SmartComputer::new(name)),
            Kind::BelowAverage => {
                let own_dice = Dice::new(dice.roll(0, u32::MAX).into());
                Box::new(BelowAverageComputer::new(name, own_dice))
            }
        }
    });
    Game::new(pile, &mut *first, &mut *second).play(|turn| {
        let Turn {
            player,
            taken,
            left,
        } = turn;
        let line = format!("{player} takes {taken}, leaving {left}");
        console.borrow_mut().say(line)
    })
}

/// Both players, in the order in which they move.
fn ask_players(console: &mut Console) -> io::Result<[Entrant; 2]> {
    let one = ask_player(1, None, console)?;
    let two = ask_player(2, Some(&one.name), console)?;
    let prompt = format!("Who goes first, 1 ({}) or 2 ({})? ", one.name, two.name);
    let one_starts = console.ask_until(&prompt, |answer| match answer {
        "1" => Ok(true),
        "2" => Ok(false),
        _ => Err("Type 1 or 2"),
    })?;
    Ok(if one_starts { [one, two] } else { [two, one] })
}

fn ask_player(number: u32, other_name: Option<&str>, console: &mut Console) -> io::Result<Entrant> {
    let prompt = format!("Is player {number} human, smart or below-average? ");
    let kind = console.ask_until(&prompt, |answer| match answer.to_lowercase().as_str() {
        "h" | "human" => Ok(Kind::Human),
        "s" | "smart" => Ok(Kind::Smart),
        "b" | "below-average" | "below average" => Ok(Kind::BelowAverage),
        _ => Err("Type human, smart or below-average, or just h, s or b"),
    })?;

    let is_taken =
        |name: &str| other_name.is_some_and(|other| other.to_lowercase() == name.to_lowercase());
    let unique = |name: &str| match is_taken(name) {
        true => format!("{name} {number}"),
        false => name.to_owned(),
    };
    let name = match kind {
        Kind::Smart => unique("Smart computer"),
        Kind::BelowAverage => unique("Below-average computer"),
        Kind::Human => console.ask_until(&format!("Name of player {number}: "), |name| {
            if name.is_empty() {
                Err("A name cannot be empty".to_owned())
            } else if name.chars().count() > LONGEST_NAME {
                Err(format!("A name can have at most {LONGEST_NAME} characters"))
            } else if is_taken(name) {
                Err("The other player has that name, pick another".to_owned())
            } else {
                Ok(name.to_owned())
            }
        })?,
    };
    Ok(Entrant { kind, name })
}

fn ask_again(console: &mut Console) -> io::Result<bool> {
    let again = console.ask_until("Play again (y or n)? ", |answer| {
        match answer.to_lowercase().as_str() {
            "y" | "yes" => Ok(true),
            "n" | "no" => Ok(false),
            _ => Err("Type y or n"),
        }
    });
    match again {
        // The game is over, so the input did not end too soon.
        Err(error) if error.kind() == ErrorKind::UnexpectedEof => Ok(false),
        again => again,
    }
}
