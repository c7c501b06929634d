//! What `--proofs` does with the runs that people put in its folder.

use crate::desk::Desk;

const GAME: &str = "{ legend: { s: 'sage' }, levels: [{ id: 'gate #1', rows: ['@ s F', '#####'] }],
    objects: { sage: { type: 'item', onCollide: { action: 'trigger_dialog', payload: 'ask', once: true } } },
    dialogs: [{ dialogID: 'ask', dialog: 'Well?', responses: { yes: 'Yes' } }] }";
const FILES: [&str; 2] = ["kept/gate%20%231.inputs", "kept/whole.game.inputs"];
const PROVE: &str = "check game.json --prove --proofs kept";
const WIN: &str = "# my best\r\n60 right   # to the sage\r\nanswer yes\r\n\r\n600 right\r\n";

#[test]
fn a_commented_run_that_still_wins_is_left_as_it_is() {
    let desk = Desk::with(&[("game.json", GAME), (FILES[0], WIN), (FILES[1], WIN)]);
    for flags in ["--json", "--json --force"] {
        assert_eq!(desk.run(&format!("{PROVE} {flags}")).json(0)["levels"][0]["states"], 0);
        assert_eq!(FILES.map(|file| desk.read(file)), [WIN; 2]);
    }
}

#[test]
fn a_typo_is_reported_with_its_place_and_only_force_replaces_the_run() {
    for file in FILES {
        let typo = WIN.replace("600 right", "600 rihgt");
        let desk = Desk::with(&[("game.json", GAME), (file, &typo)]);
        desk.run(PROVE).fails(1, &format!("{file}:5:5"));
        let report = desk.run(&format!("{PROVE} --json")).json(1);
        assert_eq!((&report["problems"][0]["line"], desk.read(file)), (&5.into(), typo));
        desk.run(&format!("{PROVE} --force")).fails(0, "rihgt");
        assert!(desk.read(file).starts_with("format 1\n"));
    }
}

#[test]
fn a_persons_run_that_does_not_win_is_kept_and_the_other_proofs_are_written() {
    let slip = WIN.replace("yes", "yse");
    let desk = Desk::with(&[("game.json", GAME), (FILES[0], &slip)]);
    let ran = desk.run(PROVE);
    ran.fails(1, "line 3: no response of dialog \"ask\" is called \"yse\"");
    ran.fails(1, "--force");
    assert!(ran.out.contains("beatable") && desk.path(FILES[1]).exists(), "{}", ran.out);
    assert_eq!(desk.read(FILES[0]), slip);
}

#[test]
fn a_proof_of_the_first_release_is_replaced_once_it_no_longer_wins() {
    for line_end in ["\n", "\r\n"] {
        let old = "format 1\nseed 0\nlevel \"gate #1\"\n9 left jump | -\nanswer\n";
        let desk = Desk::with(&[("game.json", GAME), (FILES[0], &old.replace('\n', line_end))]);
        let report = desk.run(&format!("{PROVE} --json")).json(0);
        assert_eq!(report["levels"][0]["inputs"], desk.read(FILES[0]));
    }
}
