//! Reads a class file that javac has just written, and writes it back with a changed constant pool.
//!
//! The format is chapter 4 of the Java Virtual Machine Specification.

use std::ops::Range;

pub(super) const NEW: u8 = 0xbb;
pub(super) const INVOKE_VIRTUAL: u8 = 0xb6;
pub(super) const INVOKE_SPECIAL: u8 = 0xb7;
pub(super) const INVOKE_STATIC: u8 = 0xb8;
pub(super) const MONITOR_ENTER: u8 = 0xc2;

const METHOD_TAG: u8 = 10;

#[derive(Clone, Debug)]
pub(super) enum Constant {
    /// Modified UTF-8, which is why it is not a `String`.
    Text(Vec<u8>),
    Class(u16),
    /// A field or a method, as `tag` says.
    Member {
        tag: u8,
        class: u16,
        name_and_type: u16,
    },
    NameAndType(u16, u16),
    Handle {
        kind: u8,
        member: u16,
    },
    /// Any other constant with its tag. Empty for a slot that the format leaves unused.
    Other(Vec<u8>),
}

/// A field or method that a class uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Use<'a> {
    pub owner: &'a str,
    pub name: &'a str,
    pub descriptor: &'a str,
}

/// A field or method that a class declares.
#[derive(Clone, Debug)]
pub(super) struct Declared {
    access: u16,
    pub name: String,
    pub descriptor: String,
    /// The type with its type arguments, if it has any.
    pub signature: String,
}

impl Declared {
    pub fn is_public_static(&self) -> bool {
        self.access & 0x9 == 0x9
    }

    pub fn is_private(&self) -> bool {
        self.access & 0x2 != 0
    }
}

#[derive(Clone, Debug)]
pub(super) struct ClassFile {
    header: Vec<u8>,
    pub pool: Vec<Constant>,
    /// All that follows the pool.
    pub body: Vec<u8>,
    pub fields: Vec<Declared>,
    pub methods: Vec<Declared>,
    /// Where in `body` each instruction starts.
    pub instructions: Vec<usize>,
}

impl ClassFile {
    /// Where in `body` the superclass is named.
    pub const SUPERCLASS_AT: usize = 4;

    pub fn parse(bytes: &[u8]) -> Option<Self> {
        let mut reader = Reader { bytes, at: 0 };
        let header = reader.take(8)?.to_vec();
        let pool = read_pool(&mut reader)?;
        let bytes = &bytes[reader.at..];
        let mut class = Self {
            header,
            pool,
            body: bytes.to_vec(),
            fields: Vec::new(),
            methods: Vec::new(),
            instructions: Vec::new(),
        };
        let mut reader = Reader { bytes, at: 6 };
        let interfaces = reader.u16()?;
        reader.take(2 * usize::from(interfaces))?;
        class.fields = class.read_members(&mut reader)?;
        class.methods = class.read_members(&mut reader)?;
        Some(class)
    }

    fn read_members(&mut self, reader: &mut Reader) -> Option<Vec<Declared>> {
        let mut members = Vec::new();
        for _ in 0..reader.u16()? {
            let mut member = Declared {
                access: reader.u16()?,
                name: self.text(reader.u16()?).to_owned(),
                descriptor: self.text(reader.u16()?).to_owned(),
                signature: String::new(),
            };
            for _ in 0..reader.u16()? {
                let (name, length) = (reader.u16()?, reader.u32()?);
                let mut inside = *reader;
                reader.take(length as usize)?;
                if self.text(name) == "Signature" {
                    member.signature = self.text(inside.u16()?).to_owned();
                } else if self.text(name) == "Code" {
                    inside.take(4)?;
                    let length = inside.u32()? as usize;
                    let code = inside.at..inside.at + length;
                    self.instructions.extend(instructions(reader.bytes, code)?);
                }
            }
            members.push(member);
        }
        Some(members)
    }

    /// Such as `game/Nim$Move`.
    pub fn name(&self) -> &str {
        self.class_name(self.index_at(2))
    }

    pub fn superclass(&self) -> &str {
        self.class_name(self.index_at(Self::SUPERCLASS_AT))
    }

    /// The index into the pool that stands at this place in `body`.
    pub fn index_at(&self, at: usize) -> u16 {
        let bytes = &self.body;
        Reader { bytes, at }.u16().unwrap_or(0)
    }

    fn text(&self, index: u16) -> &str {
        match self.pool.get(usize::from(index)) {
            Some(Constant::Text(bytes)) => str::from_utf8(bytes).unwrap_or(""),
            _ => "",
        }
    }

    /// Empty unless the constant is a class.
    pub fn class_name(&self, index: u16) -> &str {
        match self.pool.get(usize::from(index)) {
            Some(&Constant::Class(name)) => self.text(name),
            _ => "",
        }
    }

    pub fn use_at(&self, index: u16) -> Option<Use<'_>> {
        let &Constant::Member {
            class,
            name_and_type,
            ..
        } = self.pool.get(usize::from(index))?
        else {
            return None;
        };
        let &Constant::NameAndType(name, descriptor) = self.pool.get(usize::from(name_and_type))?
        else {
            return None;
        };
        Some(Use {
            owner: self.class_name(class),
            name: self.text(name),
            descriptor: self.text(descriptor),
        })
    }

    pub fn indexes(&self) -> Range<u16> {
        1..self.pool.len() as u16
    }

    pub fn uses(&self) -> impl Iterator<Item = Use<'_>> {
        self.indexes().filter_map(|index| self.use_at(index))
    }

    /// Adds a class to the pool. `None` if the pool is full.
    pub fn add_class(&mut self, name: &str) -> Option<u16> {
        let name = self.add(Constant::Text(name.into()))?;
        self.add(Constant::Class(name))
    }

    /// Adds a method to the pool. `None` if the pool is full.
    pub fn add_method(&mut self, owner: &str, name: &str, descriptor: &str) -> Option<u16> {
        let class = self.add_class(owner)?;
        let name = self.add(Constant::Text(name.into()))?;
        let descriptor = self.add(Constant::Text(descriptor.into()))?;
        let name_and_type = self.add(Constant::NameAndType(name, descriptor))?;
        self.add(Constant::Member {
            tag: METHOD_TAG,
            class,
            name_and_type,
        })
    }

    fn add(&mut self, constant: Constant) -> Option<u16> {
        let count = u16::try_from(self.pool.len() + 1).ok()?;
        self.pool.push(constant);
        Some(count - 1)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = self.header.clone();
        bytes.extend(self.indexes().end.to_be_bytes());
        for constant in &self.pool {
            let mut put = |start: &[u8], numbers: &[u16], end: &[u8]| {
                bytes.extend(start);
                bytes.extend(numbers.iter().flat_map(|number| number.to_be_bytes()));
                bytes.extend(end);
            };
            match *constant {
                Constant::Text(ref text) => put(&[1], &[text.len() as u16], text),
                Constant::Class(name) => put(&[7], &[name], &[]),
                Constant::Member {
                    tag,
                    class,
                    name_and_type,
                } => put(&[tag], &[class, name_and_type], &[]),
                Constant::NameAndType(name, descriptor) => put(&[12], &[name, descriptor], &[]),
                Constant::Handle { kind, member } => put(&[15, kind], &[member], &[]),
                Constant::Other(ref whole) => put(whole, &[], &[]),
            }
        }
        bytes.extend(&self.body);
        bytes
    }
}

fn read_pool(reader: &mut Reader) -> Option<Vec<Constant>> {
    let count = usize::from(reader.u16()?);
    let mut pool = vec![Constant::Other(Vec::new())];
    while pool.len() < count {
        let tag = reader.take(1)?[0];
        let mut other = |length| Some(Constant::Other([&[tag], reader.take(length)?].concat()));
        pool.push(match tag {
            3 | 4 | 17 | 18 => other(4)?,
            5 | 6 => other(8)?,
            8 | 16 | 19 | 20 => other(2)?,
            1 => {
                let length = reader.u16()?;
                Constant::Text(reader.take(length.into())?.to_vec())
            }
            7 => Constant::Class(reader.u16()?),
            9..=11 => Constant::Member {
                tag,
                class: reader.u16()?,
                name_and_type: reader.u16()?,
            },
            12 => Constant::NameAndType(reader.u16()?, reader.u16()?),
            15 => Constant::Handle {
                kind: reader.take(1)?[0],
                member: reader.u16()?,
            },
            _ => return None,
        });
        // A long or a double takes two slots.
        if matches!(tag, 5 | 6) {
            pool.push(Constant::Other(Vec::new()));
        }
    }
    Some(pool)
}

/// Where each instruction of one method starts.
fn instructions(bytes: &[u8], code: Range<usize>) -> Option<Vec<usize>> {
    let mut starts = Vec::new();
    let mut reader = Reader {
        bytes,
        at: code.start,
    };
    while reader.at < code.end {
        starts.push(reader.at);
        let operands = match reader.take(1)?[0] {
            0x10 | 0x12 | 0x15..=0x19 | 0x36..=0x3a | 0xa9 | 0xbc => 1,
            0x11 | 0x13 | 0x14 | 0x84 | 0x99..=0xa8 | 0xb2..=0xb8 => 2,
            0xbb | 0xbd | 0xc0 | 0xc1 | 0xc6 | 0xc7 => 2,
            0xc5 => 3,
            0xb9 | 0xba | 0xc8 | 0xc9 => 4,
            // `wide`, before `iinc` or another instruction.
            0xc4 if reader.take(1)? == [0x84] => 4,
            0xc4 => 2,
            switch @ (0xaa | 0xab) => {
                reader.at = code.start + (reader.at - code.start).next_multiple_of(4) + 4;
                let first = reader.u32()?;
                match switch {
                    0xaa => 4 * (reader.u32()?.wrapping_sub(first) as usize + 1),
                    _ => 8 * first as usize,
                }
            }
            _ => 0,
        };
        reader.take(operands)?;
    }
    (reader.at == code.end).then_some(starts)
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl<'a> Reader<'a> {
    fn take(&mut self, length: usize) -> Option<&'a [u8]> {
        let taken = self.bytes.get(self.at..)?.get(..length)?;
        self.at += length;
        Some(taken)
    }

    fn u16(&mut self) -> Option<u16> {
        Some(u16::from_be_bytes(self.take(2)?.try_into().ok()?))
    }

    fn u32(&mut self) -> Option<u32> {
        Some(u32::from_be_bytes(self.take(4)?.try_into().ok()?))
    }
}

/// The use as the JDK sees it: `sleep(5)` in a subclass of `Thread` names the subclass, but means
/// `Thread`. `None` if one of the program's own `classes` declares the member.
pub(super) fn use_of_jdk<'a>(mut used: Use<'a>, classes: &'a [ClassFile]) -> Option<Use<'a>> {
    while let Some(class) = classes.iter().find(|class| class.name() == used.owner) {
        let mut declared = class.fields.iter().chain(&class.methods);
        if declared.any(|member| member.name == used.name && member.descriptor == used.descriptor) {
            return None;
        }
        used.owner = class.superclass();
    }
    Some(used)
}
