//! Plays through the public API, which is quicker than the binary and shows the whole position.

use tallow::{Frame, Game, Pack, Value};

pub struct Player {
    pub game: Game,
    /// The latest frame.
    pub frame: Frame,
}

pub fn pack(toml: &str) -> Pack {
    Pack::load([("game.toml", toml)]).unwrap_or_else(|error| panic!("{error}"))
}

impl Player {
    pub fn new(pack: &Pack, rolls: &[u64]) -> Self {
        let (game, frame) = Game::start_with_rolls(pack, 1, rolls).unwrap();
        Self { game, frame }
    }

    pub fn of(toml: &str) -> Self {
        Self::new(&pack(toml), &[])
    }

    pub fn restored(pack: &Pack, save: &str) -> Self {
        let (game, frame) = Game::restore(pack, save).unwrap();
        Self { game, frame }
    }

    /// The reply to any one line.
    pub fn reply(&mut self, line: &str) -> &str {
        self.frame = self.game.play(line);
        &self.frame.text
    }

    /// Plays lines that are written with `;` between them, each of which must be understood.
    pub fn play(&mut self, lines: &str) -> &mut Self {
        for line in lines.split(';').map(str::trim).filter(|line| !line.is_empty()) {
            self.reply(line);
            assert!(
                self.frame.understood && self.frame.fault.is_none(),
                "{line}: {:#?}",
                self.frame
            );
        }
        self
    }

    /// A number as the game would print it in full, so that tests compare no floats.
    pub fn number(&self, stat: &str) -> String {
        match self.frame.stat(stat) {
            Some(Value::Number(number)) => number.to_string(),
            other => panic!("{stat} is {other:?}"),
        }
    }

    /// The id of the ending, or else of the scene, or else of the room.
    pub fn place(&self) -> &str {
        let Frame { ending, scene, room, .. } = &self.frame;
        ending.as_ref().map(|ending| &ending.id).or(scene.as_ref()).or(room.as_ref()).unwrap()
    }

    pub fn choices(&self) -> Vec<&str> {
        self.frame.choices.iter().map(|choice| choice.id.as_str()).collect()
    }

    pub fn save(&self) -> serde_json::Value {
        serde_json::from_str(&self.game.save()).unwrap()
    }

    /// All that rules can see, and the dice: a save without what the player remembers.
    pub fn world(&self) -> serde_json::Value {
        let mut save = self.save();
        save.as_object_mut().unwrap().remove("memory");
        save
    }

    #[track_caller]
    pub fn says(&mut self, words: &str) -> &mut Self {
        assert!(self.frame.text.contains(words), "{words:?} is not in {:?}", self.frame.text);
        self
    }
}
