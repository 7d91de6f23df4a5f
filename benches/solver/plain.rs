//! The baseline: a plain one-thread solver.
//!
//! Null-window alpha-beta on the remaining cells and the last pick, a table of 16 million entries,
//! moves ordered by gain less best reply, and interchangeable numbers merged.

const TABLE_BITS: u32 = 24;
const UNBOUNDED: i16 = 30_000;

#[derive(Clone, Copy)]
struct Entry {
    key: u32,
    lower: i16,
    upper: i16,
}

pub struct Plain {
    cells: usize,
    multiplier: i32,
    /// The last row is for "no pick yet".
    gcf: [[i32; 25]; 26],
    /// For each cell, the earlier cells that are interchangeable with it.
    earlier_twins: [u32; 25],
    /// For each cell, the other cells, the best reply first.
    replies: Vec<Vec<usize>>,
    table: Vec<Entry>,
}

fn gcf(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { gcf(b, a % b) }
}

impl Plain {
    pub fn new(numbers: &[u32], multiplier: u32) -> Self {
        let cells = numbers.len();
        let mut table = [[0; 25]; 26];
        for (a, b) in (0..cells).flat_map(|a| (0..cells).map(move |b| (a, b))) {
            table[a][b] = gcf(numbers[a], numbers[b]) as i32;
        }
        let mut earlier_twins = [0; 25];
        for (a, b) in (0..cells).flat_map(|a| (0..a).map(move |b| (a, b))) {
            if (0..cells).all(|c| c == a || c == b || table[a][c] == table[b][c]) {
                earlier_twins[a] |= 1 << b;
            }
        }
        let replies = (0..cells).map(|a| {
            let mut others: Vec<usize> = (0..cells).filter(|&b| b != a).collect();
            others.sort_by_key(|&b| -table[a][b]);
            others
        });
        let empty = Entry {
            key: 0,
            lower: -UNBOUNDED,
            upper: UNBOUNDED,
        };
        Self {
            cells,
            multiplier: multiplier as i32,
            gcf: table,
            earlier_twins,
            replies: replies.collect(),
            table: vec![empty; 1 << TABLE_BITS],
        }
    }

    /// The first player's final lead from the opening, found by bisection.
    pub fn lead(&mut self) -> i32 {
        let (mut lower, mut upper) = (-i32::from(UNBOUNDED), i32::from(UNBOUNDED));
        while lower < upper {
            let target = (lower + upper + 1).div_euclid(2);
            let bound = self.search((1 << self.cells) - 1, 25, target);
            if bound >= target {
                lower = bound
            } else {
                upper = bound
            }
        }
        lower
    }

    /// A lower bound on the mover's lead if that reaches `target`, and otherwise an upper bound.
    fn search(&mut self, left: u32, last: usize, target: i32) -> i32 {
        if left == 0 {
            return 0;
        }
        let key = left << 5 | last as u32;
        let slot = (key.wrapping_mul(0x9e37_79b1) >> (32 - TABLE_BITS)) as usize;
        let mut entry = self.table[slot];
        if entry.key != key {
            entry = Entry {
                key,
                lower: -UNBOUNDED,
                upper: UNBOUNDED,
            };
        } else if i32::from(entry.lower) >= target {
            return entry.lower.into();
        } else if i32::from(entry.upper) < target {
            return entry.upper.into();
        }

        let players_turn = (self.cells - left.count_ones() as usize).is_multiple_of(2);
        let (mine, theirs) = if players_turn {
            (1, self.multiplier)
        } else {
            (self.multiplier, 1)
        };
        let (mut moves, mut count) = ([(0, 0); 25], 0);
        for cell in 0..self.cells {
            if left >> cell & 1 == 1 && left & self.earlier_twins[cell] == 0 {
                let reply = self.replies[cell]
                    .iter()
                    .find(|&&other| left >> other & 1 == 1);
                let reply = reply.map_or(0, |&other| self.gcf[cell][other]);
                moves[count] = (theirs * reply - mine * self.gcf[last][cell], cell as u8);
                count += 1;
            }
        }
        moves[..count].sort_unstable();

        let mut best = -i32::from(UNBOUNDED);
        for &(_, cell) in &moves[..count] {
            let gain = mine * self.gcf[last][usize::from(cell)];
            best = best.max(gain - self.search(left ^ 1 << cell, cell.into(), gain - target + 1));
            if best >= target {
                break;
            }
        }
        if best >= target {
            entry.lower = best as i16
        } else {
            entry.upper = best as i16
        }
        self.table[slot] = entry;
        best
    }
}
