//! Sound inputs for a fuzzer to start from, and words for it to put in, with `|` between them.

pub const COMMAND_WORDS: &str = "take|drop|put|in|on|from|with|to|all|but|except|and|then|it|them|the|my|go|go to|n|up|\
    undo|redo|again|oops|save|restore|please|second|two|key|keys|lamp|chest|miller|ask|about|#chest|miller,|tell|three|\"|#2|x|lanturn|. |, ";
pub const SCRIPT_WORDS: &str = "if|then|else|and|or|not|let|for|in|say|fail|roll|run|move|to|give|remove|equip|unequip|goto|\
    leave|end|n|flag|name|bag|pet|ox|box|hall|yard|beasts|items|rooms|carried|here|player|nothing|equipped|turns|item|it|\
    top|luck|pay|twice|.at|.size|.open|[1]|[]|+=|/=|==|<|+|-|*|/|%|..|min|floor|has|count|draw|random|chance|length|slice|\
    add|filter|sort|sum|first|contents|adjacent|while|break|map|number|same|try|call|return|visits|{clear}|999999999999|{|}|{if flag}|{else}|{end}|{pre}|{for k in bag}|{{|the|plural";
pub const PACK_WORDS: &str = "[|]|[[|{|}|=|\"\"\"|'''|true|false|[]|{}|\"\"|1979-05-27|inf|0x10|if|once|say|do|text|name|at|to|key|\
    door|exits|was|each|needs|else|type|start|min|max|params|locals|choices|ask|words|instead|after|any|kinds|items|rooms|\
    scenes|tables|verbs|scripts|formulas|messages|directions|player|here|nothing|take|go|north|{item}|{other}|list of items|\
    person|topics|orders|before|copies|part_of|enterable|vehicle|maze|carry|secret|story|options|fallback|off";
pub const SAVE_WORDS: &str = "null|true|[]|{}|player|yard|cellar|chest|lantern|wheat|door|stall|naming|ordering|turning|at|open|\
    worn|price|gold|old_key|counter|undo|again|0|4294967295|18446744073709551615|\\u001b|\\ud800";
pub const TRANSCRIPT_WORDS: &str = "\n> |\n@|\n#|\n\\|\n!|transcript|seed|rolls|set|from|typed|saved|found|not-found|hint|saves|\
    new-seed|undo|restart|restore|quit|coins=x|null|\\u001b|1e308";

pub const SCRIPTS: [&str; 12] = [
    "n += 1; flag = not flag; name = \"a {n} b\"",
    "let k = random(1, 6) * 2 - n % 3\nif k > 2 and flag { say k } else if k == 0 { fail 'No.' } else { n /= k }",
    "for k in 1..n { bag += k }; bag = slice(sort(bag), 1, length(bag)); bag[1] = sum(bag)",
    "pet = draw(beasts, it.size > 0); give pet; equip pet; pet.size *= 2",
    "move ox to box; box.open = true; move box to yard; remove ox",
    "roll luck; run pay(twice(n)); goto top",
    "if chance(1, 2) { goto yard }; leave",
    "for thing in contents(here) { if has(thing) or thing.at == hall { say the(thing) } }",
    "n = if visited(yard) then min(n, 2) else round(abs(n) / 3); say filter(bag, it > 1)",
    "if contains(bag, n) or chosen(top.run) { end over }",
    "while n < 9 { n += 1; if n == 7 { break } }; bag = map(bag, it + visits(top))",
    "if same(name, 'Ann') { n = number('12') }; call aside",
];
pub const TEXTS: [&str; 6] = [
    "You have {n} {plural(n, 'coin', \"coins\")}, *{name}*.",
    "{if flag}Yes{else if n > 1}{The(ox)} and {a(box)}{else}No{end} {{braces}}",
    "{pre}{for k in 1..3}{for j in bag}{k * j} {end}\n{end}{end}",
    "{if flag then 'a {n}' else \"b\"} {bag[1]} {ox.size / n} {text.line}",
    "{carried} {here} {pet} {equipped.at} {twice(n)}",
    "**bold** * star *a* \\* {A(pet)}",
];

pub const OUTLINE_WORDS: &str = "\n* |\n+ |\n~ |\n  |\n    * |\n\t|[if flag] |[|]|~ again|~ call aside|~ return|~ goto top|\
    ~ end over|~ leave|~ # |~ let k = 1|~ n += 1|{n}|{if flag}|{end}|{clear}|\\";
pub const OUTLINES: [&str; 3] = [
    "Who goes there?\n* A friend.\n  Which?\n  * Ann.\n    ~ n += 1\n  * [if flag] Bo.\n* Nobody.\n  ~ flag = true\nPass.\n~ end over",
    "~ # A menu that comes back.\n* Ask {name}\n  ~ again\n+ Step aside\n  ~ call aside\n  Back again.\n  ~ again\n* Go\n~ goto hall",
    "One.\n\nTwo {if n > 1}*more*{end}.\n~ if visits(top) > 2 { end over }\n+ On\n  ~ call aside\n~ goto top",
];
pub const COMMANDS: [&str; 6] = [
    "take all but the iron key then go to yard",
    "put lamp and rye on bench",
    "ask miller about \"rye\"",
    "stand on bench. x gutter. get off. w. turn on switch. take two coins and the lantern",
    "walter, give me the lantern\ntell the boy to wait\nask walter about the pass",
    "take the second coin\ndrop all except it\nlook under bench\noops crossbow",
];

macro_rules! files {
    ($($path:literal),+ $(,)?) => { [$(include_str!(concat!("../../", $path))),+] };
}

/// The files of the fixture of format 1.
pub const MILL: [&str; 4] = files![
    "fixtures/v1/pack/pack.toml",
    "fixtures/v1/pack/scenes.toml",
    "fixtures/v1/pack/world.toml",
    "fixtures/v1/pack/messages.toml",
];
pub const MILL_SAVES: [&str; 4] = files![
    "fixtures/v1/saves/question.json",
    "fixtures/v1/saves/scene.json",
    "fixtures/v1/saves/ask.json",
    "fixtures/v1/saves/ending.json",
];
pub const MILL_TRANSCRIPTS: [&str; 2] =
    files!["fixtures/v1/pack/tests/outside.txt", "fixtures/v1/pack/tests/tour.txt"];
pub const MILL_WIN: &str = "@transcript 1\n@seed 1\n@rolls 1,1\n> north\n> talk to miller\n> buy the wheat\n\
    > buy the rye\n> order\n> 0\n> turn millstones\n";
pub const OBSERVATORY: &str = include_str!("../../fixtures/v1.1/pack.toml");
pub const PEOPLE: &str = include_str!("../../../templates/people/pack.toml");
pub const STORY: &str = include_str!("../../../templates/story/pack.toml");
pub const SMALL_PACKS: [&str; 3] =
    files!["packs/lighthouse.toml", "packs/last-ferry.toml", "packs/every-key.toml"];
