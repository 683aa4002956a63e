//! The figures of `tallow simulate`, for people and as JSON.

use std::fmt::Write as _;

use serde_json::json;

use super::phrases::{counted, fault_diagnostic, grouped};
use super::{Look, diagnostics};
use crate::pack::Pack;
use crate::simulate::{Obstacle, Player, Replay, Tally};
use crate::solver::{Limit, Policy, Route};
use crate::words::markup::printable;

/// Some games to play.
#[derive(Clone, Copy)]
pub(crate) struct Games<'g> {
    pub(crate) pack: &'g Pack,
    pub(crate) policy: Option<&'g Policy>,
    pub(crate) seed: u64,
    pub(crate) count: u64,
    /// Whether to count each point, and follow the stats through the games.
    pub(crate) detailed: bool,
}

impl Games<'_> {
    pub(crate) fn player(&self) -> Player<'_> {
        Player::new(self.pack, self.policy, self.seed, self.detailed)
    }
}

type Object = serde_json::Map<String, serde_json::Value>;

/// `limit` is what stopped the games early, if anything did.
pub(crate) fn figures(games: &Games<'_>, tally: &Tally, limit: Option<Limit>) -> serde_json::Value {
    let pack = games.pack;
    let endings = || {
        pack.endings.iter().map(|ending| ending.key.id.clone()).zip(tally.endings.iter().copied())
    };
    let wins = tally.wins(pack);
    let stat = |&(position, spread): &(usize, crate::simulate::Spread)| {
        let [min, mean, max] =
            [spread.min, spread.mean(), spread.max].map(crate::value::Number::to_f64);
        (pack.stats[position].key.id.clone(), json!({ "min": min, "mean": mean, "max": max }))
    };
    let fault = |&(fault, count, game): &(crate::game::Fault, u64, u64)| {
        let (diagnostic, at) = (fault.diagnostic(), pack.sources.locate(fault.span));
        json!({
            "code": diagnostic.code.name(), "message": diagnostic.message, "file": at.file, "line": at.line, "column": at.column,
            "count": count, "replay": games.player().replay(game, Some(fault)),
        })
    };
    let obstacle = |(obstacle, count): (&Obstacle, &u64)| {
        let at = pack.sources.locate(obstacle.span);
        json!({ "message": obstacle.reason(pack), "file": at.file, "line": at.line, "column": at.column, "count": count })
    };

    json!({
        "games": tally.games,
        "wins": wins,
        "unfinished": tally.unfinished,
        "steps": tally.steps,
        "endings": endings().map(|(id, (count, _))| (id, count.into())).collect::<Object>(),
        "seed": games.seed,
        "policy": if games.policy.is_some() { "best" } else { "random" },
        "win_rate": tally.has_rates().then(|| wins as f64 / tally.games.max(1) as f64),
        "win_rate_interval": tally.has_rates().then(|| tally.interval(wins)),
        "win_probability": games.policy.map(Policy::odds_at_start),
        "win_probability_is_upper_bound": games.policy.is_some() && pack.has_secrets(),
        "length": { "min": tally.length_at(0.0), "median": tally.length_at(0.5), "mean": tally.steps as f64 / tally.games.max(1) as f64, "max": tally.length_at(1.0) },
        "stats": tally.finals.iter().filter(|_| tally.games > 0).map(stat).collect::<Object>(),
        "replays": endings().filter_map(|(id, (_, first))| Some((id, json!(games.player().replay(first?, None))))).collect::<Object>(),
        "faults": tally.faults.iter().map(fault).collect::<Vec<_>>(),
        "unplayed": tally.unplayed(),
        "unplayed_at": tally.obstacles.iter().map(obstacle).collect::<Vec<_>>(),
        "limit": limit,
    })
}

fn how_to(Replay { seed, commands, .. }: Replay) -> String {
    format!("--seed {seed}: {}", Route { commands, rolls: Vec::new() })
}

/// For each thing that kept games from being played, where it is and how many it stopped.
pub(crate) fn obstacles(pack: &Pack, tally: &Tally) -> Vec<String> {
    let line = |(obstacle, &count): (&Obstacle, &u64)| {
        let (at, games) =
            (pack.sources.locate(obstacle.span), counted(count as usize, "game", "games"));
        printable(&format!("{at}: {} ({games})", obstacle.reason(pack))).to_string()
    };
    tally.obstacles.iter().map(line).collect()
}

fn win_rate(pack: &Pack, tally: &Tally) -> Vec<String> {
    if !tally.has_rates() {
        let unplayed = grouped(tally.unplayed());
        let first = format!("unknown: {unplayed} of the games could not be played");
        return [vec![first], obstacles(pack, tally)].concat();
    }
    let wins = tally.wins(pack);
    let [low, high] = tally.interval(wins).map(|share| 100.0 * share);
    let percent = 100.0 * wins as f64 / tally.games.max(1) as f64;
    vec![format!("{percent:.2}% (95% interval: {low:.2}% to {high:.2}%)")]
}

pub(crate) fn describe(
    games: &Games<'_>,
    tally: &Tally,
    limit: Option<Limit>,
    seconds: f64,
    look: Look,
) -> String {
    let (pack, mut out) = (games.pack, String::new());
    let percent = |count: u64| 100.0 * count as f64 / tally.games.max(1) as f64;
    let style = if games.policy.is_some() { "best" } else { "random" };
    let stopped = match limit {
        Some(Limit::Time) => ", out of time (--timeout)",
        Some(_) => ", interrupted",
        None => "",
    };
    let _ = writeln!(
        out,
        "{}: {} of {style} play, seed {}{stopped}\n",
        pack.header.title,
        counted(tally.games as usize, "game", "games"),
        games.seed
    );
    if tally.games == 0 {
        return out + "No game was played to its end.\n";
    }
    let _ = writeln!(out, "Won          {}", win_rate(pack, tally).join("\n             "));
    if let Some(policy) = games.policy {
        let _ = writeln!(out, "Exact odds   {:.2}%", 100.0 * policy.odds_at_start());
        if pack.has_secrets() {
            out.push_str("             Both are an upper bound, as best play sees the secrets that a player cannot\n");
        }
    }
    let [least, median, most] = [0.0, 0.5, 1.0].map(|share| tally.length_at(share));
    let _ = writeln!(
        out,
        "Length       {least} to {most} actions, median {median}, mean {:.1}",
        tally.steps as f64 / tally.games.max(1) as f64
    );

    let names =
        pack.endings.iter().map(|ending| format!("{} ({})", ending.key.id, ending.outcome.name()));
    let rows: Vec<_> = names
        .zip(tally.endings.iter().map(|&(count, _)| count))
        .chain([("unfinished".into(), tally.unfinished)])
        .chain((!tally.has_rates()).then(|| ("unplayed".into(), tally.unplayed())))
        .collect();
    let stats = || {
        tally
            .finals
            .iter()
            .map(|&(position, spread)| (&pack.stats[position].key.id, spread))
            .filter(|(_, spread)| spread.count > 0)
    };
    let width = rows
        .iter()
        .map(|(name, _)| name)
        .chain(stats().map(|(id, _)| id))
        .map(|name| name.chars().count())
        .max()
        .unwrap_or(0);
    out.push_str("\nEndings\n");
    for (name, count) in &rows {
        let share = tally.has_rates().then(|| format!(" {:>7.2}%", percent(*count)));
        let _ =
            writeln!(out, "  {name:<width$} {:>11}{}", grouped(*count), share.unwrap_or_default());
    }
    out.push_str(if stats().next().is_some() { "\nFinal stats\n" } else { "" });
    for (id, spread) in stats() {
        let _ = writeln!(
            out,
            "  {id:<width$} mean {}, from {} to {}",
            spread.mean(),
            spread.min,
            spread.max
        );
    }
    let mut firsts = pack
        .endings
        .iter()
        .zip(tally.endings.iter())
        .filter_map(|(ending, (_, first))| Some((ending, (*first)?)))
        .peekable();
    out.push_str(if firsts.peek().is_some() {
        "\nTo see an ending, run `tallow play` with its seed and type its commands\n"
    } else {
        ""
    });
    for (ending, game) in firsts {
        let _ = writeln!(
            out,
            "  {}, {}",
            ending.key.id,
            printable(&how_to(games.player().replay(game, None)))
        );
    }
    let fault = |&(fault, count, game): &(crate::game::Fault, u64, u64)| {
        let replay = how_to(games.player().replay(game, Some(fault)));
        fault_diagnostic(
            &fault,
            &format!("met {} times. To see it, play with {replay}", grouped(count)),
        )
    };
    if !tally.faults.is_empty() {
        let faults: Vec<_> = tally.faults.iter().take(20).map(fault).collect();
        let _ = write!(out, "\n{}", diagnostics::human(&pack.sources, &faults, look));
    }
    let _ = writeln!(out, "\n{} steps in {seconds:.2} s.", grouped(tally.steps));
    out
}
