//! The other engines. Each gives `None` if it is not installed.

use std::fmt::Write as _;

use crate::generated::{NAMES, prose, width};
use crate::measure::{Bench, Timing, find};

const QUIT: &str = "quit\ny\n";

pub fn adventure(bench: &Bench, runs: usize, commands: &str) -> Option<Timing> {
    Some(bench.time(runs, &find("advent")?, &[], &format!("n\n{commands}{QUIT}")))
}

/// The same grid as Tallow's, with Inform 6's standard library.
fn inform_grid(rooms: usize, items: usize) -> String {
    let (mut source, width) = (
        String::from(
            "Constant Story \"Grid\"; Constant Headline \"^A grid^\";\nInclude \"Parser\"; Include \"VerbLib\";\n",
        ),
        width(rooms),
    );
    for room in 0..rooms {
        let ways = [
            ("n", room.checked_sub(width)),
            ("s", Some(room + width)),
            ("w", (room % width > 0).then(|| room - 1)),
            ("e", ((room + 1) % width > 0).then_some(room + 1)),
        ];
        write!(source, "Object room{room} \"Room {room}\" with description \"{}\"", prose(room))
            .unwrap();
        for (way, to) in
            ways.into_iter().filter_map(|(way, to)| Some((way, to.filter(|&to| to < rooms)?)))
        {
            write!(source, ", {way}_to room{to}").unwrap();
        }
        source.push_str(" has light;\n");
    }
    for item in 0..items {
        let name = NAMES.get(item).map_or_else(|| format!("item{item}"), |name| (*name).to_owned());
        writeln!(
            source,
            "Object thing{item} \"{name}\" room{} with name '{name}', description \"{}\";",
            item * (rooms / items),
            prose(rooms + item)
        )
        .unwrap();
    }
    source + "[ Initialise; location = room0; ];\nInclude \"Grammar\";\n"
}

/// Debian's library lacks `infglk.h`, which a story this large needs: `INFORM_INCLUDE` names a
/// folder that has it.
pub fn inform_compile(bench: &Bench) -> Option<Timing> {
    bench.write("large.inf", &inform_grid(10_000, 1_000));
    let include = format!(
        "++include_path={}",
        std::env::var("INFORM_INCLUDE").unwrap_or_else(|_| ".".into())
    );
    let timing = bench.time(5, &find("inform6")?, &["-G", &include, "large.inf", "large.ulx"], "");
    bench.0.path().join("large.ulx").exists().then_some(timing)
}

pub fn frotz(bench: &Bench, commands: &str) -> Option<Timing> {
    bench.write("small.inf", &inform_grid(8, 6));
    bench.time(1, &find("inform6")?, &["-v5", "-~S", "small.inf", "small.z5"], "");
    let timing = bench.time(
        1,
        &find("dfrotz")?,
        &["-m", "-p", "-q", "small.z5"],
        &format!("{commands}{QUIT}"),
    );
    timing.output.contains("Taken.").then_some(timing)
}

/// Choices a second in random play, after a warm-up. It needs `inkjs` on `NODE_PATH`.
pub fn inkjs(bench: &Bench) -> Option<f64> {
    const PLAY: &str = "
        const { Compiler, Story } = require('inkjs/full');
        const story = new Story(new Compiler(require('fs').readFileSync(0, 'utf8')).Compile().ToJson());
        function rate(games) {
          let choices = 0;
          const start = performance.now();
          while (games--) {
            story.ResetState();
            story.state.storySeed = Math.floor(Math.random() * 1e9);
            for (story.ContinueMaximally(); story.currentChoices.length; story.ContinueMaximally(), choices++)
              story.ChooseChoiceIndex(Math.floor(Math.random() * story.currentChoices.length));
          }
          return 1000 * choices / (performance.now() - start);
        }
        rate(1000);
        console.log(rate(3000));";
    bench
        .time(1, &find("node")?, &["-e", PLAY], include_str!("camping.ink"))
        .output
        .trim()
        .parse()
        .ok()
}

/// It needs `stormpy` in the `python3` on the path.
pub fn storm(bench: &Bench) -> Option<Timing> {
    const SOLVE: &str = "import stormpy as s; p = s.parse_prism_program('camping.prism'); \
        g = s.parse_properties('Pmax=? [F \"won\"]', p); m = s.build_model(p, g); \
        print(s.model_checking(m, g[0], only_initial_states=True)[m.initial_states[0]])";
    bench.write("camping.prism", include_str!("camping.prism"));
    Some(bench.time(1, &find("python3")?, &["-c", SOLVE], ""))
        .filter(|timing| timing.output.contains("0.9336"))
}
