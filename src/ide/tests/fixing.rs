use super::{OWN, with};

/// Each case is a file, the title of a fix for its first problem, and the file after that.
#[test]
fn a_fix_mends_its_problem() {
    for (before, title, wanted) in [
        ("[items.x]\nat = 'celar'", "Change to `cellar`", "[items.x]\nat = 'cellar'"),
        ("[items.x]\nfixd = true", "Change to `fixed`", "[items.x]\nfixed = true"),
        ("[items.x]\nafter.get = 'A'", "Change to `take`", "[items.x]\nafter.take = 'A'"),
        ("[items.oil-can]", "Change to `oil_can`", "[items.oil_can]"),
        ("[items x]", "Change to `items.x`", "[items.x]"),
        ("[endings.e]\noutcome = 'loose'", "Change to `lose`", "[endings.e]\noutcome = 'lose'"),
        (
            "[stats]\ns = { type = 'list of food' }",
            "Change to `foods`",
            "[stats]\ns = { type = 'list of foods' }",
        ),
        ("[formulas]\nf = 'gold = 1'", "Change to `==`", "[formulas]\nf = 'gold == 1'"),
        ("[formulas]\nf = '!has(lamp)'", "Change to `not`", "[formulas]\nf = 'not has(lamp)'"),
        ("[formulas]\nf = 'true&&true'", "Change to `and`", "[formulas]\nf = 'true and true'"),
        ("[text]\nt = '{if true}{endif}'", "Change to `end`", "[text]\nt = '{if true}{end}'"),
        ("[scripts]\ns = 'gve lamp'", "Change to `give`", "[scripts]\ns = 'give lamp'"),
        ("[items.x]\nfixed = 'true'", "Remove the quotes", "[items.x]\nfixed = true"),
        ("[items.x]\nname = old rope", "Put it in quotes", "[items.x]\nname = \"old rope\""),
        ("[items.x]\nname = “rope”", "Straighten the quotes", "[items.x]\nname = \"rope\""),
        ("[scripts]\ns = \"say “Hi”\"", "Straighten the quotes", "[scripts]\ns = \"say 'Hi'\""),
        (
            "[items.x]\r\nat = 'attic'",
            "Add the room `attic`",
            "[items.x]\r\nat = 'attic'\r\n\r\n[rooms.attic]\r\ntext = \"\"\r\n",
        ),
        ("[text]\nt = '{mood}'", "Add the stat `mood`", "[text]\nt = '{mood}'"),
        (
            "[scripts]\ns = 'end poor'\n",
            "Add the ending `poor`",
            "[scripts]\ns = 'end poor'\n\n[endings.poor]\noutcome = \"win\"\ntext = \"\"\n",
        ),
        (
            "[stats]\nidle = 1",
            "Allow `unused` in `idle`",
            "[stats]\nidle = { start = 1, allow = [\"unused\"] }",
        ),
    ] {
        let (analysis, _) = with(before);
        let problem =
            analysis.problems().into_iter().find(|it| it.place.file == OWN).expect(before);
        let fixes = analysis.fixes(&problem);
        let fix = fixes.iter().find(|fix| fix.title == title);
        let mended =
            analysis.edited(&fix.unwrap_or_else(|| panic!("{problem:?}: {fixes:?}")).edits);
        assert_eq!(mended.text(OWN), wanted);
        assert!(mended.pack().is_some(), "{wanted}: {:?}", mended.problems());
        assert!(mended.problems().iter().all(|it| it.message != problem.message), "{wanted}");
    }
}
