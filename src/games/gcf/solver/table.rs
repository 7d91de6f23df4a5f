//! What has been proved so far, shared between threads and kept between moves.
//!
//! What follows a pick does not depend on the pick before it. So the key is the set of free cells
//! alone, and an entry has bounds for every pick from that set: one look-up serves every last pick,
//! and settles picks without visiting them.
//!
//! A large table spends its time waiting for memory. So entries are laid down in the order in which
//! they are made, where the recent ones stay in the cache, and a small index finds them.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicUsize};
use std::sync::{Mutex, MutexGuard, OnceLock};

use super::board::{Cells, Lanes, UNBOUNDED};
use crate::games::gcf::rules::MAX_CELLS;
use crate::threads;

/// 2²⁰ slots of 128 bytes are 128 MB, taken a page at a time as they are needed.
const SLOT_BITS: usize = 20;
const SLOTS: usize = 1 << SLOT_BITS;
const PAGE_SLOTS: usize = 512;

const MAX_INDEX_BITS: usize = 21;

/// For each pick from a set of cells, what the opponent can gain after it.
///
/// A lane that is no pick has both bounds at [`UNBOUNDED`], so it never looks worth taking.
#[derive(Clone, Copy)]
pub(super) struct Replies {
    pub at_least: Lanes,
    pub at_most: Lanes,
}

/// [`Replies`] without the spare lanes, which makes room for the key and the lock.
#[derive(Default)]
struct Entry {
    free: Cells,
    at_least: [i16; MAX_CELLS],
    at_most: [i16; MAX_CELLS],
}

#[derive(Default)]
#[repr(align(64))]
struct Slot(Mutex<Entry>);

pub(super) struct Table {
    /// By a set's hash: its slot in the low bits, and above them enough of the set to turn most
    /// other sets away without a visit to the slot.
    index: Vec<AtomicU32>,
    index_bits: usize,
    pages: Vec<OnceLock<Box<[Slot]>>>,
    pages_used: AtomicUsize,
}

/// The slots that one thread may still fill before it needs another page.
pub(super) type Room = Range<usize>;

impl Table {
    /// An empty table that suits a board of this many cells.
    pub fn new(cells: usize) -> Self {
        let index_bits = cells.min(MAX_INDEX_BITS);
        Self {
            index: (0..1 << index_bits).map(|_| AtomicU32::new(0)).collect(),
            index_bits,
            pages: (0..SLOTS / PAGE_SLOTS).map(|_| OnceLock::new()).collect(),
            pages_used: AtomicUsize::new(0),
        }
    }

    pub fn get(&self, free: Cells) -> Option<Replies> {
        Some(self.find(free)?.replies())
    }

    /// Adds `replies` to what is known of `free`, and returns it all.
    pub fn add(&self, free: Cells, mut replies: Replies, room: &mut Room) -> Replies {
        let mut entry = match self.find(free) {
            Some(entry) => {
                let known = entry.replies();
                replies.at_least = replies.at_least.max(known.at_least);
                replies.at_most = replies.at_most.min(known.at_most);
                entry
            }
            None => {
                let slot = room.next().unwrap_or_else(|| self.next_page(room));
                let link = free.0 << SLOT_BITS | slot as u32;
                self.link(free).store(link, Relaxed);
                self.lock(slot)
            }
        };
        entry.free = free;
        entry
            .at_least
            .copy_from_slice(&replies.at_least.as_array()[..MAX_CELLS]);
        entry
            .at_most
            .copy_from_slice(&replies.at_most.as_array()[..MAX_CELLS]);
        replies
    }

    /// The index may be out of date. Only the key in the locked entry is trusted.
    fn find(&self, free: Cells) -> Option<MutexGuard<'_, Entry>> {
        let link = self.link(free).load(Relaxed);
        let slot = (link ^ free.0 << SLOT_BITS) as usize;
        (slot < SLOTS)
            .then(|| self.lock(slot))
            .filter(|entry| entry.free == free)
    }

    /// Sets that differ only in the first ten cells have their links on one page of memory.
    fn link(&self, free: Cells) -> &AtomicU32 {
        &self.index[hash(free.0 >> 10, self.index_bits) ^ (free.0 as usize % 1024)]
    }

    /// Takes the next page, which in a full table is the oldest, and returns its first slot.
    fn next_page(&self, room: &mut Room) -> usize {
        let first = self.pages_used.fetch_add(1, Relaxed) % self.pages.len() * PAGE_SLOTS;
        *room = first + 1..first + PAGE_SLOTS;
        first
    }

    fn lock(&self, slot: usize) -> MutexGuard<'_, Entry> {
        let blank = || (0..PAGE_SLOTS).map(|_| Slot::default()).collect();
        let page = self.pages[slot / PAGE_SLOTS].get_or_init(blank);
        threads::lock(&page[slot % PAGE_SLOTS].0)
    }
}

impl Entry {
    fn replies(&self) -> Replies {
        let widen = |bounds: &[i16]| {
            let mut lanes = [UNBOUNDED; 32];
            lanes[..MAX_CELLS].copy_from_slice(bounds);
            Lanes::from(lanes)
        };
        Replies {
            at_least: widen(&self.at_least),
            at_most: widen(&self.at_most),
        }
    }
}

/// Spreads keys evenly over `bits` bits, by multiplying with 2³² over the golden ratio.
pub(super) fn hash(key: u32, bits: usize) -> usize {
    key.wrapping_mul(0x9e37_79b1) as usize >> (32 - bits)
}
