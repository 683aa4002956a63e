//! `call`, `return` and `again`.

use super::unit::Unit;
use crate::diagnostic::Code;
use crate::load::index::Class;
use crate::load::resolve::lookup::Wanted;
use crate::pack::{Key, Parameter};
use crate::script::syntax::{At, Expression, Name};
use crate::script::{Expr, Statement};
use crate::value::{Register, SceneId, Slot, Type};

impl Unit<'_, '_> {
    /// What a `goto` or a `call` hands to a scene.
    pub(super) fn scene_arguments(
        &mut self,
        scene: SceneId,
        name: &Name<'_>,
        given: &[Expression<'_>],
        at: &At,
    ) -> Option<Box<[Expr]>> {
        let scene = &self.compiler.pack.scenes[scene];
        let parameter = |(&of, (key, _)): (&Type, &(Key, Slot))| Parameter {
            name: key.id.clone(),
            of,
            // A placeholder: `arguments` reads only the name and the type.
            register: Register::ITEM,
        };
        let parameters: Vec<_> =
            scene.parameters.iter().zip(&scene.variables).map(parameter).collect();
        self.arguments(name, given, &parameters, at)
    }

    pub(super) fn call_scene(
        &mut self,
        name: &Name<'_>,
        given: &[Expression<'_>],
        at: &At,
    ) -> Option<Statement> {
        self.note(name, &[Class::Scene]);
        let Some(&scene) = self.compiler.names.scenes.get(name.text) else {
            self.unknown(Wanted::Scene, name);
            return None;
        };
        let span = self.span(at);
        self.compiler.uses.called.entry(scene).or_insert(span);
        Some(Statement::Call(scene, self.scene_arguments(scene, name, given, at)?))
    }

    pub(super) fn return_to_caller(&mut self, at: &At) -> Statement {
        let span = self.span(at);
        self.compiler.pack.calls.returns.insert(span);
        Statement::Return
    }

    pub(super) fn again(&mut self, at: &At) -> Option<Statement> {
        let Some(menu) = self.menu else {
            let help = "in a `story`, indent `~ again` under a choice. A scene's own `choices` come again by themselves";
            self.error(Code::BadOutline, at, "there is no menu around this `again`", help);
            return None;
        };
        let piece = self.compiler.pack.scenes[menu].piece.as_mut();
        piece.and_then(|piece| piece.menu.as_mut())?.can_run_out = true;
        Some(self.compiler.goto_piece(menu))
    }
}
