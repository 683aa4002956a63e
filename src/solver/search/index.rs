/// A hash table of numbers, with linear probing. The caller keeps whatever they stand for.
///
/// A search spends much of its time waiting for memory. Here a look-up reads one place, which is
/// known from the hash alone, so many can be fetched at once.
#[derive(Debug)]
pub(crate) struct Index {
    /// A power of two of them, each a hash and a number.
    places: Vec<(u32, u32)>,
    len: usize,
}

const VACANT: u32 = u32::MAX;

impl Default for Index {
    fn default() -> Self {
        Self { places: vec![(0, VACANT); 16], len: 0 }
    }
}

impl Index {
    /// One folded multiplication for each word. A general hasher takes bytes, and is slower.
    #[inline]
    pub(crate) fn hash(words: impl IntoIterator<Item = u64>) -> u32 {
        let mixed = words.into_iter().fold(0x243f_6a88_85a3_08d3, |hash, word| {
            let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
            (product >> 64) as u64 ^ product as u64
        });
        (mixed.wrapping_mul(0xd6e8_feb8_6659_fd93) >> 32) as u32
    }

    /// The high bits decide, so that growing the table goes through memory in order.
    #[inline]
    fn home(&self, hash: u32) -> usize {
        ((u64::from(hash) * self.places.len() as u64) >> 32) as usize
    }

    /// The number in the first place that a look-up would try.
    #[inline]
    pub(super) fn peek(&self, hash: u32) -> u32 {
        self.places[self.home(hash)].1
    }

    #[inline]
    pub(crate) fn find(&self, hash: u32, is_wanted: impl Fn(u32) -> bool) -> Option<u32> {
        let mut place = self.home(hash);
        loop {
            match self.places[place] {
                (_, VACANT) => return None,
                (own, number) if own == hash && is_wanted(number) => return Some(number),
                _ => place = (place + 1) & (self.places.len() - 1),
            }
        }
    }

    /// Adds a number that is not there yet.
    #[inline]
    pub(crate) fn insert(&mut self, hash: u32, number: u32) {
        self.len += 1;
        if 4 * self.len > 3 * self.places.len() {
            self.grow();
        }
        self.put(hash, number);
    }

    #[cold]
    fn grow(&mut self) {
        let larger = vec![(0, VACANT); 2 * self.places.len()];
        let old = std::mem::replace(&mut self.places, larger);
        for (hash, number) in old.into_iter().filter(|&(_, number)| number != VACANT) {
            self.put(hash, number);
        }
    }

    #[inline]
    fn put(&mut self, hash: u32, number: u32) {
        let mut place = self.home(hash);
        while self.places[place].1 != VACANT {
            place = (place + 1) & (self.places.len() - 1);
        }
        self.places[place] = (hash, number);
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.places[..])
    }
}
