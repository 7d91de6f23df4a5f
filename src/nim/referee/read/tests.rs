//! The reader on single answers, in many layouts and wordings.

use super::boards::Layout;
use super::names::Names;
use super::pasted::read_pasted;
use super::question::Topic;
use super::reading::{At, Reading};
use super::side_questions;
use crate::nim::referee::board::{Board, Pile, Side, Take};
use crate::transcript::Input;

fn read(output: &str) -> Reading {
    Reading::of(output, 0, Layout::Any, &Names::default())
}

fn boards(output: &str) -> Vec<[i64; 3]> {
    read(output).boards().map(|shown| shown.what.0).collect()
}

#[test]
fn every_layout_gives_the_same_board() {
    for output in [
        "A B C\n3 0 5\n",
        "\tA\tB\tC\n\t3 \t0\t 5Select a pile: ",
        "Pile A | Pile B | Pile C\n-------+--------+-------\n   3   |   0    |   5\n",
        "Pile:  A  B  C\nSize:  3  0  5\n",
        "[A] [B] [C]\n\n[3] [0] [5]\n",
        "A\tB\tC\n3\tempty\t5\n",
        "3 0 5\nA B C\n",
        "A: 3  B: 0  C: 5 Choose a pile: ",
        "Pile A = 3, Pile B = 0, Pile C = 5.",
        "{a=3, b=0, c=5}",
        "A-3 B-0 C-5",
        "PileA:3 PileB:0 PileC:5",
        "Pile A has 3 objects.\nPile B is empty.\nPile C has 5 objects.\n",
        "There are 3 objects in pile A, 0 in pile B and 5 in pile C.",
        "Pile A:\n3\nPile B:\n0\nPile C:\n5\n",
        "Pile 1: 3\nPile 2: 0\nPile 3: 5\n",
        "a) 1st pile: 3 coins\nb) 2nd pile: 0 coins\nc) 3rd pile: 5 coins\n",
        "1) Pile A: 3\n2) Pile B: 0\n3) Pile C: 5\n",
        "A: ***\nB: \nC: *****\n",
        "A: * * *\nB: (empty)\nC: * * * * *\n",
        "A: ***  B:   C: *****\n",
        "A ooo\nB\nC ooooo\n",
        "A: |||\nB:\nC: |||||\n",
        "A | # # #\nB |\nC | # # # # #\n",
        "A: ●●● (3)\nB:  (0)\nC: ●●●●● (5)\n",
        "    *\n    *\n*   *\n*   *\n*   *\nA B C\n",
        "A\tB\tC\n*\t\t*\n*\t\t*\n*\t\t*\n\t\t*\n\t\t*\nPile? ",
        "Piles: [3, 0, 5]\n",
        "1 2 3\n3 0 5\n",
    ] {
        assert_eq!(boards(output), [[3, 0, 5]], "{output:?}");
    }
    assert_eq!(boards("A B C\n-2 10 10\n"), [[-2, 10, 10]]);
}

#[test]
fn prompts_and_banners_are_no_boards() {
    for output in [
        "Select a pile (a, b or c): ",
        "Your turn! Choose a pile [A/B/C] >> ",
        "*****\nPick one of A, B, C\n*****\n",
        "Pick a number between 1 and 10\n",
        "Take 1, 2 or 3",
        "A B C\n? ? ?\n",
        "Version 1.2.3 at 10:30:15",
        "Computer takes 2 from pile A\nInvalid pile letter, select a, b or c\n",
    ] {
        assert_eq!(boards(output), [[0; 3]; 0], "{output:?}");
    }
}

#[test]
fn every_announcement_gives_the_same_move() {
    for output in [
        "Computer takes 2 from pile B",
        "The computer removed 2 from pile b.",
        "Computer remove 2 from Pile b",
        "Turn 7: the computer takes two objects from heap B, leaving 5.",
        "From pile B, I take 2.",
        "Computer's turn...\nSelect a pile: b\nHow many do you want to remove? 2\n",
        "Computer picks pile B (7 objects)\nIt removes 2\n",
        "Computer's move: B 2",
        "Move #3. Computer's choice: b, coins: 2",
        "I can't win from here, so I take 2 from B",
        "CPU -> pile B, 2 stones",
        "Your opponent reduces pile B from 7 to 5",
        "The computer cuts pile B to 5 from its old size",
        "The computer helps itself to 2 beans from pile B.",
        "At pile B the computer treats itself to 2.",
        "Computer nicks 2 off pile B",
        "From altar B the computer spirits away two.",
        "Player 2 takes 2 from B",
        "PC: -2 on B",
        "I'll have 2 from pile B.",
        "Computer takes 2 from pile BYou win!",
        "COMPUTER TAKES 2 FROM PILE BYOU WIN",
        "You took 3 from pile A and the computer took 2 from pile B",
    ] {
        let reading = read(output);
        let said = reading
            .events
            .iter()
            .filter_map(At::announcement)
            .filter(|said| said.what.side == Some(Side::Computer));
        let takes: Vec<_> = said.map(|said| said.what.take(Board([7; 3]))).collect();
        assert_eq!(
            takes,
            [Some(Take {
                pile: Pile::B,
                count: 2
            })],
            "{output:?}"
        );
    }
}

#[test]
fn a_spelled_count_is_never_taken_for_silence() {
    let said = read("From altar A the wizard spirits away one.").events[0].announcement();
    let take = Take {
        pile: Pile::A,
        count: 1,
    };
    assert_eq!(said.unwrap().what.take(Board([7; 3])), Some(take));
    assert!(read("The wizard spirits away three on the left.").has_unread_figures);
}

#[test]
fn the_winner_is_read_from_subject_and_verb() {
    let player = [
        "Congrats: you win",
        "Game over. You win",
        "from pile AYou win!",
        "The computer took the last object, so you win.",
        "Computer loses",
        "Winner: Player",
        "You beat the computer!",
        "I lose.",
        "u win",
        "Congradulation you are winer",
        "Sorry Computer, you lose",
        "You defeat the computer",
        "The game was won by the player",
        "You didn't take the last one, so you win",
        "You are the winner - well played",
        "You outsmarted me and won!",
        "You outplayed the computer and won",
        "You left one and the computer took it and lost",
    ];
    let computer = [
        "Sorry, you lose",
        "You took the last one and lost",
        "The winner is the computer",
        "You didn't win",
        "You have been defeated",
        "YOU LOOSE",
        "Computer wins!",
        "You are the loser :(",
        "Congrats Computer! You win!",
        "You win, computer",
        "Victory is mine",
        "The winner is me",
        "You got beat by the computer",
        "YOU LOSE :( Better luck next time",
        "Player 2 (computer) wins after 5 rounds",
    ];
    for (outputs, side) in [(&player[..], Side::Player), (&computer[..], Side::Computer)] {
        for output in outputs {
            assert_eq!(
                read(output)
                    .winners()
                    .map(|named| named.what)
                    .collect::<Vec<_>>(),
                [side],
                "{output:?}"
            );
        }
    }
    for output in [
        "Whoever takes the last object loses",
        "If you take the last one you lose",
        "Computer wins: 0",
        "Computer takes 1 from pile AWinner winner chicken dinner",
    ] {
        assert_eq!(read(output).winners().count(), 0, "{output:?}");
    }
}

#[test]
fn a_prompt_is_known_by_its_first_cue() {
    let pile = [
        "Select a pile: ",
        "Invalid pile letter, select a, b or c: ",
        "A, B or C? ",
        "Select a pile (A=3, B=4, C=5): ",
        "Remove objects from which pile?",
        "Enter the pile number",
        "Choose a pile\n> ",
    ];
    let count = [
        "Select a number: ",
        "How many from pile A? ",
        "Take from pile B (1-7): ",
        "Objects to remove from this pile:",
        "How many?\nYour choice: ",
    ];
    for (outputs, topic) in [(&pile[..], Topic::Pile), (&count[..], Topic::Count)] {
        for output in outputs {
            assert_eq!(read(output).question.topic, Some(topic), "{output:?}");
        }
    }
}

#[test]
fn pasted_answers_are_found_beside_and_below_their_prompts() {
    let typed = |text: &str| -> Vec<Input> {
        read_pasted(text)
            .turns
            .into_iter()
            .map(|turn| turn.input)
            .collect()
    };
    let expected = ["a", "3", "B"].map(|line| Input::Line(line.to_owned()));
    for text in [
        "A B C\n5 5 5\nPile: a\nCount: 3\nCOMPUTER TURN\nPile: C\nCount: 1\nA B C\n2 5 4\nPile: B",
        "O\nO O O\nA B C\nPile: a\nCount: 3\n    O\n  O O\nA B C\nPile: B",
        "A: 5 B: 5 C: 5\nPile: a\nCount: 3\nA: 2 B: 5 C: 5\nObjects left: 12\nComputer picks pile: C\nPile:B",
        "Pile A: 5\nPile B: 5\nPile C: 5\nSelect a pile\n\n  a\nHow many?\n3\nTurn: 2\nSelect a pile\nB\nSorry: you lose",
    ] {
        assert_eq!(typed(text), expected, "{text:?}");
    }
}

#[test]
fn an_article_counts_one_unless_it_stands_for_several() {
    let take = |output| {
        read(output).events[0]
            .announcement()?
            .what
            .take(Board([7; 3]))
    };
    assert_eq!(
        take("The computer takes a match from pile B")
            .unwrap()
            .count,
        1
    );
    assert_eq!(take("The computer takes a few from pile B"), None);
}

#[test]
fn a_verdict_with_no_subject_is_the_players_unless_a_name_may_follow() {
    for (output, side) in [
        ("Winner!\nThanks for playing", Some(Side::Player)),
        (
            "Result: LOSS\nYou collected 20 stones in all.",
            Some(Side::Computer),
        ),
        ("Congratulations, Computer!", Some(Side::Computer)),
        ("*** WINNER ***\nHAL", None),
        ("HAL wins", None),
    ] {
        assert_eq!(
            read(output).winner_by_tone.map(|it| it.what),
            side,
            "{output:?}"
        );
    }
}

#[test]
fn a_name_that_has_moved_can_win() {
    let mover = |output| read(output).movers.pop().map(|name| name.what);
    assert_eq!(mover("Objects taken: 3"), None);
    assert_eq!(mover("The dealer rakes 2 off stack B").unwrap(), "dealer");
    let names = Names {
        computer: mover("HAL takes 2 from pile B"),
        player: Some("ada".to_owned()),
    };
    for (output, side) in [
        ("HAL wins", Side::Computer),
        ("HAL, none is left, so you WIN!", Side::Computer),
        ("Ada wins", Side::Player),
    ] {
        let reading = Reading::of(output, 0, Layout::Any, &names);
        assert_eq!(reading.winners().last().unwrap().what, side, "{output:?}");
    }
}

#[test]
fn questions_beside_the_game_get_the_answer_that_leads_to_it_and_out() {
    let topic = |output| read(output).question.topic;
    for (output, answer) in [
        ("What is your first name? ", "Player"),
        ("Enter a name for the computer: ", "Computer"),
        ("Do you want to go first (yes/no)? ", "yes"),
        ("Should the computer go first? (y/n) ", "n"),
        ("1) Rules\n2) Play\n3) Quit\n> ", "2"),
        (
            "Well?\n  stop - go home\n  duel - play the computer\n",
            "duel",
        ),
        ("Choose:\n* quit\n* start\n> ", "start"),
        ("P) Play  Q) Quit: ", "P"),
        ("Who goes first, computer or player? ", "player"),
        ("Enter mode [human|CPU]: ", "CPU"),
        ("Choose a level: easy, medium or hard\n> ", "easy"),
        ("How many players? ", "1"),
        ("Take any number of sticks.\nPlayer 1: ", "Player"),
        ("Choose difficulty: 1 = random, 2 = smart\n", "1"),
    ] {
        let found = side_questions::before_game(output, topic(output), false);
        assert_eq!(found[0].typed, answer, "{output:?}");
    }
    for (output, answer) in [
        ("You win. Play again? ", Some("n")),
        ("Do you want to quit (y/n)? ", Some("y")),
        ("Enter 1 for a rematch or 0 to quit: ", Some("0")),
        ("Type 'r' to replay or 'q' to exit", Some("q")),
        ("Press Enter to exit", None),
    ] {
        assert_eq!(
            side_questions::after_game(output, topic(output)).as_deref(),
            answer,
            "{output:?}"
        );
    }
}
