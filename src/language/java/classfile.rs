//! Reads a class file that javac has just written, and writes it back with a changed constant pool.
//!
//! The format is chapter 4 of the Java Virtual Machine Specification.

use std::ops::Range;

use super::bytecode::{Code, Instruction, Reader};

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
    /// What makes a lambda or a method reference, from the values that it captures.
    Lambda {
        bootstrap: u16,
        name_and_type: u16,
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
    pub code: Code,
    /// The descriptors and signatures of a method's variables.
    pub local_types: Vec<String>,
}

impl Declared {
    pub fn is_public_static(&self) -> bool {
        self.access & 0x9 == 0x9
    }

    pub fn is_static(&self) -> bool {
        self.access & 0x8 != 0
    }

    /// Whether javac added it, as it does for a lambda.
    pub fn is_synthetic(&self) -> bool {
        self.access & 0x1000 != 0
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
    interfaces: Vec<u16>,
    /// For each [`Constant::Lambda`]'s `bootstrap`, the constants that it is made from.
    bootstraps: Vec<Vec<u16>>,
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
            interfaces: Vec::new(),
            bootstraps: Vec::new(),
        };
        let mut reader = Reader { bytes, at: 6 };
        class.interfaces = reader.indexes()?;
        class.fields = class.read_members(&mut reader)?;
        class.methods = class.read_members(&mut reader)?;
        if let Some(mut inside) = class.attribute("BootstrapMethods", &reader.attributes()?) {
            for _ in 0..inside.u16()? {
                inside.take(2)?;
                class.bootstraps.push(inside.indexes()?);
            }
        }
        Some(class)
    }

    fn read_members(&self, reader: &mut Reader) -> Option<Vec<Declared>> {
        let mut members = Vec::new();
        for _ in 0..reader.u16()? {
            let mut member = Declared {
                access: reader.u16()?,
                name: self.text(reader.u16()?).to_owned(),
                descriptor: self.text(reader.u16()?).to_owned(),
                signature: String::new(),
                code: Code::default(),
                local_types: Vec::new(),
            };
            let attributes = reader.attributes()?;
            if let Some(mut inside) = self.attribute("Signature", &attributes) {
                member.signature = self.text(inside.u16()?).to_owned();
            }
            if let Some(mut inside) = self.attribute("Code", &attributes) {
                self.read_code(&mut member, &mut inside)?;
            }
            members.push(member);
        }
        Some(members)
    }

    fn read_code(&self, method: &mut Declared, reader: &mut Reader) -> Option<()> {
        method.code = Code::read(reader)?;
        let handlers = reader.u16()?;
        reader.take(8 * usize::from(handlers))?;
        let attributes = reader.attributes()?;
        if let Some(mut lines) = self.attribute("LineNumberTable", &attributes) {
            method.code.read_lines(&mut lines)?;
        }
        let tables = ["LocalVariableTable", "LocalVariableTypeTable"];
        for mut table in tables
            .iter()
            .filter_map(|it| self.attribute(it, &attributes))
        {
            for _ in 0..table.u16()? {
                // Its scope and its name come before its type, and its slot after.
                table.take(6)?;
                method.local_types.push(self.text(table.u16()?).to_owned());
                table.take(2)?;
            }
        }
        Some(())
    }

    fn attribute<'a>(&self, name: &str, all: &[(u16, Reader<'a>)]) -> Option<Reader<'a>> {
        let found = all.iter().find(|(index, _)| self.text(*index) == name);
        found.map(|(_, inside)| inside.clone())
    }

    /// Such as `game/Board$Move`.
    pub fn name(&self) -> &str {
        self.class_name(self.index_at(2))
    }

    pub fn simple_name(&self) -> &str {
        simple_name(self.name())
    }

    pub fn is_anonymous(&self) -> bool {
        self.simple_name().is_empty()
    }

    pub fn superclass(&self) -> &str {
        self.class_name(self.index_at(Self::SUPERCLASS_AT))
    }

    /// Its superclass, then the interfaces that it names.
    pub fn supertypes(&self) -> impl Iterator<Item = &str> {
        let interfaces = self.interfaces.iter().map(|&index| self.class_name(index));
        [self.superclass()].into_iter().chain(interfaces)
    }

    pub fn is_interface(&self) -> bool {
        self.index_at(0) & 0x200 != 0
    }

    /// An interface is abstract too.
    pub fn is_abstract(&self) -> bool {
        self.index_at(0) & 0x400 != 0
    }

    pub fn instructions(&self) -> impl Iterator<Item = Instruction> {
        (self.methods.iter()).flat_map(|it| it.code.instructions.iter().copied())
    }

    /// Whether a string or a name in the class is just this.
    pub fn has_text(&self, text: &str) -> bool {
        self.indexes().any(|index| self.text(index) == text)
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
        let (name, descriptor) = self.name_and_type(name_and_type)?;
        Some(Use {
            owner: self.class_name(class),
            name,
            descriptor,
        })
    }

    pub fn name_and_type(&self, index: u16) -> Option<(&str, &str)> {
        match *self.pool.get(usize::from(index))? {
            Constant::NameAndType(name, descriptor) => {
                Some((self.text(name), self.text(descriptor)))
            }
            _ => None,
        }
    }

    /// The index of the method that a [`Constant::Lambda`] with this `bootstrap` calls.
    pub fn lambda_target(&self, bootstrap: u16) -> Option<u16> {
        let arguments = self.bootstraps.get(usize::from(bootstrap))?;
        (arguments.iter()).find_map(|&index| match self.pool.get(usize::from(index))? {
            Constant::Handle { member, .. } => Some(*member),
            _ => None,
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
        let name_and_type = self.add_name_and_type(name, descriptor)?;
        self.add(Constant::Member {
            tag: METHOD_TAG,
            class,
            name_and_type,
        })
    }

    /// `None` if the pool is full.
    pub fn add_name_and_type(&mut self, name: &str, descriptor: &str) -> Option<u16> {
        let name = self.add(Constant::Text(name.into()))?;
        let descriptor = self.add(Constant::Text(descriptor.into()))?;
        self.add(Constant::NameAndType(name, descriptor))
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
                Constant::Lambda {
                    bootstrap,
                    name_and_type,
                } => put(&[18], &[bootstrap, name_and_type], &[]),
                Constant::Other(ref whole) => put(whole, &[], &[]),
            }
        }
        bytes.extend(&self.body);
        bytes
    }
}

/// As in the source: `Move`, for `game/Board$Move`. javac numbers the classes inside a method.
pub(super) fn simple_name(name: &str) -> &str {
    let last = name.rsplit(['/', '$']).next().unwrap_or(name);
    last.trim_start_matches(|it: char| it.is_ascii_digit())
}

fn read_pool(reader: &mut Reader) -> Option<Vec<Constant>> {
    let count = usize::from(reader.u16()?);
    let mut pool = vec![Constant::Other(Vec::new())];
    while pool.len() < count {
        let tag = reader.take(1)?[0];
        let mut other = |length| Some(Constant::Other([&[tag], reader.take(length)?].concat()));
        pool.push(match tag {
            3 | 4 | 17 => other(4)?,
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
            18 => Constant::Lambda {
                bootstrap: reader.u16()?,
                name_and_type: reader.u16()?,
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
