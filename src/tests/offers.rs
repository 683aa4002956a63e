//! The list of the actions on offer, in a pack that has too many.

use crate::game::{Offers, Reader, SeededDice, Silent, State, Step, begin};
use crate::load;

#[test]
fn only_so_many_pairs_of_an_item_and_a_room_are_listed() {
    let head = "pack = { format = 1, title = 'T', start = 'r0' }\n\
        verbs.send = { words = ['send {item} to {room}'], do = 'move item to room' }\n";
    let entry = |n| format!("rooms.r{n} = {{}}\nitems.i{n}.at = 'r0'\n");
    let text = head.to_owned() + &(0..1_000).map(entry).collect::<String>();
    let pack = load::load(vec![("game.toml".into(), text.into())], &[]).unwrap();
    let (mut state, mut offers) = (State::new(&pack), Offers::default());
    assert_eq!(begin(&pack, &mut state, &mut SeededDice::new(1, &[]), &mut Silent), Step::Done);
    offers.list(&mut Reader { pack: &pack, state: &mut state });
    assert!(offers.abridged && offers.actions.len() < 300_000, "{}", offers.actions.len());
}
