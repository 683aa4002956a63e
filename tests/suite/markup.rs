//! Stars, braces and numbers in a pack's text.

use crate::findings::{assert_found, hall};
use crate::player::Player;

fn said(rule: &str) -> String {
    Player::of(&hall(&format!("instead.wait{rule}\n"))).reply("wait").to_owned()
}

#[test]
fn a_backslash_makes_a_star_only_a_star() {
    let texts = [
        (r"A note says \*urgent\* and *so*.", "A note says *urgent* and so."),
        (r"*one \* two* \*{gold}\*", "one * two *0*"),
        (r"{if gold == 0}\*a\*{end} \\* a\b", r"*a* \* a\b"),
        (r"{pre}\*/{end}", r"\*/"),
        (
            "Dial *69 or *70. 2 * 3, **twice**, f***ing.",
            "Dial *69 or *70. 2 * 3, **twice**, f***ing.",
        ),
    ];
    for (written, shown) in texts {
        assert_eq!(said(&format!(" = '{written}'")), shown);
    }
    assert_eq!(said(r#".do = 'say "\*urgent\*"'"#), "*urgent*");
}

#[test]
fn a_plural_agrees_with_the_number_as_it_is_shown() {
    let text = "{for n in [0.994, 0.995, 0.999, 1, 1.004, 1.005, 0, -1, 9000000000000]}{n} {plural(n, 'coin', 'coins')}, {end}";
    assert_eq!(
        said(&format!(" = \"{text}\"")),
        "0.99 coins, 1 coin, 1 coin, 1 coin, 1 coin, 1.01 coins, 0 coins, -1 coins, 9000000000000 coins,"
    );
}

#[test]
fn braces_that_are_not_filled_in_are_warned_of() {
    let packs = ["aliases = ['{gold} room']\n", "[items.torch]\nat = 'hall'\narticle = '{gold}'\n"];
    let expected = r"
literal-braces at «{gold} room»: this is shown as it is written, with its braces
  `{…}` is not filled in here. Put what changes in a `text`, or in an item's `name`
literal-braces at «{gold}»: this is shown as it is written, with its braces
  `{…}` is not filled in here. Put what changes in a `text`, or in an item's `name`
";
    assert_found(packs.map(hall), expected);
}
