//! Makes the further scenes that a story, or a scene that calls, is compiled to.

use super::compiler::Compiler;
use crate::pack::{Key, Meaning, Piece, Scene};
use crate::script::{Expr, Statement};
use crate::value::{SceneId, Span};

impl Compiler<'_> {
    /// An empty piece of a written scene. It takes all the variables of that scene as parameters.
    pub(crate) fn add_piece(&mut self, whole: SceneId, span: Span) -> SceneId {
        let written = &self.pack.scenes[whole];
        let piece = Scene {
            key: Key { id: written.key.id.clone(), was: Vec::new(), span },
            variables: written.variables.clone(),
            parameters: written.variables.iter().map(|(_, it)| self.pack.slots[*it].of).collect(),
            piece: Some(Piece { whole, menu: None }),
            ..Scene::default()
        };
        self.can_compile(piece.variables.len());
        self.pack.scenes.push(piece)
    }

    /// Goes to a piece from elsewhere in the same written scene, with its variables as they are.
    pub(crate) fn goto_piece(&self, piece: SceneId) -> Statement {
        let variables = self.pack.scenes[piece].variables.iter();
        Statement::GotoScene(piece, variables.map(|&(_, slot)| Expr::Slot(slot)).collect())
    }

    /// Moves a scene's menu to a piece, which can be gone back to without entering the scene again.
    pub(crate) fn split_off_menu(&mut self, whole: SceneId) -> SceneId {
        let piece = self.add_piece(whole, self.pack.scenes[whole].key.span);
        let empty = std::mem::take(&mut self.pack.scenes[piece]);
        let written = &mut self.pack.scenes[whole];
        written.own_menu = Some(piece);
        let menu = Scene {
            text: written.text,
            choices: std::mem::take(&mut written.choices),
            has_fallback: std::mem::take(&mut written.has_fallback),
            ask: written.ask.take(),
            timer: written.timer.take(),
            verbs: written.verbs.clone(),
            risky: written.risky,
            ..empty
        };
        for (position, choice) in menu.choices.iter().enumerate() {
            self.pack.slots[choice.chosen].meaning = Meaning::Chosen(piece, position);
            for item in self.pack.all_items().take_while(|_| choice.each.is_some()) {
                if let Some(slot) = choice.spent(item) {
                    self.pack.slots[slot].meaning = Meaning::ChosenFor(piece, position, item);
                }
            }
        }
        self.pack.scenes[piece] = menu;
        piece
    }

    /// Has a scene go on to a piece of itself once its `do` has run.
    pub(crate) fn lead_on(&mut self, whole: SceneId, piece: SceneId) {
        let onward = (self.goto_piece(piece), self.pack.scenes[whole].key.span);
        let body = &mut self.pack.scenes[whole].entry.body;
        if !body.iter().any(|(statement, _)| statement.stops()) {
            *body = std::mem::take(body).into_iter().chain([onward]).collect();
        }
    }
}
