//! When a scene's timer runs out. The library has no clock of its own, so a screen passes `now`:
//! the time since any fixed moment.

use std::time::Duration;

use super::{Keys, Reply, Session};
use crate::value::{SceneId, Slot, Value};

#[derive(Debug, Default)]
pub(crate) struct Clock {
    started: Duration,
    /// As of the latest reply.
    running: Option<RunningTimer>,
    /// Whether the next reply is to the choice that the clock took.
    has_struck: bool,
    /// Whether the latest reply was to the player.
    follows_player: bool,
}

impl Clock {
    /// Gives the player the timer's whole time, as at the start of a game or after a pause.
    pub(crate) fn restart(&mut self, session: &mut Session, now: Duration) {
        *self = Self { started: now, running: RunningTimer::of(session), ..Self::default() };
    }

    /// Takes note of the reply to a line that was sent at `now`.
    pub(crate) fn follow(&mut self, session: &mut Session, reply: &Reply, now: Duration) {
        let before = std::mem::replace(&mut self.running, RunningTimer::of(session));
        self.follows_player = !std::mem::take(&mut self.has_struck);
        let runs_on = before.is_some_and(|it| it.runs_on(session, reply, self.follows_player));
        if !runs_on {
            self.started = now;
        }
    }

    /// The time that the player has left, if a timer is running.
    pub(crate) fn left(&self, keys: &Keys, now: Duration) -> Option<Duration> {
        keys.timer.map(|(time, _)| time.saturating_sub(now.saturating_sub(self.started)))
    }

    /// Whether to [`strike`](Self::strike) before reading another key. While the clock is overdue
    /// it takes turns with the keys, so that neither can shut the other out.
    pub(crate) fn comes_first(&self, keys: &Keys, now: Duration) -> bool {
        self.follows_player && self.left(keys, now) == Some(Duration::ZERO)
    }

    /// If time is up, the entry of `keys` to play. The timer starts again even if that is refused.
    pub(crate) fn strike(&mut self, keys: &Keys, now: Duration) -> Option<usize> {
        let (time, entry) = keys.timer?;
        let late = now.checked_sub(self.started.saturating_add(time))?;
        // Counting from when it was due keeps the beat. A longer delay is not made up for.
        self.started = if late < time / 2 { self.started + time } else { now };
        self.has_struck = true;
        Some(entry)
    }
}

/// The scene whose timer is running, and the turns taken so far.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RunningTimer {
    scene: SceneId,
    turns: Value,
}

impl RunningTimer {
    pub(crate) fn of(session: &mut Session) -> Option<Self> {
        Keys::of(session)?.timer?;
        Some(Self { scene: session.state.scene()?, turns: session.state.get(Slot::TURNS) })
    }

    /// Whether it runs on after a reply, and does not start again.
    pub(crate) fn runs_on(self, session: &mut Session, reply: &Reply, is_to_player: bool) -> bool {
        let Some(now) = Self::of(session).filter(|now| now.scene == self.scene && !reply.rewound)
        else {
            return false;
        };
        let is_steady = session.pack.scenes[now.scene].timer.as_ref().is_some_and(|it| it.steady);
        !is_to_player
            || !reply.took_timed_choice
                && (now.turns == self.turns || is_steady && now.turns > self.turns)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::play::MemoryHost;

    const WELL: &str = r#"
        pack = { format = 1, title = "Well", start = "well" }
        stats = { x = 0, y = 0 }
        [scenes.well]
        timer = { seconds = 1, choice = "fall", MORE }
        choices.fidget = { free = true, do = "x += 1" }
        choices.slide.do = "x += 1"
        choices.reenter.do = "goto well"
        choices.stick.needs = "x < 0"
        choices.fall.do = "y += 1"
        choices.rest.do = "goto ledge"
        [scenes.ledge]
        timer = { seconds = 1, choice = "jump" }
        choices.jump.do = "goto well"
    "#;

    /// The milliseconds at which the clock strikes in three seconds, for a screen that looks every 30.
    fn strikes(more: &str, typed: &[(u64, &str)]) -> Vec<u64> {
        let files = vec![("game.toml".into(), WELL.replace("MORE", more).into_bytes())];
        let mut session =
            Session::new(Arc::new(crate::load::load(files, &[]).ok().unwrap()), 0, &[]);
        session.begin().unwrap();
        let (mut clock, mut struck) = (Clock::default(), Vec::new());
        clock.restart(&mut session, Duration::ZERO);
        for time in (0..=3000).step_by(30) {
            let (now, keys) = (Duration::from_millis(time), Keys::of(&mut session));
            let mut line = typed.iter().find(|(at, _)| *at == time).map(|(_, it)| (*it).to_owned());
            if let Some(keys) = keys.filter(|_| line.is_none())
                && let Some(entry) = clock.strike(&keys, now)
            {
                struck.push(time);
                line = Some(keys.line(entry, &mut session));
            }
            if let Some(line) = line {
                let reply = session.send(&line, &mut MemoryHost::default());
                clock.follow(&mut session, &reply, now);
            }
        }
        struck
    }

    const ON_THE_BEAT: [u64; 3] = [1020, 2010, 3000];
    const RESTARTED: [u64; 2] = [1620, 2610];

    #[test]
    fn a_late_screen_does_not_slow_the_beat() {
        assert_eq!(strikes("steady = false", &[]), ON_THE_BEAT);
    }

    #[test]
    fn only_a_turn_restarts_the_clock() {
        for line in ["fidget", "stick", "look", "xyzzy"] {
            assert_eq!(strikes("steady = false", &[(600, line)]), ON_THE_BEAT, "{line}");
        }
        assert_eq!(strikes("steady = false", &[(600, "slide")]), RESTARTED);
    }

    #[test]
    fn only_its_own_choice_or_another_scene_restarts_a_steady_clock() {
        for line in ["fidget", "slide", "reenter"] {
            assert_eq!(strikes("steady = true", &[(600, line)]), ON_THE_BEAT, "{line}");
        }
        for line in ["fall", "fall. slide"] {
            assert_eq!(strikes("steady = true", &[(600, line)]), RESTARTED, "{line}");
        }
        // The second strike is a whole second after the return from the ledge.
        assert_eq!(strikes("steady = true", &[(600, "rest")]), [1620, 2640]);
        assert_eq!(strikes("steady = true", &[(300, "slide"), (600, "undo")]), RESTARTED);
    }

    #[test]
    fn a_clock_that_waits_for_its_if_then_gives_the_whole_time() {
        assert_eq!(strikes("steady = true, if = 'x > 0'", &[(600, "fidget")]), RESTARTED);
    }
}
