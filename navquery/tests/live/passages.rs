//! Where two cannot pass: corridors, dead ends, stairs and ladders, and patrols through random mazes of them.

use fastrand::Rng;
use navquery::{
    AreaId, Link, NavMesh,
    crowd::{AgentState, Crowd},
    glam::{Vec2, Vec3, vec2, vec3},
};

use crate::{crowds::two_storeys, jams::*, worlds::*};

/// Corridors 0.5 m wide along the middles of 4 m squares, and rooms that fill them. The plan has `#` for a room,
/// and `+` for a corridor, which joins whatever is beside it.
fn maze(plan: &[&str], slope: f32) -> NavMesh {
    let kind = |square: Vec2| {
        let row = plan.get(square.y.floor() as isize as usize)?;
        row.chars().nth(square.x.floor() as isize as usize).filter(|&kind| kind != ' ')
    };
    let is_open = |at: Vec2| {
        let (square, off_middle) = (at / 4.0, at % 4.0 - 2.25);
        let onward = |axis: Vec2| kind(square + axis * off_middle.signum()).is_some();
        match (kind(square)?, off_middle.to_array().map(|off| off.abs() < 0.3)) {
            ('#', _) | (_, [true, true]) => Some(AreaId::GROUND),
            (_, [false, true]) => onward(Vec2::X).then_some(AreaId::GROUND),
            (_, [true, false]) => onward(Vec2::Y).then_some(AreaId::GROUND),
            _ => None,
        }
    };
    let tiles = keys(0, 4).map(|key| chequered_tile(key, 16, |at| at.x * slope, is_open));
    builder(TILE).tiles(tiles).build().unwrap()
}

/// A point so far along the middle of the first row of a maze.
fn along(x: f32) -> Vec3 {
    vec3(x, 0.0, 2.25)
}

#[test]
fn a_dead_end_fills_from_the_far_end_whoever_comes_first() {
    let mesh = maze(&["#+++", "#"], 0.0);
    let shuffled = |seed| {
        let mut depths = [5.5, 7.5, 9.5, 11.5, 13.5];
        Rng::with_seed(seed).shuffle(&mut depths);
        depths
    };
    // In the last, one has to back out round the corner of the mouth.
    for depths in (0..seeds(4)).map(shuffled).chain([[5.5, 7.5, 9.5, 13.5, 11.5]]) {
        let pairs =
            Vec::from_iter((1..).zip(depths).map(|(row, x)| [vec3(1.0, 0.0, 1.3 * row as f32), along(x)]));
        assert_eq!(run(&mesh, &mut muster(&mesh, &pairs), 90.0).err(), None, "{depths:?}");
    }
}

#[test]
fn those_who_live_in_a_dead_end_come_out_to_let_another_in_or_out() {
    let mesh = maze(&["#+++", "#"], 0.0);
    for trip in [[along(1.0), along(14.0)], [along(14.0), along(1.0)]] {
        let pairs = [trip, [along(7.0); 2], [along(10.0); 2]];
        assert_eq!(run(&mesh, &mut muster(&mesh, &pairs), 60.0).err(), None, "{trip:?}");
    }
}

#[test]
fn two_change_places_at_a_junction() {
    let mesh = maze(&["++++", " +"], 0.0);
    let pairs = [[along(10.0), along(14.0)], [along(14.0), along(10.0)]];
    assert_eq!(run(&mesh, &mut muster(&mesh, &pairs), 40.0).err(), None);
}

#[test]
fn with_no_room_at_all_two_slip_through_each_other() {
    let (mesh, ends) = (maze(&["++++"], 0.0), [along(3.0), along(13.0)]);
    let mut crowd = muster(&mesh, &[ends, [ends[1], ends[0]]]);
    (0..900).for_each(|_| crowd.step(&mesh, STEP));
    assert!(positions(&crowd)[0].distance(ends[1]) < 0.1 && positions(&crowd)[1].distance(ends[0]) < 0.1);
}

#[test]
fn one_side_waits_still_and_clear_of_the_stairs_and_says_so() {
    let mesh = maze(&["#+++++#", "#     #"], 0.5);
    let at = |x: f32, row: u8| vec3(x, x * 0.5, 1.0 + 1.5 * f32::from(row));
    let pairs =
        Vec::from_iter((0..4).flat_map(|row| [[at(0.5, row), at(27.5, row)], [at(27.5, row), at(0.5, row)]]));
    let (mut crowd, mut waited, mut fidgeted) = (muster(&mesh, &pairs), 0, 0);
    for _ in 0..900 {
        crowd.step(&mesh, STEP);
        let inside = crowd.agents().filter(|(_, agent)| (5.0..23.0).contains(&agent.position().x));
        let sides = Vec::from_iter(inside.map(|(id, _)| id.index() % 2));
        assert!(sides.iter().all(|&side| side == sides[0]), "both sides are on the stairs");
        if sides.len() == 4 {
            for (_, agent) in crowd
                .agents()
                .filter(|(id, it)| id.index() % 2 != sides[0] && it.state() == AgentState::Moving)
            {
                waited += usize::from(agent.is_held_up());
                fidgeted += usize::from(agent.velocity() != Vec3::ZERO);
            }
        }
    }
    assert!(waited > 200 && fidgeted < waited / 10, "{fidgeted} moves in {waited} steps of waiting");
    assert_eq!(run(&mesh, &mut crowd, 5.0).err(), None);
}

#[test]
fn a_queue_at_a_door_only_moves_forward() {
    let mesh = maze(&["##+##", "## ##"], 0.0);
    let at = |index: u8, x: f32| vec3(x + 1.2 * f32::from(index / 6), 0.0, 0.8 + 1.2 * f32::from(index % 6));
    let pairs = Vec::from_iter((0..24).map(|index| [at(index, 0.5), at(index, 15.5)]));
    let (mut crowd, door, mut back, mut forward) = (muster(&mesh, &pairs), along(8.0), 0.0, 0.0);
    for _ in 0..900 {
        let before = positions(&crowd);
        crowd.step(&mesh, STEP);
        for (from, to) in before.into_iter().zip(positions(&crowd)).filter(|(from, _)| from.x < 7.5) {
            let gain = from.distance(door) - to.distance(door);
            (back, forward) = (back + (-gain).max(0.0), forward + gain.max(0.0));
        }
    }
    assert!(back < forward / 10.0, "they went {back} m back for {forward} m forward");
    assert_eq!(run(&mesh, &mut crowd, 20.0).err(), None);
}

#[test]
fn a_ladder_is_taken_in_one_direction_at_a_time() {
    let ladder = Link::new("ladder", vec3(6.0, 0.0, 5.0), vec3(6.0, 3.0, 5.0));
    let mesh = two_storeys().links([ladder]).build().unwrap();
    let up = (1..8).map(|z| [vec3(1.0, 0.0, z as f32), vec3(11.0, 3.0, z as f32)]);
    let pairs = Vec::from_iter(up.flat_map(|[from, to]| [[from, to], [from.with_y(3.0), to.with_y(0.0)]]));
    let mut crowd = muster(&mesh, &pairs);
    for _ in 0..1200 {
        crowd.step(&mesh, STEP);
        let is_taken = |reversed| {
            crowd
                .agents()
                .any(|(_, it)| matches!(it.state(), AgentState::Crossing(on) if on.reversed == reversed))
        };
        assert!(!is_taken(false) || !is_taken(true));
    }
    assert!(positions(&crowd).iter().zip(&pairs).all(|(at, pair)| at.distance(pair[1]) < 0.3));
}

#[test]
fn ranks_part_for_a_walker_and_close_again() {
    let mesh = floors(&[([0.0, 0.0, 20.0, 5.2], 0.0)]).build().unwrap();
    let ranks =
        (0..24_u8).map(|at| [vec3(8.0 + 0.85 * f32::from(at / 6), 0.0, 0.475 + 0.85 * f32::from(at % 6)); 2]);
    let pairs = Vec::from_iter(ranks.chain([[vec3(1.0, 0.0, 2.6), vec3(19.0, 0.0, 2.6)]]));
    assert_eq!(run(&mesh, &mut muster(&mesh, &pairs), 30.0).err(), None);
}

/// A maze of 7 by 7 squares that grows from a room, with loops, dead ends and more rooms.
fn random_maze(rng: &mut Rng) -> NavMesh {
    let (mut plan, mut at) = (vec![vec![' '; 7]; 7], vec2(3.0, 3.0));
    plan[3][3] = '#';
    for _ in 0..25 {
        let direction = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y][rng.usize(..4)];
        for _ in 0..2 {
            at = (at + direction).clamp(Vec2::ZERO, Vec2::splat(6.0));
            let square = &mut plan[at.y as usize][at.x as usize];
            if *square == ' ' {
                *square = if rng.u8(..3) == 0 { '#' } else { '+' };
            }
        }
    }
    let rows = Vec::from_iter(plan.into_iter().map(String::from_iter));
    maze(&Vec::from_iter(rows.iter().map(String::as_str)), 0.0)
}

#[test]
fn patrols_in_a_maze_never_lock() {
    for seed in 0..seeds(2) {
        let mut rng = Rng::with_seed(seed);
        let mesh = random_maze(&mut rng);
        let mut anywhere = || mesh.random_point(&Default::default(), || rng.f32()).unwrap().point;
        let mut crowd: Crowd = muster(&mesh, &Vec::from_iter((0..20).map(|_| [anywhere(), anywhere()])));
        let mut set_out = [0; 20];
        for step in 0..6000 {
            crowd.step(&mesh, STEP);
            let arrived = crowd.agents().filter(|(_, agent)| agent.state() == AgentState::Arrived);
            for id in Vec::from_iter(arrived.map(|(id, _)| id)) {
                crowd.set_goal(id, anywhere()).unwrap();
                set_out[id.index()] = step;
            }
            let slowest = set_out.iter().map(|&first| step - first).max().unwrap();
            assert!((slowest as f32) * STEP < 180.0, "seed {seed}: a trip has taken three minutes");
        }
    }
}
