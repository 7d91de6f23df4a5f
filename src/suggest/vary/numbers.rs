//! The changes to an input's numbers.

use super::{Changes, MAX_PLACES, at_the_ends};
use crate::suggest::boundary::Boundary;
use crate::suggest::input::{Input, Value};
use crate::suggest::original::outputs;

/// The last ones are for months, hours and money.
const MULTIPLES: [u8; 10] = [2, 3, 4, 5, 6, 7, 10, 12, 24, 100];

impl Changes<'_> {
    fn set(
        &mut self,
        boundary: Boundary,
        values: &[Value],
        numbers: impl IntoIterator<Item = f64>,
    ) {
        self.made.push((
            boundary,
            self.input.with_numbers(values.iter().copied().zip(numbers)),
        ));
    }

    pub(super) fn each_number(&mut self, values: &[(String, Value)]) {
        let values = at_the_ends(&Vec::from_iter(values.iter().map(|it| it.1)));
        for &value in &values {
            let others = Vec::from_iter(
                values
                    .iter()
                    .filter(|it| it.at != value.at)
                    .map(|it| it.number),
            );
            let (number, step) = (value.number, value.step());
            let around = |it: f64| [it, it - step, it + step];
            let printed = outputs(self.from.game)
                .take(value.line + 1)
                .flat_map(|it| Input::new(it).values());
            let mut enough = at_the_ends(&Vec::from_iter(printed.map(|it| it.number)));
            enough.extend((others.len() > 1).then(|| others.iter().sum::<f64>()));
            enough.extend((others.len() == 2).then(|| (others[0] - others[1]).abs()));
            let limits = self.originals.limits.iter().flat_map(|&it| around(it));
            // A number a little under 100 may be a percentage.
            let limits = limits.chain((50.0..100.0).contains(&number).then_some(100.0));
            // A task that divides by a number changes its answer at each multiple of it.
            let multiples = self.originals.limits.iter().flat_map(|it| {
                let nearest = [(number / it).floor(), (number / it).ceil()];
                let times = MULTIPLES.map(f64::from).into_iter().chain(nearest);
                times.map(move |times| times * it)
            });
            for (boundary, numbers) in [
                (Boundary::Zero, vec![0.0]),
                (Boundary::One, vec![1.0, step]),
                (Boundary::Negative, vec![-step, -number.abs()]),
                (Boundary::OneMoreOrLess, vec![number - step, number + step]),
                (Boundary::Limit, limits.collect()),
                (
                    Boundary::JustEnough,
                    enough.into_iter().flat_map(around).collect(),
                ),
                (
                    Boundary::Multiple,
                    multiples.flat_map(|it| [it, it + step]).collect(),
                ),
                (Boundary::Tie, others),
            ] {
                numbers
                    .into_iter()
                    .for_each(|it| self.set(boundary, &[value], [it]));
            }
        }
    }

    pub(super) fn numbers_together(&mut self, values: &[Value]) {
        let numbers = Vec::from_iter(values.iter().map(|it| it.number));
        let mut sorted = numbers.clone();
        sorted.sort_by(f64::total_cmp);
        let (least, most) = (sorted[0], sorted[sorted.len() - 1]);
        self.set(
            Boundary::AllNegative,
            values,
            numbers.iter().map(|it| -it.abs().max(1.0)),
        );
        self.set(Boundary::Zero, values, numbers.iter().map(|_| 0.0));
        self.set(Boundary::Zero, values, numbers.iter().map(|it| it - most));
        for each in [least, most] {
            self.set(Boundary::AllEqual, values, numbers.iter().map(|_| each));
        }
        // For three numbers, these are all six orders.
        for turn in 0..sorted.len().min(MAX_PLACES) {
            let turned = sorted[turn..].iter().chain(&sorted[..turn]).copied();
            self.set(Boundary::Order, values, turned.clone());
            self.set(Boundary::Order, values, turned.rev());
        }
    }

    /// Makes a list shorter or longer, and its count with it. It takes two numbers to show what
    /// stands between them.
    pub(super) fn length(&mut self, values: &[Value]) {
        let ([first, second, ..], Some(last)) = (values, values.last()) else {
            return;
        };
        let gap = self.input.pieces[first.at + 1..second.at].concat();
        let count = self.originals.count(self.from, self.input);
        let is_one_run = self.input.pieces[first.at..=last.at]
            .concat()
            .split(&gap)
            .count()
            == values.len();
        if !is_one_run
            || gap.contains(char::is_alphanumeric)
            || count.is_some_and(|it| it.number as usize != values.len())
        {
            return;
        }
        for (boundary, length) in [
            (Boundary::Empty, 0),
            (Boundary::Single, 1),
            (Boundary::OneMoreOrLess, 2),
            (Boundary::OneMoreOrLess, values.len() + 1),
        ] {
            let list = Vec::from_iter(
                values
                    .iter()
                    .cycle()
                    .take(length)
                    .map(|it| self.input.pieces[it.at].as_str()),
            );
            let counted = self.input.with_numbers(count.map(|it| (it, length as f64)));
            // With a line for each number, an empty list has no line at all.
            let end = last.at + 1 + usize::from(length == 0 && gap == "\n");
            self.made.push((
                boundary,
                counted.with_text(first.at..end.min(counted.pieces.len()), &list.join(&gap)),
            ));
        }
    }
}
