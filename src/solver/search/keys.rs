use super::Index;

/// Every key so far, end to end, numbered in the order in which they came.
#[derive(Debug, Default)]
pub(super) struct Keys {
    words: Vec<u64>,
    len: u32,
    index: Index,
}

impl Keys {
    #[inline]
    pub(super) fn hash(key: &[u64]) -> u32 {
        Index::hash(key.iter().copied())
    }

    #[inline]
    pub(super) fn get(&self, number: u32, words: usize) -> &[u64] {
        &self.words[number as usize * words..][..words]
    }

    #[inline]
    pub(super) fn find(&self, key: &[u64]) -> Option<u32> {
        self.find_hashed(key, Self::hash(key))
    }

    #[inline]
    fn find_hashed(&self, key: &[u64], hash: u32) -> Option<u32> {
        // Keys are too short for a call to `memcmp` to pay.
        self.index.find(hash, |it| self.get(it, key.len()).iter().zip(key).all(|(a, b)| a == b))
    }

    #[inline]
    pub(super) fn intern(&mut self, key: &[u64]) -> u32 {
        self.intern_hashed(key, Self::hash(key))
    }

    #[inline]
    pub(super) fn intern_hashed(&mut self, key: &[u64], hash: u32) -> u32 {
        self.find_hashed(key, hash).unwrap_or_else(|| {
            self.words.extend_from_slice(key);
            self.index.insert(hash, self.len);
            self.len += 1;
            self.len - 1
        })
    }

    /// Brings into the cache what looking up these hashes will read. No read here waits for
    /// another, so the processor overlaps them.
    pub(super) fn prefetch(&self, hashes: &[u32], words: usize) {
        let numbers = || hashes.iter().map(|&hash| self.index.peek(hash) as usize);
        std::hint::black_box(numbers().fold(0, |all, number| all ^ number));
        let last = self.len.saturating_sub(1) as usize;
        let keys = numbers().filter_map(|number| self.words.get(number.min(last) * words));
        std::hint::black_box(keys.fold(0, |all, word| all ^ word));
    }

    /// Gives a key a further number, by which it cannot be found.
    pub(super) fn copy(&mut self, number: u32, words: usize) {
        self.words.extend_from_within(number as usize * words..(number as usize + 1) * words);
        self.len += 1;
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.words[..]) + self.index.bytes()
    }
}
