//! Records, which are checked when they are built.

use puluc_core::{Event, Game, Match, Puluc, Record, Seed};

#[test]
fn a_record_gives_its_states_steps_names_and_events() {
    let record = Record::new(Puluc::BELL, None, &[3, 0, 1]).unwrap();
    assert_eq!((record.game(), record.seed(), record.length()), (&Puluc::BELL, None, 1));
    let states = [
        "side=0 throws_left=1 hands=5,5",
        "side=0 pending=3 throws_left=0 hands=5,5",
        "side=1 throws_left=1 hands=4,5 piles=3:A",
        "side=1 pending=1 throws_left=0 hands=4,5 piles=3:A",
    ]
    .map(|text| Puluc::BELL.parse(text).unwrap());
    assert!(record.states().eq(states));
    assert_eq!(record.final_state(), &states[3]);
    assert!(record.steps().eq(states.into_iter().zip([3, 0, 1])));
    assert!(record.action_names().eq(["throw 3", "enter", "throw 1"]));
    let told = ["side 0 throws 3", "side 0 enters on space 3", "side 1 throws 1"];
    assert!(record.events().map(|event| event.to_string()).eq(told));
}

#[test]
fn a_seeded_record_has_the_black_faces_that_its_match_saw() {
    let mut playing = Match::new(Puluc::SAPPER, Seed::new(7, 3));
    let mut events: Vec<Event> = playing.opening_events().into();
    while let Some(action) = playing.game().legal_actions(playing.state()).iter().last() {
        events.extend(playing.play(action).unwrap());
    }
    assert_eq!(playing.record().events().collect::<Vec<_>>(), events);
}

#[test]
fn an_illegal_action_is_refused_with_its_place() {
    assert_eq!(
        Record::new(Puluc::SAPPER, None, &[3, 0, 3, 0]).unwrap_err().to_string(),
        "action 4 of the record: space 3 holds your own counter; play 3 (3-6)"
    );
}

#[test]
fn a_throw_that_the_seed_does_not_give_is_refused() {
    let mut playing = Match::new(Puluc::SAPPER, 7);
    playing.play(0).unwrap();
    let &[first, 0, second] = playing.record().actions() else { panic!("one choice was played") };
    let other = if second == 4 { 5 } else { 4 };
    assert_eq!(
        Record::new(Puluc::SAPPER, Some(7.into()), &[first, 0, other]).unwrap_err().to_string(),
        format!("action 3 of the record is throw {other}, but its seed throws {second}")
    );
}

#[test]
fn a_seeded_record_that_stops_before_a_throw_resumes_with_it() {
    let resumed = Record::new(Puluc::SAPPER, Some(7.into()), &[]).unwrap().resume();
    assert_eq!(resumed.record(), Match::new(Puluc::SAPPER, 7).record());
}

#[test]
fn a_record_with_no_seed_resumes_as_a_manual_match_with_undo() {
    let record = Record::new(Puluc::SAPPER, None, &[3, 0]).unwrap();
    let mut resumed = record.resume();
    assert_eq!(resumed.record(), &record);
    resumed.throw(2).unwrap();
    assert_eq!([resumed.undo(), resumed.undo(), resumed.undo()], [Some(2), Some(0), Some(3)]);
}
