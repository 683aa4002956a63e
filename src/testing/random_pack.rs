//! Small random packs that use every feature which a reduction depends on.

use std::fmt::Write as _;

use crate::game::{Dice as _, SeededDice};

struct Writer {
    dice: SeededDice,
    rooms: usize,
    /// The portable items.
    items: usize,
    scenes: usize,
    has_chance: bool,
    /// Whether `miles` is added to, which only scenes that never go back may do.
    counts_miles: bool,
}

impl Writer {
    fn below(&mut self, count: usize) -> usize {
        self.dice.uniform(count as u64).unwrap() as usize - 1
    }

    fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    fn pick<'a>(&mut self, options: &[&'a str]) -> &'a str {
        options[self.below(options.len())]
    }

    fn item(&mut self) -> String {
        format!("i{}", self.below(self.items))
    }

    fn room(&mut self) -> String {
        format!("r{}", self.below(self.rooms))
    }

    fn condition(&mut self) -> String {
        let simple = match self.below(if self.rooms > 0 { 16 } else { 11 }) {
            4 | 5 => format!("n {} {}", self.pick(&["==", ">", "<", ">="]), self.below(3)),
            6 => format!("count(things) {} {}", self.pick(&["==", ">="]), self.below(3)),
            7 if self.one_in(3) => "equipped.power > 0".into(),
            7 => format!("{}.power > 1", self.item()),
            8 if self.one_in(3) => {
                self.pick(&["contains(bag, 1)", "6 / n > 2", "word == 'b'"]).into()
            }
            8..=10 if self.counts_miles => {
                format!("miles {} {}", self.pick(&[">=", "<", "==", ">"]), self.below(8))
            }
            3 | 8..=10 => "flag".into(),
            11 => format!("here == {}", self.room()),
            12 => format!("visited({})", self.room()),
            13 if self.one_in(3) => {
                format!("{}.at == {}", self.item(), self.pick(&["box", "r1", "here"]))
            }
            13 => self.pick(&["box.open", "i0.worn"]).into(),
            _ => format!("has({})", self.item()),
        };
        match self.below(6) {
            0 => format!("not {simple}"),
            1 => format!("{simple} {} {}", self.pick(&["and", "or"]), self.condition()),
            _ => simple,
        }
    }

    fn statement(&mut self) -> String {
        match self.below(if self.rooms > 0 { 17 } else { 14 }) {
            0 => format!("flag = {}", self.pick(&["true", "false", "not flag"])),
            1 | 2 => format!("n {} {}", self.pick(&["+=", "-=", "="]), 1 + self.below(2)),
            3 => format!("give {}", self.item()),
            4 => format!("remove {}", self.item()),
            5 | 6 => format!("if {} {{ {} }}", self.condition(), self.statement()),
            7 if self.has_chance => format!(
                "if chance(1, 3) {{ {} }} else {{ {} }}",
                self.statement(),
                self.statement()
            ),
            8 if self.has_chance => {
                self.pick(&["roll luck", "n = random(0, 2)", "give draw(things)"]).into()
            }
            9 => format!(
                "if {} {{ {} }}",
                self.condition(),
                self.pick(&["end won", "end lost", "end odd", "fail"])
            ),
            10 if self.one_in(2) => self
                .pick(&[
                    "bag = [n]",
                    "word = 'b'",
                    "i0.power += 1",
                    "say '{6 / n}'",
                    "equip i0",
                    "run swap",
                ])
                .into(),
            11 => "spare = n".into(),
            12 if self.counts_miles => format!("miles += {}", self.pick(&["1", "2.5", "n", "-1"])),
            14 => format!("move {} to {}", self.item(), self.pick(&["r0", "r1", "here", "box"])),
            15 => format!("{}.light = {}", self.item(), self.pick(&["true", "false"])),
            16 if self.one_in(2) => {
                format!("if {} {{ goto {} }}", self.condition(), self.pick(&["r0", "r1", "s0"]))
            }
            16 if self.one_in(4) => "try go(north)".into(),
            16 => format!("try {}({})", self.pick(&["take", "drop", "wear", "push"]), self.item()),
            _ => "say 'Oh.'".into(),
        }
    }

    fn rule(&mut self) -> String {
        let condition =
            if self.one_in(2) { format!("if = \"{}\", ", self.condition()) } else { String::new() };
        format!("{{ {condition}once = {}, do = \"{}\" }}", self.one_in(4), self.statement())
    }

    fn reaction(&mut self, out: &mut String, odds: usize) {
        if self.one_in(odds) {
            let verbs = [
                "take", "take", "drop", "put", "examine", "push", "use", "wear", "take_off",
                "open", "wait", "go", "any", "read", "equip",
            ];
            writeln!(
                out,
                "{}.{} = {}",
                self.pick(&["instead", "after", "instead", "after", "before"]),
                self.pick(&verbs),
                self.rule()
            )
            .unwrap();
        }
    }

    fn things(&mut self, out: &mut String) {
        for item in 0..self.items {
            let at = if self.rooms == 0 || self.one_in(4) {
                self.pick(&["player", "nothing", "box"]).into()
            } else {
                self.room()
            };
            writeln!(out, "[things.i{item}]\nat = \"{at}\"\npower = {}", self.below(3)).unwrap();
            writeln!(out, "light = {}\nwearable = {}", self.one_in(3), item == 0 && self.one_in(3))
                .unwrap();
            self.reaction(out, 4);
        }
        let at = if self.rooms > 0 { self.room() } else { "nothing".into() };
        let lid = self.pick(&["", "open = false", "open = true", "key = \"i0\""]);
        writeln!(
            out,
            "[items.box]\nat = \"{at}\"\ncontainer = true\nfixed = {}\n{lid}",
            !self.one_in(8)
        )
        .unwrap();
        if self.one_in(4) {
            let keys = [
                "transparent = true",
                "capacity = 1",
                "in_dark = true",
                "enterable = true",
                "enterable = true\ntransparent = true",
                "vehicle = true",
                "on = false\nlight = true",
                "initial = \"{6 / n}\"",
            ];
            writeln!(out, "{}", self.pick(&keys)).unwrap();
        }
        self.reaction(out, 3);
        if self.one_in(8) {
            let whole = self.pick(&["box", "i0"]);
            writeln!(out, "[items.knob]\npart_of = \"{whole}\"\nlight = {}", self.one_in(2))
                .unwrap();
        }
    }

    fn rooms(&mut self, out: &mut String) {
        for room in 0..self.rooms {
            writeln!(out, "[rooms.r{room}]\ndark = {}", room > 0 && self.one_in(4)).unwrap();
            if room + 1 < self.rooms {
                let way = match self.below(9) {
                    0 => "one_way = true".into(),
                    1 | 2 => format!("key = \"{}\"", self.item()),
                    3 => format!("needs = \"{}\"", self.condition()),
                    4 => format!("do = \"{}\"", self.statement()),
                    5 if room == 0 => "door = \"gate\"".into(),
                    _ => "one_way = false".into(),
                };
                writeln!(out, "exits.north = {{ to = \"r{}\", {way} }}", room + 1).unwrap();
            }
            if self.one_in(6) {
                writeln!(out, "enter = {}", self.rule()).unwrap();
            }
            self.reaction(out, 8);
        }
        if self.rooms > 0 {
            writeln!(out, "[items.gate]\n{}", self.pick(&["open = false", "key = \"i0\""]))
                .unwrap();
        }
        if self.rooms > 0 && self.one_in(8) {
            writeln!(out, "[each_turn]\ntick = {}", self.rule()).unwrap();
        }
    }

    fn scenes(&mut self, out: &mut String) {
        for scene in 0..self.scenes {
            let last = if self.rooms > 0 {
                "leave".into()
            } else {
                format!("if {} {{ end won }} else {{ end lost }}", self.condition())
            };
            let onwards =
                if scene + 1 < self.scenes { format!("goto s{}", scene + 1) } else { last };
            let entry = match (self.counts_miles, scene % 2) {
                (true, 0) if !self.one_in(5) => "miles += today; today = 0".into(),
                (true, _) if self.one_in(2) => "today = n + 1".into(),
                _ => self.statement(),
            };
            writeln!(
                out,
                "[scenes.s{scene}]\nlocals = {{ was = \"n\" }}\ndo = \"{entry}\"\nverbs = [{}]",
                self.pick(&["", "", "\"equip\"", "\"drop\", \"wait\""])
            )
            .unwrap();
            if self.one_in(6) {
                let answer = self.pick(&[
                    "type = \"number\", max = 2, do = \"n = answer",
                    "type = \"text\", do = \"flag = answer == 'a'",
                ]);
                writeln!(out, "ask = {{ {answer}; {onwards}\" }}").unwrap();
            }
            writeln!(
                out,
                "[scenes.s{scene}.choices]\non = {{ do = \"{}; {onwards}\" }}",
                self.statement()
            )
            .unwrap();
            writeln!(
                out,
                "maybe = {{ if = \"{}\", do = \"{}; n = was; {onwards}\" }}",
                self.condition(),
                self.statement()
            )
            .unwrap();
            let counts_miles = std::mem::take(&mut self.counts_miles);
            writeln!(out, "stay = {}", self.rule()).unwrap();
            if self.one_in(5) {
                writeln!(out, "toss = {{ each = \"carried\", once = {}, do = \"remove item; n += item.power\" }}", self.one_in(2)).unwrap();
            }
            self.counts_miles = counts_miles;
        }
    }
}

pub(crate) fn random_pack(seed: u64) -> String {
    let mut writer = Writer {
        dice: SeededDice::new(seed, &[]),
        rooms: 0,
        items: 2,
        scenes: 1,
        has_chance: false,
        counts_miles: false,
    };
    writer.has_chance = writer.one_in(2);
    if writer.one_in(3) {
        writer.scenes = 2 + writer.below(3);
    } else {
        writer.rooms = 2 + writer.below(2);
    }
    let mut out = format!(
        "[pack]\nformat = 1\ntitle = \"Random\"\nstart = \"{}\"\n{}\n\
         [stats]\nflag = false\nn = {{ start = 1, min = 0, max = 2 }}\nspare = 0\nmiles = 0\ntoday = 0\nbag = []\nword = \"a\"\n\
         [kinds]\nitems = {{ power = {{ start = 0, max = 2 }} }}\nthings = {{}}\n\
         [scripts]\nswap = \"n = 2 - n\"\n\
         [tables.luck]\ngood = {{ weight = 2, do = \"n += 1\" }}\nbad = {{ weight = \"n\", do = \"flag = true\" }}\nend = {{ if = \"flag\", do = \"end lost\" }}\n",
        if writer.rooms > 0 { "r0" } else { "s0" },
        if writer.one_in(8) { "carry = 1" } else { "" }
    );
    writer.things(&mut out);
    writer.rooms(&mut out);
    writer.counts_miles = writer.rooms == 0;
    writer.scenes(&mut out);
    let goal = if writer.rooms > 0 {
        format!("here == r{} and {}", writer.rooms - 1, writer.condition())
    } else {
        "false".into()
    };
    let loss = if writer.one_in(4) {
        format!("{} and n == 0", writer.condition())
    } else {
        "false".into()
    };
    writeln!(out, "[endings]\nwon = {{ outcome = \"win\", when = \"{goal}\" }}\nlost = {{ outcome = \"lose\", when = \"{loss}\" }}\nodd = {{ outcome = \"neutral\" }}").unwrap();
    out
}
