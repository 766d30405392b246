//! `crowd`.

use glam::{Vec2, vec2};
use serde_json::Value;

use crate::Folder;

/// A 20 m by 10 m floor, with a wall across its middle that has a 3 m door.
fn wall_with_door() -> String {
    let mut level = "v 0 0 0\nv 0 0 10\nv 20 0 10\nv 20 0 0\nf 1 2 3 4\n".to_owned();
    for [near, far] in [[0., 3.5], [6.5, 10.]] {
        for y in [0, 3] {
            level += &format!("v 9.9 {y} {near}\nv 9.9 {y} {far}\nv 10.1 {y} {far}\nv 10.1 {y} {near}\n");
        }
        level += "f -4 -3 -2 -1\nf -8 -7 -3 -4\nf -7 -6 -2 -3\nf -6 -5 -1 -2\nf -5 -8 -4 -1\n";
    }
    level
}

fn seen_from_above(track: &Value) -> Vec<Vec2> {
    let points: Vec<[f32; 3]> = serde_json::from_value(track.clone()).unwrap();
    points.into_iter().map(|[x, _, z]| vec2(x, z)).collect()
}

#[test]
fn crowds_pass_each_other_through_a_door() {
    let folder = Folder::new();
    let starts = [1.5, 3.5, 5.5, 14.5, 16.5, 18.5].map(|x| [1., 3., 5., 7., 9.].map(|z| vec2(x, z))).concat();
    let pair = |at: &Vec2| format!("{} 0 {} {} 0 {}\n", at.x, at.y, 20. - at.x, at.y);
    folder.write("pairs.txt", String::from_iter(starts.iter().map(pair)));
    folder.write("door.obj", wall_with_door());
    folder.json("bake door.obj");

    let result = folder.json("crowd door.nav --pairs pairs.txt --seconds 40 --gltf crowd.gltf");
    let tracks: Vec<_> = result["tracks"].as_array().unwrap().iter().map(seen_from_above).collect();
    assert_eq!((&result["arrived"], tracks.len()), (&30.into(), 30));
    for (index, (track, start)) in tracks.iter().zip(starts).enumerate() {
        assert_eq!((track.len(), track[0]), (1201, start));
        assert!(track[1200].distance(start.with_x(20. - start.x)) < 0.1, "agent {index} did not arrive");
        assert!(
            track.windows(2).all(|step| step[0].distance(step[1]) < 0.12),
            "agent {index} moved too fast"
        );
        let in_wall = |at: &Vec2| (at.x - 10.).abs() < 0.1 && (at.y - 5.).abs() > 1.2;
        assert!(!track.iter().any(in_wall), "agent {index} went through the wall");
        for other in &tracks[..index] {
            assert!(track.iter().zip(other).all(|(a, b)| a.distance(*b) > 0.79), "agent {index} overlapped");
        }
    }
    let view: Value = serde_json::from_slice(&folder.read("crowd.gltf")).unwrap();
    assert_eq!(view["animations"][0]["channels"].as_array().unwrap().len(), 30);
}

#[test]
fn a_crowd_says_who_could_not_arrive_and_refuses_what_it_cannot_run() {
    let folder = Folder::baked();
    folder.write("pairs.txt", "2 0 5 17 3 5\n2 0 8 90 0 8\n");
    let told = folder.run("crowd yard.nav --pairs pairs.txt --seconds 10").exits(0).stdout;
    assert!(told.contains("1 of 2 agents arrived") && told.contains("1 stopped short"), "{told}");
    folder.run("crowd yard.nav --pairs pairs.txt --seconds 1e9").exits(2).complains_of(&["3600"]);
    folder.write("pairs.txt", "2 0 5 4 0 5\n90 0 8 2 0 8\n");
    folder.run("crowd yard.nav --pairs pairs.txt").exits(2).complains_of(&["pairs.txt", "pair 2", "no mesh"]);
}

#[test]
fn a_crowd_takes_obstacles_and_each_agents_radius_and_speed() {
    let folder = Folder::new();
    folder.write("door.obj", wall_with_door());
    folder.json("bake door.obj");
    folder.write(
        "pairs.txt",
        "x1,y1,z1,x2,y2,z2,radius,speed\n1,0,2,8,0,2,0.4,1\n15,0,5,15,0,5,0.9,2\n18,0,5,12,0,5\n",
    );
    let result = folder.json("crowd door.nav --pairs pairs.txt --seconds 12 --obstacle 6,0,2,0.5,1");
    let tracks: Vec<_> = result["tracks"].as_array().unwrap().iter().map(seen_from_above).collect();
    assert_eq!(result["arrived"], 3);
    assert!((tracks[0][60].distance(tracks[0][30]) - 1.).abs() < 0.01, "it did not walk at 1 m/s");
    assert!(tracks[0].iter().all(|at| at.distance(vec2(6., 2.)) > 0.89), "it walked into the obstacle");
    assert!(tracks[1].iter().zip(&tracks[2]).all(|(a, b)| a.distance(*b) > 1.29));

    for (row, cause) in [
        ("1,5 0 2 8,5 0 2", "decimal mark"),
        ("1 0 2 8 0 2 0.4", "only both"),
        ("1 0 2 8 0 2 0 1", "radius is 0"),
    ] {
        folder.write("pairs.txt", row);
        folder.run("crowd door.nav --pairs pairs.txt").exits(2).complains_of(&["pairs.txt", cause]);
    }
}
