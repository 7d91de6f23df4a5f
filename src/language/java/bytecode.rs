//! The instructions of one method, and the lines of source that they came from.

use std::ops::RangeInclusive;

pub(super) const INVOKE_VIRTUAL: u8 = 0xb6;
pub(super) const INVOKE_SPECIAL: u8 = 0xb7;
pub(super) const INVOKE_STATIC: u8 = 0xb8;
pub(super) const NEW: u8 = 0xbb;
pub(super) const MONITOR_ENTER: u8 = 0xc2;
pub(super) const INT_TO_LONG: u8 = 0x85;

/// Empty for a field and for an abstract method.
#[derive(Clone, Debug, Default)]
pub(super) struct Code {
    pub instructions: Vec<Instruction>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Instruction {
    /// Where it starts in the class's body.
    pub at: usize,
    pub opcode: u8,
    /// The two bytes after the opcode, whether or not they belong to it.
    operand: u16,
    /// 0 if the class does not say.
    pub line: usize,
}

/// Where a value is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Variable {
    /// A slot of the method's own.
    Local(u16),
    /// An index into the class's pool.
    Field(u16),
}

impl Instruction {
    /// The index into the pool of the class, field, method or lambda that it names.
    pub fn names(self) -> Option<u16> {
        let names = matches!(self.opcode, 0x13 | 0xb2..=0xbb | 0xbd | 0xc0 | 0xc1 | 0xc5);
        let names_in_a_byte = (self.opcode == 0x12).then_some(self.operand >> 8);
        names.then_some(self.operand).or(names_in_a_byte)
    }

    /// Whether it gives a value that is written in the source.
    pub fn is_constant(self) -> bool {
        matches!(self.opcode, 0x02..=0x14)
    }

    /// The whole number that it reads.
    pub fn loads(self) -> Option<Variable> {
        match self.opcode {
            0x15 | 0x16 => Some(Variable::Local(self.operand >> 8)),
            short @ 0x1a..=0x21 => Some(Variable::Local(u16::from(short - 0x1a) % 4)),
            0xb2 | 0xb4 => Some(Variable::Field(self.operand)),
            _ => None,
        }
    }

    /// The whole number that it changes.
    pub fn stores(self) -> Option<Variable> {
        match self.opcode {
            0x36 | 0x37 | 0x84 => Some(Variable::Local(self.operand >> 8)),
            short @ 0x3b..=0x42 => Some(Variable::Local(u16::from(short - 0x3b) % 4)),
            0xb3 | 0xb5 => Some(Variable::Field(self.operand)),
            _ => None,
        }
    }

    /// Where it may jump back to.
    fn jumps_back(self) -> Option<usize> {
        let distance = self.operand.cast_signed();
        let is_jump = matches!(self.opcode, 0x99..=0xa7 | 0xc6 | 0xc7);
        (is_jump && distance <= 0).then(|| self.at.saturating_add_signed(distance.into()))
    }
}

impl Code {
    /// Reads the instructions from the start of a `Code` attribute, and stops after them.
    pub fn read(reader: &mut Reader) -> Option<Self> {
        reader.take(4)?;
        let length = reader.u32()? as usize;
        let start = reader.at;
        let mut instructions = Vec::new();
        while reader.at < start + length {
            let (at, opcode) = (reader.at, reader.take(1)?[0]);
            instructions.push(Instruction {
                at,
                opcode,
                operand: reader.clone().u16()?,
                line: 0,
            });
            skip_operands(opcode, start, reader)?;
        }
        (reader.at == start + length).then_some(Self { instructions })
    }

    /// Takes each instruction's line from a `LineNumberTable` attribute.
    pub fn read_lines(&mut self, reader: &mut Reader) -> Option<()> {
        let start = self.instructions.first()?.at;
        let mut table = Vec::new();
        for _ in 0..reader.u16()? {
            table.push((start + usize::from(reader.u16()?), reader.u16()?));
        }
        table.sort_unstable();
        for instruction in &mut self.instructions {
            let earlier = &table[..table.partition_point(|&(from, _)| from <= instruction.at)];
            instruction.line = earlier.last().map_or(0, |&(_, line)| line.into());
        }
        Some(())
    }

    /// The lines that each loop covers.
    pub fn loops(&self) -> impl Iterator<Item = RangeInclusive<usize>> {
        self.instructions.iter().filter_map(|jump| {
            let span = jump.jumps_back()?..=jump.at;
            let inside = self.instructions.iter().filter(|it| span.contains(&it.at));
            let lines = inside.map(|it| it.line);
            Some(lines.clone().min()?..=lines.max()?)
        })
    }
}

/// `start` is where the method's first instruction is.
fn skip_operands(opcode: u8, start: usize, reader: &mut Reader) -> Option<()> {
    let length = match opcode {
        0x10 | 0x12 | 0x15..=0x19 | 0x36..=0x3a | 0xa9 | 0xbc => 1,
        0x11 | 0x13 | 0x14 | 0x84 | 0x99..=0xa8 | 0xb2..=0xb8 => 2,
        0xbb | 0xbd | 0xc0 | 0xc1 | 0xc6 | 0xc7 => 2,
        0xc5 => 3,
        0xb9 | 0xba | 0xc8 | 0xc9 => 4,
        // `wide`, before `iinc` or another instruction.
        0xc4 if reader.take(1)? == [0x84] => 4,
        0xc4 => 2,
        switch @ (0xaa | 0xab) => {
            reader.at = start + (reader.at - start).next_multiple_of(4) + 4;
            let first = reader.u32()?;
            match switch {
                0xaa => 4 * (reader.u32()?.wrapping_sub(first) as usize + 1),
                _ => 8 * first as usize,
            }
        }
        _ => 0,
    };
    reader.take(length).map(drop)
}

/// A place in the bytes of a class file.
#[derive(Clone)]
pub(super) struct Reader<'a> {
    pub bytes: &'a [u8],
    pub at: usize,
}

impl<'a> Reader<'a> {
    pub fn take(&mut self, length: usize) -> Option<&'a [u8]> {
        let taken = self.bytes.get(self.at..)?.get(..length)?;
        self.at += length;
        Some(taken)
    }

    pub fn u16(&mut self) -> Option<u16> {
        Some(u16::from_be_bytes(self.take(2)?.try_into().ok()?))
    }

    pub fn u32(&mut self) -> Option<u32> {
        Some(u32::from_be_bytes(self.take(4)?.try_into().ok()?))
    }

    /// A count, then that many indexes into the pool.
    pub fn indexes(&mut self) -> Option<Vec<u16>> {
        (0..self.u16()?).map(|_| self.u16()).collect()
    }

    /// A count, then that many attributes: the index of each one's name, and a reader at its start.
    pub fn attributes(&mut self) -> Option<Vec<(u16, Self)>> {
        let attribute = |reader: &mut Self| {
            let (name, length) = (reader.u16()?, reader.u32()?);
            let inside = reader.clone();
            reader.take(length as usize).map(|_| (name, inside))
        };
        (0..self.u16()?).map(|_| attribute(self)).collect()
    }
}
