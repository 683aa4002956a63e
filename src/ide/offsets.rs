//! Maps offsets between a text as it was given and as the loader tidied it: without byte order
//! marks, with `\n` line ends, and with composed accents.

use unicode_normalization::UnicodeNormalization as _;

/// No real writing has more marks than this on one letter.
const LONGEST_CLUSTER: usize = 32;

const GIVEN: usize = 0;
const TIDY: usize = 1;

/// Pairs of offsets that mean the same, one after each difference. Between two, both texts advance
/// together.
pub(super) struct Offsets(Vec<[usize; 2]>);

impl Offsets {
    pub(super) fn new(given: &str, tidy: &str) -> Self {
        let (mut anchors, mut at) = (vec![[0, 0]], [0, 0]);
        loop {
            let pairs = given[at[GIVEN]..].bytes().zip(tidy[at[TIDY]..].bytes());
            let same = pairs.take_while(|(one, other)| one == other).count();
            let same = tidy[at[TIDY]..].floor_char_boundary(same);
            let (given, tidy) = (&given[at[GIVEN] + same..], &tidy[at[TIDY] + same..]);
            if given.is_empty() || tidy.is_empty() {
                return Self(anchors);
            }
            let lengths = difference(given, tidy);
            at = [GIVEN, TIDY].map(|side| at[side] + same + lengths[side]);
            anchors.push(at);
        }
    }

    pub(super) fn in_given(&self, offset: usize) -> usize {
        self.convert(offset, TIDY, GIVEN)
    }

    pub(super) fn in_tidy(&self, offset: usize) -> usize {
        self.convert(offset, GIVEN, TIDY)
    }

    fn convert(&self, offset: usize, from: usize, to: usize) -> usize {
        let next = self.0.partition_point(|anchor| anchor[from] <= offset);
        let anchor = self.0[next - 1];
        let limit = self.0.get(next).map_or(usize::MAX, |next| next[to]);
        anchor[to].saturating_add(offset - anchor[from]).min(limit)
    }
}

/// How much of each text is taken by the difference that they start with.
fn difference(given: &str, tidy: &str) -> [usize; 2] {
    if given.starts_with('\u{feff}') {
        return ['\u{feff}'.len_utf8(), 0];
    } else if given.starts_with('\r') && tidy.starts_with('\n') {
        return [1 + usize::from(given.starts_with("\r\n")), 1];
    }
    let ends = given.char_indices().map(|(at, letter)| at + letter.len_utf8());
    let composed = ends.take(LONGEST_CLUSTER).find_map(|end| {
        let cluster: String = given[..end].nfc().collect();
        tidy.starts_with(&cluster).then_some([end, cluster.len()])
    });
    let rest_of_line = |text: &str| text.find(['\r', '\n']).unwrap_or(text.len());
    let lengths = composed.unwrap_or([given, tidy].map(rest_of_line));
    if lengths == [0, 0] { [given.len(), tidy.len()] } else { lengths }
}
