/// Commands, and a roll for each draw that they meet, the opening's included.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Route {
    pub(crate) commands: Vec<String>,
    pub(crate) rolls: Vec<u64>,
}

/// The commands with commas between, and the rolls if there are any. A long route loses its middle.
impl std::fmt::Display for Route {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        const ENDS: usize = 30;
        // An order has a comma of its own.
        let mark = if self.commands.iter().any(|it| it.contains(',')) { "; " } else { ", " };
        match &self.commands[..] {
            [] => write!(out, "start the game")?,
            all if all.len() <= 2 * ENDS || out.alternate() => write!(out, "{}", all.join(mark))?,
            all => write!(
                out,
                "{}{mark}… {} more …{mark}{}",
                all[..ENDS].join(mark),
                all.len() - 2 * ENDS,
                all[all.len() - ENDS..].join(mark)
            )?,
        }
        let rolls: Vec<_> = self.rolls.iter().map(u64::to_string).collect();
        if rolls.is_empty() { Ok(()) } else { write!(out, " (with --rolls {})", rolls.join(",")) }
    }
}
