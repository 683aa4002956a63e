//! Lays the rooms out in a figure, a level at a time.

use super::figure::{Arrow, COLUMNS, Card, Figure, Route, Style};
use super::lists::{shortened, wrapped};
use super::rooms::{Passage, Room, Rooms};
use crate::grid::{Sheet, wrap};

/// The space between two rooms, across and down.
const GAP: [f64; 2] = [48.0, 40.0];

pub(super) fn add(figure: &mut Figure, rooms: &Rooms) {
    let levels = rooms.levels();
    let mut numbers = vec![0; rooms.0.len()];
    for (number, &room) in levels.iter().flat_map(|(_, members)| members).enumerate() {
        numbers[room] = figure.cards.len() + number;
    }
    for (name, members) in &levels {
        let (corner, first) = (figure.open(name, members.len()), figure.cards.len());
        let sheet = Sheet::new(members.iter().map(|&room| rooms.0[room].spot.cell));
        for (here, &room) in members.iter().enumerate() {
            let mut notes = Vec::new();
            for way in &rooms.0[room].ways {
                let far = numbers[way.to].checked_sub(first).filter(|&far| far < members.len());
                let line = far.zip(way.direction.step());
                let straight = line.is_some_and(|(far, step)| sheet.is_straight(here, far, step));
                notes.extend(rooms.note(way, straight));
                figure.arrows.extend(arrow(rooms, room, way, straight, &numbers));
            }
            figure.cards.push(card(&rooms.0[room], notes));
        }
        for axis in 0..2 {
            let cards = &mut figure.cards[first..];
            let mut extents = vec![0.0; sheet.size[axis]];
            for (card, cell) in cards.iter().zip(&sheet.cells) {
                let extent = &mut extents[cell[axis] as usize];
                *extent = card.size[axis].max(*extent);
            }
            let mut end = corner[axis] - GAP[axis];
            let centres = extents.iter().map(|extent| {
                end += GAP[axis] + extent;
                end - extent / 2.0
            });
            let centres: Vec<f64> = centres.collect();
            for (card, cell) in cards.iter_mut().zip(&sheet.cells) {
                card.centre[axis] = centres[cell[axis] as usize];
                if axis == 0 {
                    card.size[0] = extents[cell[0] as usize];
                }
            }
            figure.size[axis] = figure.size[axis].max(end);
        }
    }
}

fn card(place: &Room, notes: Vec<String>) -> Card {
    let items: Vec<String> = place.items.iter().map(|item| format!("• {item}")).collect();
    let remarks = place.remarks();
    let mut card = Card {
        id: place.id.clone(),
        written: Some(place.written),
        style: if place.dark { Style::Dark } else { Style::Room },
        start: place.start,
        unreachable: place.unreachable,
        title: wrap(&place.name, COLUMNS - 4, 3),
        remarks: Vec::from_iter((!remarks.is_empty()).then(|| remarks.join(", "))),
        lines: wrapped(&items, COLUMNS),
        notes: wrapped(&shortened(notes, 16), COLUMNS),
        centre: [0.0; 2],
        size: [0.0; 2],
    };
    card.fit();
    card
}

/// An exit and its way back are one arrow, which the first of the two rooms draws.
fn arrow(
    rooms: &Rooms,
    from: usize,
    way: &Passage,
    straight: bool,
    cards: &[usize],
) -> Option<Arrow> {
    let back = rooms.back(from, way);
    if back.is_some() && way.to < from {
        return None;
    }
    let mut label = vec![way.name.clone()];
    label.extend(way.detail.clone());
    if let Some(back) = back.filter(|back| back.detail != way.detail) {
        label.extend(back.detail.as_ref().map(|detail| format!("{}: {detail}", back.name)));
    }
    Some(Arrow {
        from: cards[from],
        to: cards[way.to],
        label: wrapped(&label, COLUMNS),
        both_ways: back.is_some(),
        barrier: way.barrier.max(back.and_then(|back| back.barrier)),
        route: if straight { Route::Straight } else { Route::Indirect },
    })
}
