use caseless::Caseless;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// The id that a title stands for: `Café Noir` is `cafe-noir`. Saves are filed under it, so it
/// must never change, and it shares no code with the folding of typed words, which may.
pub(crate) fn slug(title: &str) -> String {
    let is_joiner = |c| matches!(c, '\'' | '’' | '‘' | 'ʼ' | '`' | '´' | '-' | '‐' | '‑');
    let is_unspaced =
        |c| matches!(c, '\u{e00}'..='\u{eff}' | '\u{3041}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}');
    let (mut words, mut after_unspaced) = (vec![String::new()], false);
    for c in title.chars() {
        let in_word = c.is_alphanumeric() || is_joiner(c) || is_combining_mark(c);
        if !is_combining_mark(c) {
            words.extend((!in_word || after_unspaced || is_unspaced(c)).then(String::new));
            after_unspaced = is_unspaced(c);
        }
        words.last_mut().into_iter().for_each(|word| word.extend(in_word.then_some(c)));
    }
    let unstruck = |letter| match letter {
        'ø' => 'o',
        'ł' => 'l',
        'đ' => 'd',
        'ı' => 'i',
        other => other,
    };
    let plain = |word: &String| -> String {
        let letters = word.nfkd().default_case_fold().nfkd();
        letters
            .filter(|&c| !matches!(c, '\u{300}'..='\u{36f}') && !is_joiner(c))
            .map(unstruck)
            .collect()
    };
    words.iter().map(plain).filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-")
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_title_gives_the_id_that_it_gave_in_the_first_release() {
        let titles = ["Café Noir!", "L'Œuf d´Or", "Hi-C: 2", "金の鍵", "Ti\u{ad}de"];
        assert_eq!(
            titles.map(super::slug),
            ["cafe-noir", "lœuf-d or", "hic-2", "金-の-鍵", "ti-de"]
        );
    }
}
